//! The working storage for finding islands: sets of awake bodies that touch or are joined.

use super::union_find::UnionFind;

/// Scratch space for grouping awake bodies by their index.
#[derive(Default)]
pub(crate) struct Islands {
    pub sets: UnionFind,
    pub must_stay_awake: Vec<bool>,
}
