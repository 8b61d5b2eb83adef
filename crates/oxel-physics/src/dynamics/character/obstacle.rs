//! The colliders near a character, and what its move runs into.

use glam::Vec2;

use crate::{ColliderId, PairId};

/// A solid collider near one of a character's.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub pair: PairId,
    pub visitor: ColliderId,
    pub collider: ColliderId,
    pub priority: BlockPriority,
}

/// Decides which colliders block a move: those of at least the move's minimum priority, and any that the character
/// lands on. The solver has dealt with the rest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum BlockPriority {
    Movable,
    /// A kinematic body that moves.
    Moving,
    /// It stands still, or is the body that the character stands on.
    Terrain,
    Static,
}

/// Something that a character's move ran into.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub pair: PairId,
    pub collider: ColliderId,
    /// How far the character can go before it, keeping its skin. Slightly negative when too close.
    pub distance: f32,
    pub point: Vec2,
    pub normal: Vec2,
    /// `normal`, or on a corner the flattest face there: a round character can stand on a ledge.
    pub face_normal: Vec2,
    /// The shortest move across its way that would clear this part.
    pub sidestep: Vec2,
}
