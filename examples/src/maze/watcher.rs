//! An eye that patrols the corridors, burns what its light falls on, and chases it.

use oxel::prelude::*;

use super::quest::{QUEST, Zone};
use crate::palette::{GOLD, NIGHT, RED};

/// In px/s.
const PATROL_SPEED: f32 = 34.0;
const CHASE_SPEED: f32 = 52.0;
/// It gives up this many seconds after it last saw the explorer.
const PATIENCE: f32 = 3.0;
/// How much of a turn is made in a second, as for a camera's `smoothing`.
const AGILITY: f32 = 6.0;
/// In pixels.
const SIGHT: f32 = 46.0;
/// To each side, in radians.
const HALF_ANGLE: f32 = 0.4;
/// A light fades towards its edge, so it is this much larger than what the watcher sees.
const GLARE: f32 = 1.2;

/// Goes round and round a polygon. A detector finds the explorer in its cone, and a ray checks that no wall is between.
/// The level's `<nav-grid>` leads it after the explorer, and back again.
#[component]
pub fn Watcher(patrol: Vec<Vec2>) -> Element {
    let [start, second, ..] = patrol[..] else { return Element::default() };
    let (quest, watcher, cone) = (use_context(QUEST), use_transform(), use_detector());
    let gaze = use_signal((second - start).normalize_or(Vec2::X));

    let (chase, mut next) = (use_timer(), 1);
    use_update(move |delta| {
        let (goal, speed) =
            if chase.is_playing() { (quest.explorer.position(), CHASE_SPEED) } else { (patrol[next], PATROL_SPEED) };
        let way = quest.corridors.direction(watcher.position(), goal);
        let here = watcher.position() + way * goal.distance(watcher.position()).min(speed * delta);
        watcher.set_position(here);
        if here.distance(patrol[next]) < 0.01 {
            next = (next + 1) % patrol.len();
        }
        let way = way.normalize_or(gaze.get());
        gaze.set(gaze.get().rotate(Vec2::from_angle(gaze.get().angle_to(way) * AGILITY * delta)).normalize());

        let to_explorer = quest.explorer.position() - here;
        if cone.is_detecting() && light_along(here, to_explorer) == to_explorer {
            quest.hurt("A watcher saw you.");
            chase.play_from(0);
        }
    });

    let color = move || if chase.is_playing() { RED } else { GOLD };
    // Where the floor is lit already a light adds nothing, so what it sees is also painted on.
    let draw_sight = move |pen: &mut Pen| {
        let edge = fan(16).map(|ray| light_along(watcher.position(), gaze.get().rotate(ray)));
        pen.color(color().with_alpha(0.3)).fill_polygon(edge.chain([Vec2::ZERO]));
    };

    scene! {
        <transform ref={watcher} position={start}>
            <canvas draw={draw_sight} />
            <timer ref={chase} duration={PATIENCE} />
            <light radius={16} />
            <geometry position={[0, 4]} scale={[1, 0.5]} shape={shapes::circle(5)} fillColor={NIGHT.with_alpha(0.4)} />
            <sprite position={[0, -4]} centered texture={texture!("assets/maze/watcher.png")}>
                <rectangle position={move || (gaze.get() * 2.0).round() - vec2(2.0, 3.0)} size={4} fillColor={RED}>
                    <rectangle position={1} size={2} fillColor={NIGHT} />
                </rectangle>
            </sprite>
            <detector ref={cone} rotation={move || gaze.get().to_angle().to_degrees()}>
                <light
                    radius={GLARE * SIGHT}
                    cone={GLARE * 2.0 * HALF_ANGLE.to_degrees()}
                    color={color}
                    intensity={6}
                    shadows
                />
                <Zone shape={shapes::polygon(fan(4).chain([Vec2::ZERO]))} group="light" />
                <Zone shape={shapes::circle(5)} group="watcher" />
            </detector>
        </transform>
    }
}

/// The far edge of a cone that looks to the right.
fn fan(steps: u32) -> impl Iterator<Item = Vec2> {
    (0..=steps).map(move |step| Vec2::from_angle(HALF_ANGLE * (2.0 * step as f32 / steps as f32 - 1.0)) * SIGHT)
}

/// The part of `way` that light travels before a wall or a shut door stops it.
fn light_along(from: Vec2, way: Vec2) -> Vec2 {
    let hit = CollisionSystem::cast_ray(from, way, &QueryFilter::all().groups(["wall", "door"]));
    hit.map_or(way, |hit| hit.point - from)
}
