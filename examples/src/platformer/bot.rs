//! A scripted player. It knows nothing of the map: it runs right, feels its way with rays, and jumps where it must.

use oxel::prelude::*;

use super::hero::HALF_HEIGHT;
use super::player::{JUMP_SPEED, RUN_SPEED};
use crate::Bot;

/// The highest step that it dares, in pixels.
const RISE: f32 = 50.0;
/// The room that it wants on each side of its feet.
const MARGIN: f32 = 6.0;

/// A point on a collider, which may be moving.
#[derive(Clone, Copy)]
struct Target(Collider, Vec2);

impl Target {
    fn x(self) -> Option<f32> {
        self.0.is_alive().then(|| self.0.to_global(self.1).x)
    }
}

pub fn new() -> Bot {
    let (mut target, mut last_seen, mut is_jumping) = (None, None, false);
    Bot::in_round(move |game, round| {
        let Some(body) = round.child::<RigidBody>("actors/player") else { return };
        let feet = body.position() + vec2(0.0, HALF_HEIGHT);
        let mut goal = feet.x + RUN_SPEED;
        if body.is_grounded() {
            let is_stuck = faces_wall(feet) || ground_below(feet + vec2(MARGIN + 4.0, -12.0), 32.0).is_none();
            let spot = is_stuck.then(|| landing(feet)).flatten();
            // A second look tells whether it is a lift that is leaving.
            let seen = spot.map(|Target(ground, _)| ground.global_position());
            let stays = |(now, before): (Vec2, Vec2)| now.x <= before.x && now.y >= before.y;
            target = enemy_ahead(feet).or(spot.filter(|_| seen.zip(last_seen).is_some_and(stays)));
            last_seen = seen;
            // The key must come up between two jumps.
            is_jumping = target.is_some() && !is_jumping;
            hold(game, Key::Space, is_jumping);
            if is_stuck {
                goal = feet.x;
            }
        }
        if let Some(target) = target {
            goal = target.x().unwrap_or(feet.x);
        }
        let gap = goal - feet.x - 0.05 * body.velocity().x;
        hold(game, Key::D, gap > 1.5);
        hold(game, Key::A, gap < -1.5);
    })
}

fn hold(game: &mut Headless, key: Key, is_down: bool) {
    match (Input::pressed(key), is_down) {
        (false, true) => game.press(key),
        (true, false) => game.release(key),
        _ => {}
    }
}

fn ground_below(from: Vec2, depth: f32) -> Option<RayHit> {
    let hit = CollisionSystem::cast_ray(from, (0, depth), &QueryFilter::all().groups(["ground", "water", "spikes"]))?;
    (hit.collider.is_in("ground") && hit.distance > 0.0).then_some(hit)
}

fn faces_wall(feet: Vec2) -> bool {
    let hit = CollisionSystem::cast_ray(feet - vec2(0.0, 14.0), [14, 0], &QueryFilter::all().groups(["ground"]));
    hit.is_some_and(|hit| hit.normal.x < -0.9 && !hit.collider.one_way())
}

fn enemy_ahead(feet: Vec2) -> Option<Target> {
    let enemies = QueryFilter::all().groups(["enemy"]);
    let ahead = CollisionSystem::query_shape(&shapes::rectangle(34, 20), feet - vec2(0.0, 20.0), 0, &enemies);
    ahead.first().map(|&enemy| Target(enemy, Vec2::ZERO))
}

/// The nearest other ground that a jump would reach.
fn landing(feet: Vec2) -> Option<Target> {
    let underfoot = ground_below(feet - vec2(0.0, 2.0), 8.0).map(|hit| hit.collider);
    let look = |ahead: f32| ground_below(feet + vec2(ahead, -RISE), 3.0 * RISE);
    (0..40).map(|step| 2.0 * step as f32).find_map(|ahead| {
        let hit = look(ahead)?;
        let is_wide = [-MARGIN, MARGIN]
            .into_iter()
            .all(|side| look(ahead + side).is_some_and(|beside| beside.point.y == hit.point.y));
        let is_progress = Some(hit.collider) != underfoot || ahead > 4.0 * MARGIN;
        let seconds = flight_time(feet.y - hit.point.y)?;
        let is_in_reach = ahead < RUN_SPEED * (seconds - 0.08);
        (is_wide && is_progress && is_in_reach).then(|| Target(hit.collider, hit.collider.to_local(hit.point)))
    })
}

/// The seconds from a jump to its landing some pixels higher, if it gets that high.
fn flight_time(rise: f32) -> Option<f32> {
    let gravity = PhysicsSystem::gravity().y;
    (rise < RISE).then(|| (JUMP_SPEED + (JUMP_SPEED * JUMP_SPEED - 2.0 * gravity * rise).sqrt()) / gravity)
}
