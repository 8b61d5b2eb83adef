//! The first sector: concave rocks, which a shot must really be inside of to split.

use std::f32::consts::TAU;

use oxel::prelude::*;

use super::flight::FLIGHT;
use super::look::Neon;
use super::motion::Drift;
use super::ship;
use crate::kit::FIELD;
use crate::palette::{ORANGE, SAND, TAN};

const ROCKS: usize = 5;
/// The place and the radius of each, for a rock of radius 1. They keep clear of its notches.
const CRATERS: [(Vec2, f32); 3] = [(vec2(0.15, 0.45), 0.16), (vec2(-0.45, -0.22), 0.11), (vec2(0.1, -0.12), 0.07)];

#[derive(Clone, Copy)]
struct Size {
    radius: f32,
    /// In px/s.
    speed: f32,
    points: u32,
    color: Color,
}

/// Each splits into two of the next.
const SIZES: [Size; 3] = [
    Size { radius: 38.0, speed: 24.0, points: 20, color: TAN },
    Size { radius: 22.0, speed: 38.0, points: 50, color: ORANGE },
    Size { radius: 12.0, speed: 54.0, points: 100, color: SAND },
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
            flight.explode(position, size.radius, size.color);
            flight.award(size.points, position, size.color);
            if let Some(field) = rock.parent().filter(|_| !smaller.is_empty()) {
                field.spawn(scene! {
                    <Asteroid position={position} sizes={smaller} />
                    <Asteroid position={position} sizes={smaller} />
                });
            }
            rock.destroy();
        }
    });

    let craters = CRATERS.map(|(place, share)| {
        scene! {
            <geometry
                position={place * size.radius}
                shape={shapes::circle(share * size.radius)}
                fillColor={None}
                strokeColor={size.color.with_alpha(0.45)}
            />
        }
    });
    scene! {
        <transform
            ref={rock}
            position={position}
            script={Drift { velocity: Random::direction() * size.speed, margin: size.radius }}
        >
            <Neon shape={shape} color={size.color} />
            {craters}
        </transform>
    }
}

/// A ring of corners, some of them pushed deep in.
fn craggy(radius: f32) -> Vec<Vec2> {
    const CORNERS: usize = 13;
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(5) { Random::range(0.45..0.7) } else { Random::range(0.85..1.05) };
        Vec2::from_angle((index as f32 + Random::range(-0.3..0.3)) / CORNERS as f32 * TAU) * radius * reach
    };
    (0..CORNERS).map(corner).collect()
}
