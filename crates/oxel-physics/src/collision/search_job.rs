//! The working storage for finding pairs.

use crate::table::Table;
use crate::{ColliderId, PairId};

/// The search turn of a collider whose pairs are up to date. It comes after all others.
pub(crate) const NO_TURN: u32 = u32::MAX;

/// The searches of one thread.
#[derive(Default)]
pub(crate) struct SearchJob {
    /// The neighbours of the collider whose turn it is.
    pub found: Vec<ColliderId>,
    pub is_found: Table<ColliderId, bool>,
    pub visited: u64,
    /// Pairs whose boxes no longer overlap. One may come twice.
    pub parted: Vec<PairId>,
    /// Each searcher, with a neighbour that it has no pair with.
    pub met: Vec<[ColliderId; 2]>,
}
