//! What a character's contacts did to it in one step.

use glam::Vec2;
use smallvec::SmallVec;

use crate::dynamics::support::SupportTracker;
use crate::{Body, ColliderId};

/// What a character's contacts did to it.
pub(super) struct ContactFeedback {
    /// Its support from everything but terrain. The walk finds terrain by itself.
    pub support_tracker: SupportTracker,
    /// Something other than terrain changed its move.
    pub is_pushed: bool,
    /// Ground supported it.
    pub is_supported: bool,
    /// The normals of the terrain that stopped it.
    pub walls: SmallVec<[Vec2; 2]>,
    pub pushers: SmallVec<[Pusher; 1]>,
    /// Its deepest overlap with a movable body.
    pub squeeze: Option<(f32, ColliderId)>,
}

/// A kinematic collider that pushed a character.
pub(super) struct Pusher {
    pub collider: ColliderId,
    pub normal: Vec2,
    /// How far along `normal` the character has to go to stay in front of it.
    pub clear_at: f32,
    pub visitor: ColliderId,
    pub travel: Vec2,
}

impl ContactFeedback {
    pub fn of(body: &Body) -> Self {
        let support_tracker = SupportTracker::new(body.up, body.ground_cosine);
        Self {
            support_tracker,
            is_pushed: false,
            is_supported: false,
            walls: SmallVec::new(),
            pushers: SmallVec::new(),
            squeeze: None,
        }
    }

    pub fn stop_at(&mut self, normal: Vec2) {
        self.is_pushed = true;
        self.support_tracker.rest_against(normal);
    }

    /// Adds back to `solved` the part of `planned` that terrain blocked, as the walk may find a step or a way round.
    pub fn without_walls(&self, solved: Vec2, planned: Vec2) -> Vec2 {
        self.walls.iter().fold(solved, |solved, &normal| solved + normal * (planned - solved).dot(normal).min(0.0))
    }
}
