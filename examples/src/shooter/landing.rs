//! The last sector: gravity, a range of mountains, and one flat pad.

use oxel::hit::SurfaceResponse;
use oxel::prelude::*;

use super::flight::FLIGHT;
use super::look::Neon;
use super::ship::{self, Ship};
use crate::kit::{FIELD, Label, SMALL, use_round, wave};
use crate::palette::{GOLD, GREEN, LIME, RED};

/// In px/s².
pub const GRAVITY: f32 = 50.0;
/// No mountain reaches above this y.
pub const PEAKS: f32 = 190.0;
/// Meeting the ground faster than this, in px/s, is a crash.
const SAFE_SPEED: f32 = 40.0;
/// How many degrees from upright the ship may touch down.
const SAFE_TILT: f32 = 20.0;
const BUMP: SurfaceResponse = SurfaceResponse { restitution: 0.4, friction: 0.0, bounce_threshold: 8.0 };
const GROUND_FRICTION: f32 = 4.0;

const SHIP_START: Vec2 = vec2(110.0, 70.0);
/// Pixels from one corner of the ground to the next.
const STRIDE: f32 = 20.0;
const PAD_STRIDES: usize = 3;

#[component]
pub fn Landing(on_land: Callback) -> Element {
    let (round, flight) = (use_round(), use_context(FLIGHT));
    let ship = flight.ship;
    ship.launch_from(SHIP_START);

    let Ground { corners, pad } = Ground::random();
    let (walls, pad_ends) = (hit::polyline_segments(&corners), [corners[pad], corners[pad + 1]]);
    let underside = [vec2(FIELD.x + STRIDE, FIELD.y + STRIDE), vec2(-STRIDE, FIELD.y + STRIDE)];
    let rock = [&corners[..], &underside].concat();
    let shape = shapes::polygon(rock.clone());

    use_update(move |delta| {
        flight.catch_shot(|shot| hit::point_in_path(shot, &rock) || shot.y < STRIDE / 2.0);
        if !ship.node.is_active() || !round.is_playing() {
            return;
        }
        let (foot, mut velocity) = (ship.node.position() + ship::RADIUS * Vec2::Y, ship.velocity.get());
        if let Some(touch) = hit::sweep_vs_segments(foot - velocity * delta, foot, &walls) {
            if velocity.length() > SAFE_SPEED {
                return ship.wreck();
            }
            let normal = (walls[touch.index].a - walls[touch.index].b).perp().normalize();
            // A hair above the ground, so that the next sweep starts outside it.
            ship.node.set_position(touch.point + 0.05 * normal - ship::RADIUS * Vec2::Y);
            velocity = hit::surface_friction(
                hit::resolve_surface(velocity, normal, BUMP),
                normal,
                GROUND_FRICTION,
                delta,
                [0, 1],
            );
            if touch.index == pad && is_upright(ship) {
                flight.award(500 * ship.lives.get(), ship.node.position() - 12.0 * Vec2::Y, LIME);
                on_land.call(());
            }
        } else if foot.y < 2.0 * ship::RADIUS {
            // Past the top it would come in again below the ground.
            velocity = hit::resolve_surface(velocity, [0, 1], BUMP);
        }
        ship.velocity.set(velocity + GRAVITY * delta * Vec2::Y);
    });

    let time = use_time();
    let beacons = [-0.5, 0.5].map(|side| {
        let glow = move || GOLD.with_alpha(0.6 + 0.4 * wave(time.get() + side / 2.0));
        scene! {
            <geometry position={[side * PAD_STRIDES as f32 * STRIDE, 0]} shape={shapes::circle(3)} fillColor={glow} />
        }
    });
    let gauge = move |is_safe: bool| if is_safe { LIME } else { RED };
    let speed = move || ship.velocity.get().length();
    scene! {
        <group id="ground"><Neon shape={shape} color={GREEN} /></group>
        <Neon shape={shapes::line(pad_ends[0], pad_ends[1])} color={GOLD} />
        <group id="pad" position={pad_ends[0].midpoint(pad_ends[1])}>
            <text position={[0, 6]} textAlign="center" fillColor={GOLD} text="↑ LAND ↑" />
            {beacons}
        </group>
        <Label
            position={[FIELD.x - 10.0, 36]}
            size={SMALL}
            align="end"
            color={move || gauge(speed() <= SAFE_SPEED)}
            text={move || format!("Speed {:.0}, at most {SAFE_SPEED}", speed())}
        />
        <Label
            position={[FIELD.x - 10.0, 48]}
            size={SMALL}
            align="end"
            color={move || gauge(is_upright(ship))}
            text={move || if is_upright(ship) { "Upright" } else { "Tilted" }}
        />
    }
}

fn is_upright(ship: Ship) -> bool {
    ship.heading().angle_to(Vec2::NEG_Y).abs() <= SAFE_TILT.to_radians()
}

/// From left to right, a little past both edges.
struct Ground {
    corners: Vec<Vec2>,
    /// The corner at which the pad starts.
    pad: usize,
}

impl Ground {
    fn random() -> Self {
        let (count, pad) = ((FIELD.x / STRIDE) as usize + 3, 19 + Random::index(7));
        let (edge_height, pad_height) = (270.0, 308.0);
        let mut corners: Vec<Vec2> = (0..count)
            .map(|index| {
                let ridge = PEAKS + 50.0 + 36.0 * wave(0.25 + (index as f32 - pad as f32) / 11.5);
                let y = match index {
                    // Both ends are level, as the ship can leave by one and come in by the other.
                    _ if index < 3 || index >= count - 3 => edge_height,
                    _ if (pad..=pad + PAD_STRIDES).contains(&index) => pad_height,
                    _ => ridge + Random::range(-14..14),
                };
                vec2((index as f32 - 1.0) * STRIDE, y)
            })
            .collect();
        corners.drain(pad + 1..pad + PAD_STRIDES);
        Self { corners, pad }
    }
}
