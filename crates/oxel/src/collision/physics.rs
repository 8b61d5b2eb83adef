//! The physics phase of a frame, and its settings.

use std::panic::Location;

use glam::Vec2;
use oxel_physics::{MAX_SPEED, MAX_SPIN, WORLD_LIMIT};

use super::events::Crushed;
use crate::game::stage::FrameTime;
use crate::hooks::events::emit_with;
use crate::markup::rules::Rule;
use crate::runtime::{Runtime, change_runtime, with_runtime};
use crate::tree::NodeId;
use crate::warnings::warn;
use crate::{BounceRule, IntoVec2};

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
        with_runtime(|runtime| runtime.physics.gravity())
    }

    /// Changes gravity, for the rest of the game: a scene change does not reset it.
    #[track_caller]
    pub fn set_gravity(gravity: impl IntoVec2) {
        let (gravity, origin) = (gravity.into_vec2(), Location::caller());
        match gravity.check() {
            Ok(()) => with_runtime(|runtime| runtime.physics.set_gravity(gravity)),
            Err(problem) => warn(origin, problem.of("set_gravity").refusal("PhysicsSystem", origin)),
        }
    }

    /// How the bounces of two surfaces combine. Default [`BounceRule::Max`].
    #[track_caller]
    pub fn bounce_rule() -> BounceRule {
        with_runtime(|runtime| runtime.physics.bounce_rule)
    }

    /// Changes how the bounces of two surfaces combine.
    #[track_caller]
    pub fn set_bounce_rule(rule: BounceRule) {
        with_runtime(|runtime| runtime.physics.bounce_rule = rule);
    }
}

/// Moves the bodies, and tells the characters that are crushed by it.
pub(crate) fn run() {
    change_runtime(|runtime| runtime.step_physics());
    while let Some(crush) = with_runtime(|runtime| runtime.physics.take_crush()) {
        emit_with::<Crushed>(NodeId::from_key(crush.body), |runtime| Some(runtime.handle(NodeId::from_key(crush.by))));
    }
}

impl Runtime {
    fn step_physics(&mut self) {
        let FrameTime { is_paused, delta } = self.stage.frame_time;
        if is_paused || delta < SHORTEST_STEP {
            return self.physics.drop_forces();
        }
        self.settle();
        self.attach_joints();
        self.physics.step(delta);
        self.follow_bodies();
        self.warn_of_limits();
    }

    fn warn_of_limits(&mut self) {
        if let Some(id) = self.physics.take_too_fast().map(NodeId::from_key).filter(|&id| self.tree.is_alive(id)) {
            let (body, origin, most_spin) =
                (self.describe(id), self.tree.info[id].origin, MAX_SPIN.to_degrees().round());
            warn(
                origin,
                format!(
                    "{body} was given more than {MAX_SPEED} px/s or {most_spin} degrees a second and goes at that limit; give it less, or use a ray for what is instant (at {origin})"
                ),
            );
        }
        if let Some(id) = self.physics.take_escaped().map(NodeId::from_key)
            && !std::mem::replace(&mut self.stage.has_warned_of_escape, true)
        {
            let (body, origin) = (self.describe(id), self.tree.info[id].origin);
            warn(
                origin,
                format!(
                    "{body} is more than {WORLD_LIMIT} px from the origin and has been stopped; destroy what leaves the level (at {origin})"
                ),
            );
        }
    }
}
