//! What one pass over the program learns for the next.
//!
//! How a variable is declared depends on how it is used later, maybe in another module. So the whole program is
//! translated again and again, until a pass learns nothing new. Only the code of that last pass is kept.

use std::collections::{BTreeMap, BTreeSet};

use super::ty::Ty;
use super::value::Literal;
use crate::syntax::ast::{Name, Site};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Facts {
    pub marks: BTreeSet<(Mark, Site)>,
    pub habits: BTreeSet<Habit>,
    /// How often each variable is used.
    pub uses: BTreeMap<Site, usize>,
    pub holes: BTreeMap<Site, Ty>,
    /// What each function without an annotation returns.
    pub returns: BTreeMap<Site, Ty>,
    /// Those that are used before their declaration is translated.
    pub variables: BTreeMap<Site, Variable>,
    /// The fields of each object literal.
    pub literals: BTreeMap<Site, Vec<(Name, Ty)>>,
    /// The struct that stands for each of those that have turned out to be the same.
    pub merged: BTreeMap<Site, Site>,
    /// The types of item whose arrays are changed in place.
    pub changed_arrays: Vec<Ty>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Variable {
    pub ty: Ty,
    pub is_const: bool,
    pub literal: Option<Literal>,
}

/// What has been seen of a variable, a field, a struct, a function or a parameter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// It is given another value.
    Assigned,
    /// It is the counter of a `for`, of which each round has its own.
    Stepped,
    /// A closure that is kept uses it.
    Captured,
    /// It is used above its declaration.
    Late,
    /// Its markup is used more than once, or in a loop or a closure.
    Reused,
    /// Its vector is changed in place.
    Mutated,
    /// Its vector is also held elsewhere.
    Aliased,
    /// It returns a vector that a node owns.
    GivesLive,
    /// The game allows for it being missing.
    Tested,
    /// It may be missing, though its type does not say so.
    Missable,
    /// It may be `null`, which is the same `None` as `undefined`.
    Nullable,
    /// Its class or a subclass has another method in its place.
    Overridden,
    /// It is left out, or given as `null!`.
    Omitted,
    /// It is told apart from others that hold the same.
    Compared,
    /// An effect, a computed or a prop calls it.
    Tracked,
    /// This `switch` has a case for each member of its enum.
    Exhaustive,
    /// It is only another name for its first value.
    Alias,
    /// Another module uses it.
    Imported,
    /// The module has statements to run.
    Runs,
}

/// What has been seen anywhere in the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Habit {
    /// It changes a vector in place that is held in several places.
    SharesVectors,
    /// It writes to an item of a tuple.
    WritesTuples,
    UsesRandom,
    UsesLayers,
    UsesBounce,
    /// It would notice if a `List` had no node of its own.
    NeedsListNode,
    CallsSetup,
    CallsPlay,
}

impl Facts {
    /// What the next pass starts from.
    pub fn carried_over(&self, before: &Self) -> Self {
        // These change types everywhere, so what was inferred without them no longer holds.
        let is_new = |habit| self.habits.contains(habit) && !before.habits.contains(habit);
        if [Habit::SharesVectors, Habit::WritesTuples].iter().any(is_new) {
            return Self { habits: self.habits.clone(), ..Self::default() };
        }
        self.clone()
    }
}
