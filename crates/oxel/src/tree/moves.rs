//! The log of what has moved, for a system that keeps its own copy of where some nodes are.

use std::ops::Range;

use glam::{Affine2, Vec2};

use super::node::{LogKey, NodeId};

/// A node's [shifted](super::links::Tree::shifted_global) global transform just after a move.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub id: NodeId,
    pub global: Affine2,
    pub global_rotation: f32,
    pub kind: MoveKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MoveKind {
    /// It passed through what lies between.
    Travel,
    Teleport,
}

/// One move of a whole subtree.
pub(crate) struct SubtreeMove {
    pub top: NodeId,
    /// Where the moves of its nodes are in the log.
    pub moves: Range<usize>,
    pub kind: MoveKind,
    /// The global transform and rotation of `top`.
    pub before: (Affine2, f32),
    pub after: (Affine2, f32),
}

/// In the order in which they were made. Whoever reads it empties it.
#[derive(Default)]
pub(crate) struct MoveLog {
    /// The new global positions of [eager](super::node::Logging::Eager) nodes. They come before all of `moves`.
    pub translations: Vec<(LogKey, Vec2)>,
    pub moves: Vec<Move>,
    pub subtrees: Vec<SubtreeMove>,
}

impl MoveLog {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.translations.is_empty() && self.moves.is_empty()
    }
}
