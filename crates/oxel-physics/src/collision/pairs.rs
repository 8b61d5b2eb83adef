//! The graph of colliders that are near enough to be worth testing.
//!
//! Each pair is a link in two lists, one for each of its colliders, so that adding and removing
//! one takes constant time and no allocation.

use std::ops::{Index, IndexMut};

use slotmap::{SecondaryMap, SlotMap};

use crate::ColliderId;

slotmap::new_key_type! {
    /// Names a pair of nearby colliders.
    pub struct PairId;
}

pub(crate) struct Pair {
    /// The older collider first.
    pub colliders: [ColliderId; 2],
    next: [Option<PairId>; 2],
    previous: [Option<PairId>; 2],
    /// The two block each other.
    pub is_solid: bool,
    /// The solver or a character's move kept the two in contact in their last step.
    pub is_held: bool,
    /// Its beginning was reported, so its end must be.
    pub is_announced: bool,
    /// The tick of the last pass that dealt with it.
    pub visited: u64,
}

impl Pair {
    #[inline]
    pub fn side_of(&self, collider: ColliderId) -> usize {
        usize::from(self.colliders[0] != collider)
    }
}

#[derive(Default)]
pub(crate) struct Pairs {
    pairs: SlotMap<PairId, Pair>,
    first: SecondaryMap<ColliderId, Option<PairId>>,
}

/// Walks one collider's pairs without borrowing them. The pair just returned may be removed.
pub(crate) struct PairCursor {
    collider: ColliderId,
    next: Option<PairId>,
}

impl PairCursor {
    /// The next pair, and the other collider in it.
    #[inline]
    pub fn next(&mut self, pairs: &Pairs) -> Option<(PairId, ColliderId)> {
        let id = self.next?;
        let pair = &pairs[id];
        let side = pair.side_of(self.collider);
        self.next = pair.next[side];
        Some((id, pair.colliders[1 - side]))
    }
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn get(&self, id: PairId) -> Option<&Pair> {
        self.pairs.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PairId, &Pair)> {
        self.pairs.iter()
    }

    #[inline]
    pub fn cursor(&self, collider: ColliderId) -> PairCursor {
        PairCursor { collider, next: self.first.get(collider).copied().flatten() }
    }

    /// Each pair of `collider`, with the other collider in it.
    pub fn of(&self, collider: ColliderId) -> impl Iterator<Item = (PairId, ColliderId)> {
        let mut cursor = self.cursor(collider);
        std::iter::from_fn(move || cursor.next(self))
    }

    pub fn insert(&mut self, colliders: [ColliderId; 2], is_solid: bool) {
        let next = colliders.map(|collider| self.cursor(collider).next);
        let pair =
            Pair { colliders, next, previous: [None; 2], is_solid, is_held: false, is_announced: false, visited: 0 };
        let id = self.pairs.insert(pair);
        for (collider, next) in colliders.into_iter().zip(next) {
            self.first.insert(collider, Some(id));
            self.set_previous(next, collider, Some(id));
        }
    }

    pub fn remove(&mut self, id: PairId) {
        let pair = self.pairs.remove(id).expect("a live pair");
        for (side, collider) in pair.colliders.into_iter().enumerate() {
            self.set_previous(pair.next[side], collider, pair.previous[side]);
            match pair.previous[side] {
                Some(previous) => {
                    let previous = &mut self.pairs[previous];
                    previous.next[previous.side_of(collider)] = pair.next[side];
                }
                None => self.first[collider] = pair.next[side],
            }
        }
    }

    fn set_previous(&mut self, of: Option<PairId>, collider: ColliderId, previous: Option<PairId>) {
        if let Some(id) = of {
            let pair = &mut self.pairs[id];
            pair.previous[pair.side_of(collider)] = previous;
        }
    }
}

impl Index<PairId> for Pairs {
    type Output = Pair;

    #[inline]
    fn index(&self, id: PairId) -> &Pair {
        &self.pairs[id]
    }
}

impl IndexMut<PairId> for Pairs {
    #[inline]
    fn index_mut(&mut self, id: PairId) -> &mut Pair {
        &mut self.pairs[id]
    }
}
