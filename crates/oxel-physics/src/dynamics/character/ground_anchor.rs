//! The point of the ground that a character stands on.

use glam::Vec2;

use crate::{BodyId, ColliderId};

#[derive(Clone, Copy)]
pub(super) struct GroundAnchor {
    pub ground: ColliderId,
    pub body: Option<BodyId>,
    pub point: Vec2,
    pub normal: Vec2,
    /// Tells the ground from a later collider with the same id.
    pub serial: u64,
    pub ground_position: Vec2,
    pub ground_rotation: Vec2,
}
