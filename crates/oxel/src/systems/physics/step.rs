//! The physics phase of a frame, and its settings.

use std::panic::Location;

use glam::Vec2;
use oxel_geometry::IntoVec2;
use oxel_physics::{BounceRule, MAX_SPEED, MAX_SPIN, WORLD_LIMIT};

use super::events::{Crushed, JointBroke};
use super::moves::{follow_bodies, physics};
use crate::base::validate::Validate;
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::events::emit_with;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::time::FrameTime;

/// Shorter steps, as under a time scale near zero, move nothing and would only lose precision.
const SHORTEST_STEP: f32 = 1e-5;

/// Moves every `<rigid-body>`, once a frame after [`CollisionSystem`](crate::CollisionSystem).
#[derive(Debug)]
#[non_exhaustive]
pub struct PhysicsSystem;

impl PhysicsSystem {
    /// In px/s², in the world. Default `(0, 980)`.
    #[track_caller]
    pub fn gravity() -> Vec2 {
        with_runtime(|runtime| physics(runtime).world.gravity())
    }

    /// Changes gravity, for the rest of the game: a scene change does not reset it.
    #[track_caller]
    pub fn set_gravity(gravity: impl IntoVec2) {
        let (gravity, origin) = (gravity.into_vec2(), Location::caller());
        match gravity.check() {
            Ok(()) => with_runtime(|runtime| physics(runtime).world.set_gravity(gravity)),
            Err(problem) => warn(origin, problem.of("set_gravity").refusal("PhysicsSystem", origin)),
        }
    }

    /// How the bounces of two surfaces combine. Default [`BounceRule::Max`].
    #[track_caller]
    pub fn bounce_rule() -> BounceRule {
        with_runtime(|runtime| physics(runtime).world.bounce_rule)
    }

    /// Changes how the bounces of two surfaces combine.
    #[track_caller]
    pub fn set_bounce_rule(rule: BounceRule) {
        with_runtime(|runtime| physics(runtime).world.bounce_rule = rule);
    }
}

impl PhysicsSystem {
    /// Moves the bodies, and tells the joints that break and the characters that are crushed.
    pub(crate) fn run() {
        with_runtime(step_physics);
        for joint in with_runtime(take_broken_joints) {
            emit_with::<JointBroke>(joint, |runtime| runtime.tree.is_alive(joint).then_some(()));
        }
        while let Some(crush) = with_runtime(|runtime| physics(runtime).world.take_crush()) {
            emit_with::<Crushed>(NodeId::from_key(crush.body), |runtime| {
                Some(runtime.handle(NodeId::from_key(crush.by)))
            });
        }
    }
}

fn step_physics(runtime: &mut Runtime) {
    let FrameTime { is_paused, delta } = runtime.time.frame;
    if is_paused || delta < SHORTEST_STEP {
        return physics(runtime).world.drop_forces();
    }
    runtime.flush_transforms();
    let preparations = [physics(runtime).attach_joints, physics(runtime).apply_areas];
    preparations.into_iter().flatten().for_each(|prepare| prepare(runtime));
    physics(runtime).world.step(delta);
    if !physics(runtime).world.moved_bodies().is_empty() {
        runtime.note_change();
    }
    follow_bodies(runtime);
    warn_of_limits(runtime);
}

fn warn_of_limits(runtime: &mut Runtime) {
    if let Some(id) =
        physics(runtime).world.take_too_fast().map(NodeId::from_key).filter(|&id| runtime.tree.is_alive(id))
    {
        let (body, origin, most_spin) = (runtime.describe(id), runtime.info[id].origin, MAX_SPIN.to_degrees().round());
        warn(
            origin,
            format!(
                "{body} was given more than {MAX_SPEED} px/s or {most_spin} degrees a second and goes at that limit; give it less, or use a ray for what is instant (at {origin})"
            ),
        );
    }
    if let Some(id) = physics(runtime).world.take_escaped().map(NodeId::from_key)
        && !std::mem::replace(&mut physics(runtime).has_warned_of_escape, true)
    {
        let (body, origin) = (runtime.describe(id), runtime.info[id].origin);
        warn(
            origin,
            format!(
                "{body} is more than {WORLD_LIMIT} px from the origin and has been stopped; destroy what leaves the level (at {origin})"
            ),
        );
    }
}

fn take_broken_joints(runtime: &mut Runtime) -> Vec<NodeId> {
    let physics = physics(runtime);
    let broken: Vec<NodeId> = physics.world.broken_joints().map(NodeId::from_key).collect();
    physics.broken_joints.extend(&broken);
    broken
}
