//! The second sector: a core behind rings of spinning plates, which hunts the ship with sparks.

use oxel::BlendMode;
use oxel::hit::SurfaceResponse;
use oxel::prelude::*;

use super::flight::FLIGHT;
use super::look::Neon;
use super::ship;
use crate::kit::{Burst, FIELD, use_round};
use crate::palette::{AZURE, GOLD, PAPER, PINK, RED, VIOLET};

const CLANG: Sound = sound!("assets/shooter/clang.wav");
const LAUNCH: Sound = sound!("assets/shooter/launch.wav");

const CENTER: Vec2 = vec2(440.0, FIELD.y / 2.0);
const SHIP_START: Vec2 = vec2(130.0, FIELD.y / 2.0);

const CORE_RADIUS: f32 = 15.0;
const CORE_HITS: u32 = 6;
const PLATE_HITS: u32 = 2;
/// More than half of a shot's way in one frame, so that none skips a plate.
const PLATE_HALF_WIDTH: f32 = 4.0;
const REPAIR_SECONDS: f32 = 9.0;
const REBOUND: SurfaceResponse = SurfaceResponse { restitution: 0.9, friction: 0.1, bounce_threshold: 0.0 };

const SECONDS_PER_SPARK: f32 = 2.2;
const SPARK_RADIUS: f32 = 7.0;
/// In px/s.
const SPARK_SPEED: f32 = 70.0;

#[component]
pub fn Fortress(on_clear: Callback) -> Element {
    let (flight, fortress, sparks) = (use_context(FLIGHT), use_group(), use_group());
    flight.ship.launch_from(SHIP_START);
    let launch = move || {
        sparks.spawn(scene! { <Spark /> });
        LAUNCH.play();
    };
    let fall = move || {
        flight.explode(CENTER, 70.0, GOLD);
        flight.award(1000, CENTER, GOLD);
        on_clear.call(());
        fortress.destroy();
        sparks.destroy();
    };

    scene! {
        <group ref={fortress} id="fortress" position={CENTER}>
            <Ring radius={70} plates={10} spin={22} color={AZURE} />
            <Ring radius={54} plates={8} spin={-34} color={VIOLET} />
            <Ring radius={38} plates={6} spin={48} color={PINK} />
            <Core onDestroyed={fall} />
            <timer duration={SECONDS_PER_SPARK} autoPlay loop onTimeout={launch} />
        </group>
        <group ref={sparks} id="hazards" />
    }
}

#[component]
fn Ring(
    radius: f32,
    plates: u32,
    /// In degrees a second.
    spin: f32,
    color: Color,
) -> Element {
    let ring = use_transform();
    use_update(move |delta| ring.rotate(spin * delta));
    let sweep = 360.0 / plates as f32;
    scene! {
        <transform ref={ring}>
            {(0..plates).map(|index| scene! {
                <Plate rotation={index as f32 * sweep} radius={radius} sweep={sweep} color={color} />
            })}
        </transform>
    }
}

/// An arc of `sweep` degrees from its own +x, which stops shots and bounces the ship.
#[component]
fn Plate(rotation: f32, radius: f32, sweep: f32, color: Color) -> Element {
    let (round, flight, plate) = (use_round(), use_context(FLIGHT), use_node::<Canvas>());
    let (ship, strength) = (flight.ship, use_signal(PLATE_HITS));

    use_update(move |_| {
        let from = plate.global_rotation().to_radians();
        let is_near = |point, reach| {
            strength.get() > 0 && hit::arc_hit(CENTER, radius, from, from + sweep.to_radians(), point, reach)
        };

        if is_near(ship.node.position(), PLATE_HALF_WIDTH + ship::RADIUS) {
            let offset = ship.node.position() - CENTER;
            let normal = offset.normalize() * (offset.length() - radius).signum();
            ship.velocity.set(hit::resolve_surface(ship.velocity.get(), normal, REBOUND));
        }
        if let Some(point) = flight.catch_shot(|shot| is_near(shot, PLATE_HALF_WIDTH)) {
            round.spawn(scene! { <Burst position={point} color={color} count={6} reach={16} size={2} blend="add" /> });
            CLANG.play();
            strength.update(|strength| *strength -= 1);
            if strength.get() == 0 {
                wait(REPAIR_SECONDS).on_complete(move || strength.set(PLATE_HITS));
            }
        }
    });

    // The seam between two plates is only drawn: no shot gets through it.
    let seam = (2.0 / radius).to_degrees();
    let draw = move |pen: &mut Pen| {
        let width = (strength.get() * strength.get()) as f32;
        pen.blend(BlendMode::Add).color(color.with_alpha(0.2)).width(width + 4.0).arc(
            [0, 0],
            radius,
            seam,
            sweep - seam,
        );
        pen.blend(BlendMode::Normal).color(color).width(width).arc([0, 0], radius, seam, sweep - seam);
    };
    scene! { <canvas ref={plate} rotation={rotation} visible={move || strength.get() > 0} draw={draw} /> }
}

#[component]
fn Core(on_destroyed: Callback) -> Element {
    let (flight, core) = (use_context(FLIGHT), use_transform());
    let (hits, color) = (use_signal(0), use_signal(GOLD));

    use_update(move |_| {
        let ship = flight.ship.node.position();
        core.look_at(ship);
        if hit::circle_hit(CENTER, CORE_RADIUS, ship, ship::RADIUS) {
            flight.strike_ship();
        }
        if let Some(point) = flight.catch_shot(|shot| hit::circle_hit(CENTER, CORE_RADIUS, shot, 1)) {
            flight.explode(point, 12.0, GOLD);
            hits.update(|hits| *hits += 1);
            tween(PAPER, GOLD.lerp(RED, hits.get() as f32 / CORE_HITS as f32), 0.3, move |now| color.set(now));
            if hits.get() == CORE_HITS {
                on_destroyed.call(());
            }
        }
    });

    scene! {
        <transform ref={core}>
            <Neon shape={shapes::regular_polygon(6, CORE_RADIUS)} color={color} />
            <Neon position={[5, 0]} shape={shapes::circle(4)} color={color} />
        </transform>
    }
}

/// Homes in on the ship, through the shield. A shot puts it out.
#[component]
fn Spark() -> Element {
    let (flight, spark) = (use_context(FLIGHT), use_transform());
    let mut velocity = Random::direction() * 2.0 * SPARK_SPEED;

    use_update(move |delta| {
        let (position, ship) = (spark.position(), flight.ship.node.position());
        velocity = velocity.lerp((ship - position).normalize_or_zero() * SPARK_SPEED, delta);
        spark.translate(velocity * delta);
        spark.rotate(400.0 * delta);

        if flight.catch_shot(|shot| hit::circle_hit(position, SPARK_RADIUS, shot, 3)).is_some() {
            flight.award(30, position, RED);
        } else if hit::circle_hit(position, SPARK_RADIUS, ship, ship::RADIUS) {
            flight.strike_ship();
        } else {
            return;
        }
        flight.explode(position, SPARK_RADIUS, RED);
        spark.destroy();
    });

    let star = [[8, 0], [2, 2], [0, 8], [-2, 2], [-8, 0], [-2, -2], [0, -8], [2, -2]];
    scene! { <transform ref={spark} position={CENTER}><Neon shape={shapes::polygon(star)} color={RED} /></transform> }
}
