//! The first sector: concave rocks, which a shot must really be inside of to split.

use std::f32::consts::TAU;

use oxel::prelude::*;

use super::flight::FLIGHT;
use super::look::Neon;
use super::motion::Drift;
use super::ship;
use crate::kit::FIELD;
use crate::palette::MIST;

const ROCKS: usize = 4;

#[derive(Clone, Copy)]
struct Size {
    radius: f32,
    /// In px/s.
    speed: f32,
    points: u32,
}

/// Each splits into two of the next.
const SIZES: [Size; 3] = [
    Size { radius: 38.0, speed: 24.0, points: 20 },
    Size { radius: 22.0, speed: 38.0, points: 50 },
    Size { radius: 12.0, speed: 54.0, points: 100 },
];

#[component]
pub fn AsteroidField(on_clear: Callback) -> Element {
    let field = use_group();
    use_effect(move || {
        if field.children().is_empty() {
            on_clear.call(());
        }
    });

    // They start on an oval, well clear of the ship in the middle.
    let rocks = (0..ROCKS).map(|index| {
        let around = Vec2::from_angle((index as f32 + Random::range(0.2..0.8)) / ROCKS as f32 * TAU);
        scene! { <Asteroid position={FIELD * (0.5 + 0.42 * around)} sizes={&SIZES[..]} /> }
    });
    scene! { <group ref={field} id="hazards">{rocks}</group> }
}

/// A rock of the first of `sizes`.
#[component]
fn Asteroid(position: Vec2, sizes: &'static [Size]) -> Element {
    let (flight, rock) = (use_context(FLIGHT), use_transform());
    let (size, smaller) = (sizes[0], &sizes[1..]);
    let (corners, spin) = (craggy(size.radius), Random::range(-50..50));
    let shape = shapes::polygon(corners.clone());

    use_update(move |delta| {
        rock.rotate(spin * delta);
        let position = rock.position();
        let outline = hit::transform_verts(&corners, position, rock.rotation().to_radians(), 1);

        let ship = flight.ship.node.position();
        if hit::dist_to_path(ship, &outline, true) < ship::RADIUS || hit::point_in_polygon(ship, &outline) {
            flight.strike_ship();
        }
        if flight.catch_shot(|shot| hit::point_in_polygon(shot, &outline)).is_some() {
            flight.explode(position, size.radius, MIST);
            flight.award(size.points, position, MIST);
            if let Some(field) = rock.parent().filter(|_| !smaller.is_empty()) {
                field.spawn(scene! {
                    <Asteroid position={position} sizes={smaller} />
                    <Asteroid position={position} sizes={smaller} />
                });
            }
            rock.destroy();
        }
    });

    scene! {
        <transform ref={rock} position={position} script={Drift { velocity: Random::direction() * size.speed, margin: size.radius }}>
            <Neon shape={shape} color={MIST} />
        </transform>
    }
}

/// A ring of corners, some of them pushed deep in.
fn craggy(radius: f32) -> Vec<Vec2> {
    const CORNERS: usize = 13;
    let corner = |index: usize| {
        let reach = if index % 5 == 0 { Random::range(0.45..0.7) } else { Random::range(0.85..1.05) };
        Vec2::from_angle((index as f32 + Random::range(-0.3..0.3)) / CORNERS as f32 * TAU) * radius * reach
    };
    (0..CORNERS).map(corner).collect()
}
