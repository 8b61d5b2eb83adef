//! The working storage for gathering a step's contacts.

use super::contact::Contact;
use super::contact_side::ContactSide;
use crate::collision::pairs::Pair;
use crate::table::Table;
use crate::{ColliderId, PairId};

/// Storage that is kept from step to step.
#[derive(Default)]
pub(crate) struct GatherScratch {
    /// Only those of this step are up to date.
    pub sides: Table<ColliderId, ContactSide>,
    /// The solid pairs of the awake bodies.
    pub pairs: Vec<PairId>,
    /// At least one of those pairs has a body that was asleep.
    pub meets_sleepers: bool,
    pub has_kinematic: bool,
    pub has_character: bool,
    pub contacts_by_job: Vec<Vec<Contact>>,
}

impl GatherScratch {
    /// Whether a listed pair has a side that contacts can move.
    #[inline]
    pub fn is_for_solver(&self, pair: &Pair) -> bool {
        pair.colliders.iter().any(|&id| self.sides[id].is_movable)
    }
}
