//! What finding contacts needs to know of each collider.

use glam::Vec2;
use oxel_geometry::Aabb;

use super::body::Arrival;
use crate::tuning::DEFAULT_FRICTION;
use crate::{Body, ColliderId, World};

/// One side of a pair, as contact generation sees it. It is worked out once a step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Side {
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
    /// How much of its travel a character may yet lose, when another stops it.
    pub slack: f32,
    pub friction: f32,
    pub bounce: f32,
    pub slot: u32,
    pub is_movable: bool,
    /// It is a character that is not expected to move, and so wakes nothing.
    pub is_idle: bool,
    /// Its body is awake and moves in the solver.
    pub is_moving: bool,
    pub may_turn: bool,
    pub arrival: Arrival,
    /// It is one-way, or may have seams with its neighbours.
    pub is_choosy: bool,
}

impl World {
    #[inline]
    pub(super) fn side(&self, collider: ColliderId) -> Side {
        let (def, body, position) =
            (&self.details[collider].def, self.body_of(collider), self.colliders[collider].position);
        Side {
            step: self.steps,
            drift: self.colliders[collider].drift,
            bounds: self.areas[collider].bounds,
            position,
            arm: body.map_or(Vec2::ZERO, |body| position - body.center()),
            travel: body.map_or(Vec2::ZERO, |body| body.travel),
            angle: body.map_or(0.0, |body| body.angle),
            corner_reach: body.map_or(0.0, |body| body.mass.corner_reach),
            turn: body.map_or(0.0, |body| body.turn),
            friction: def.friction.unwrap_or(body.map_or(DEFAULT_FRICTION, |body| body.def.friction)),
            bounce: def.restitution.unwrap_or(body.map_or(0.0, |body| body.def.bounce)),
            slot: body.map_or(0, Body::slot),
            is_movable: body.is_some_and(Body::is_movable),
            is_idle: false,
            slack: 0.0,
            is_moving: false,
            arrival: body.map_or(Arrival::Solved, Body::arrival),
            may_turn: body.is_some_and(|body| (body.def.can_rotate && body.is_dynamic()) || body.turn != 0.0),
            is_choosy: def.is_one_way || !self.is_seamless(collider),
        }
    }
}

/// The furthest that a corner gets from where it is, on a turn of so many radians.
#[inline]
pub(super) fn corner_travel(turn: f32, corner_reach: f32) -> f32 {
    turn.abs().min(2.0) * corner_reach
}

/// How much of a gap two sides may close in this step by other means than their expected travel.
#[inline]
pub(super) fn leeway(a: &Side, b: &Side) -> f32 {
    corner_travel(a.turn, a.corner_reach) + corner_travel(b.turn, b.corner_reach) + a.slack.min(b.slack)
}
