//! The working storage for finding islands: sets of awake bodies that touch or are joined.

use super::union_find::Groups;

/// Scratch space for grouping awake bodies by their index.
#[derive(Default)]
pub(crate) struct Islands {
    pub groups: Groups,
    pub is_restless: Vec<bool>,
}
