//! What finding contacts needs to know of each collider.

use glam::Vec2;
use oxel_geometry::Aabb;

use super::body::Placement;
use crate::tuning::STRAIGHT_ARC;

/// One side of a pair, as contact generation sees it. It is worked out once a step.
#[derive(Clone, Copy, Default)]
pub(crate) struct ContactSide {
    pub step: u64,
    pub drift: f64,
    pub bounds: Aabb,
    pub position: Vec2,
    /// From its centre of mass to `position`.
    pub arm: Vec2,
    pub travel: Vec2,
    pub angle: f32,
    pub corner_reach: f32,
    pub turn: f32,
    /// How much shorter a character's travel may become if another character stops it.
    pub slack: f32,
    pub friction: f32,
    pub bounce: f32,
    pub surface_speed: f32,
    pub slot: u32,
    pub is_movable: bool,
    /// It is a character that is not expected to move, and so wakes nothing.
    pub is_idle: bool,
    /// Its body is awake and moves in the solver.
    pub is_moving: bool,
    pub may_turn: bool,
    pub placement: Placement,
    /// It is one-way, or may have seams with its neighbours.
    pub has_surface_rules: bool,
}

impl ContactSide {
    #[inline]
    pub(super) fn turns_fast(&self) -> bool {
        0.5 * self.turn * self.turn * self.corner_reach > STRAIGHT_ARC
    }
}

/// The furthest that a corner gets from where it is, on a turn of so many radians.
#[inline]
pub(super) fn corner_travel(turn: f32, corner_reach: f32) -> f32 {
    turn.abs().min(2.0) * corner_reach
}

/// How much closer two sides may get in this step than their expected travel says, by turning or being stopped.
#[inline]
pub(super) fn leeway(a: &ContactSide, b: &ContactSide) -> f32 {
    corner_travel(a.turn, a.corner_reach) + corner_travel(b.turn, b.corner_reach) + a.slack.min(b.slack)
}
