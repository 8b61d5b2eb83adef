//! What a character sets out to do in one step.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;
use smallvec::SmallVec;

use super::feedback::ContactFeedback;
use super::ground_anchor::GroundAnchor;
use crate::{BodyId, ColliderId};

pub(super) struct MovePlan {
    pub body: BodyId,
    pub slot: u32,
    pub up: Vec2,
    /// The mass that it pushes with.
    pub mass: f32,
    /// Its velocity at the end of the step if nothing is in the way. The velocity of its ground is not included.
    pub velocity: Vec2,
    /// How far its own velocity moves it if nothing is in the way.
    pub own_travel: Vec2,
    /// How far its ground, or a parent that was moved, is expected to take it.
    pub carry: Vec2,
    /// The whole planned move: `carry`, plus `own_travel` laid along the ground.
    pub travel: Vec2,
    /// A correction to `travel`, from stopping for a heavier body or yielding to other characters.
    pub yielded: Vec2,
    pub anchor: Option<GroundAnchor>,
    pub has_gravity: bool,
    /// It stands on something and is not jumping off.
    pub is_walking: bool,
    /// It has no move of its own, and its ground next to none.
    pub is_idle: bool,
    pub is_jointed: bool,
    /// A kinematic body is pushing it, directly or through others.
    pub is_in_push_chain: bool,
    /// Colliders that are low enough to step on. It does not push them.
    pub steps: SmallVec<[ColliderId; 2]>,
    pub feedback: ContactFeedback,
}

impl MovePlan {
    /// Whether it hangs from a joint in the air. It then takes its velocity from the solver, like a pendulum.
    pub fn swings(&self) -> bool {
        self.is_jointed && !self.is_walking
    }
}

/// The part of `travel` that is across `up`. Under slanted gravity, rounding alone leaves a little that points any way.
pub(super) fn sideways(travel: Vec2, up: Vec2) -> Vec2 {
    let across = travel.reject_from_normalized(up);
    if across.length() > 0.1 * TOUCH_TOLERANCE { across } else { Vec2::ZERO }
}
