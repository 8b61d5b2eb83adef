//! The graph of colliders that are near enough to be worth testing.
//!
//! Each pair has a link in two lists, one for each of its colliders, so that adding and removing
//! one takes constant time and no allocation.

use std::ops::{Index, IndexMut, Range};

use oxel_geometry::CompactSort;

use super::bits::set_bits;
use crate::ColliderId;
use crate::table::{Id, IdPool, Table, id_type};

id_type! {
    /// Names a pair of nearby colliders. The next detection or step may give the id of one that ended to another.
    pub PairId
}

id_type! {
    /// Twice the index of its pair, plus its side.
    LinkId
}

/// Lies beyond every table.
const NO_LINK: LinkId = LinkId(u32::MAX);

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    /// The older collider first.
    pub colliders: [ColliderId; 2],
    pub is_live: bool,
    /// The two block each other.
    pub is_solid: bool,
    /// The solver or a character's move kept the two in contact in their last step.
    pub is_in_contact: bool,
    /// Its `ContactCache` has impulses to warm start the solver with.
    pub has_warm_start: bool,
    /// Its `ContactCache` has a manifold that may be reused.
    pub has_cached_manifold: bool,
    /// It has a `CachedSeparation`.
    pub has_cached_separation: bool,
    /// Its beginning was reported, so its end must be.
    pub is_reported: bool,
    /// It is already on the work list of the current pass.
    pub is_listed: bool,
}

#[derive(Clone, Copy)]
struct Link {
    other: ColliderId,
    next: LinkId,
    previous: LinkId,
}

#[derive(Default)]
pub(crate) struct Pairs {
    ids: IdPool<PairId>,
    pairs: Table<PairId, Pair>,
    links: Table<LinkId, Link>,
    first: Table<ColliderId, LinkId>,
    /// How many solid pairs were made since the last [`defragment`](Self::defragment). Other pairs are read too seldom
    /// for their order to matter.
    unsorted_count: usize,
    order: Vec<([ColliderId; 2], PairId)>,
}

/// Walks one collider's pairs without borrowing them. The pair just returned may be removed.
pub(crate) struct PairCursor(LinkId);

impl PairCursor {
    /// The next pair, and the other collider in it.
    #[inline]
    pub fn next(&mut self, pairs: &Pairs) -> Option<(PairId, ColliderId)> {
        let link = pairs.links.get(self.0)?;
        Some((PairId(std::mem::replace(&mut self.0, link.next).0 / 2), link.other))
    }
}

impl PairId {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    fn link(self, side: usize) -> LinkId {
        LinkId::at(2 * self.index() + side)
    }
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.ids.in_use()
    }

    /// Whether scanning all pairs is faster than following the lists of this many colliders.
    pub fn is_scan_cheaper(&self, colliders: usize) -> bool {
        16 * colliders > self.pairs.len()
    }

    #[inline]
    pub fn get(&self, id: PairId) -> Option<&Pair> {
        self.pairs.get(id).filter(|pair| pair.is_live)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (PairId, &Pair)> {
        self.pairs.iter().filter(|(_, pair)| pair.is_live)
    }

    /// Starts the list of a new collider.
    pub fn add_collider(&mut self, collider: ColliderId) {
        self.first.put(collider, NO_LINK);
    }

    #[inline]
    pub fn cursor(&self, collider: ColliderId) -> PairCursor {
        PairCursor(self.first[collider])
    }

    #[inline]
    pub fn prefetch_first(&self, collider: ColliderId) {
        self.links.get(self.first[collider]).map(crate::prefetch);
    }

    #[inline]
    pub fn prefetch_pair(&self, id: PairId) {
        crate::prefetch(&self.pairs[id]);
        crate::prefetch(&self.links[id.link(0)]);
    }

    /// Each pair of `collider`, with the other collider in it.
    #[inline]
    pub fn of(&self, collider: ColliderId) -> impl Iterator<Item = (PairId, ColliderId)> {
        let mut cursor = self.cursor(collider);
        std::iter::from_fn(move || cursor.next(self))
    }

    /// Adds to `list` the pairs of a collider that are not listed yet and that `is_wanted` accepts.
    #[inline]
    pub fn list_of(&mut self, collider: ColliderId, list: &mut Vec<PairId>, is_wanted: impl Fn(&Pair) -> bool) {
        let mut cursor = self.cursor(collider);
        while let Some((id, _)) = cursor.next(self) {
            if !self[id].is_listed && is_wanted(&self[id]) {
                self[id].is_listed = true;
                list.push(id);
            }
        }
    }

    /// Counts the ids that are free too.
    pub fn id_count(&self) -> usize {
        self.pairs.len()
    }

    /// Adds to `list` the pairs in a range of ids that are not listed and pass both tests. `is_wanted` is asked only of
    /// those that `may_be_wanted`. The answers go into bits, as a processor could not predict a branch on them.
    #[inline]
    pub fn select(
        &self,
        ids: Range<usize>,
        list: &mut Vec<PairId>,
        may_be_wanted: impl Fn(&Pair) -> bool,
        is_wanted: impl Fn(&Pair) -> bool,
    ) {
        for (first, pairs) in (ids.start..).step_by(64).zip(self.pairs.rows(ids).chunks(64)) {
            let is_candidate = |pair: &Pair| may_be_wanted(pair) & pair.is_live & !pair.is_listed;
            let candidates = pairs.iter().rev().fold(0, |bits, pair| bits << 1 | u64::from(is_candidate(pair)));
            let wanted = set_bits(candidates).fold(0, |bits, bit| bits | u64::from(is_wanted(&pairs[bit])) << bit);
            set_bits(wanted).for_each(|bit| list.push(PairId::at(first + bit)));
        }
    }

    /// Like [`list_of`](Self::list_of), for all pairs.
    #[inline]
    pub fn list_all(&mut self, list: &mut Vec<PairId>, is_wanted: impl Fn(&Pair) -> bool) {
        let known = list.len();
        self.select(0..self.id_count(), list, is_wanted, |_| true);
        list[known..].iter().for_each(|&id| self[id].is_listed = true);
    }

    #[inline]
    pub fn insert(&mut self, colliders: [ColliderId; 2], is_solid: bool) -> PairId {
        let id = self.ids.take();
        let pair = Pair {
            colliders,
            is_live: true,
            is_solid,
            is_in_contact: false,
            has_warm_start: false,
            has_cached_manifold: false,
            has_cached_separation: false,
            is_reported: false,
            is_listed: false,
        };
        self.pairs.put(id, pair);
        self.unsorted_count += usize::from(is_solid);
        self.link(id);
        id
    }

    #[inline]
    pub fn remove(&mut self, id: PairId) {
        self.pairs[id].is_live = false;
        self.ids.release(id);
        for side in 0..2 {
            let Link { next, previous, .. } = self.links[id.link(side)];
            if next != NO_LINK {
                self.links[next].previous = previous;
            }
            match previous {
                NO_LINK => self.first[self.pairs[id].colliders[side]] = next,
                _ => self.links[previous].next = next,
            }
        }
    }

    /// Sorts the pairs by collider and closes the gaps, if enough of them have changed. Calls `on_swap` for each swap.
    pub fn defragment(&mut self, mut on_swap: impl FnMut(PairId, PairId)) {
        if self.unsorted_count + (self.pairs.len() - self.len()) / 8 < self.len() / 4 + 256 {
            return;
        }
        let mut order = std::mem::take(&mut self.order);
        order.extend(self.iter().map(|(id, pair)| (pair.colliders, id)));
        order.compact_sort_by(Ord::cmp);
        for id in (0..order.len()).map(PairId::at) {
            // A pair that started before `id` has since been swapped away, perhaps several times. Follow it.
            let mut source = order[id.index()].1;
            while source < id {
                source = order[source.index()].1;
            }
            order[id.index()].1 = source;
            self.pairs.swap(id, source);
            on_swap(id, source);
            self.pairs[id].colliders.into_iter().for_each(|collider| self.first[collider] = NO_LINK);
        }
        self.ids.compact();
        self.pairs.truncate(order.len());
        (0..order.len()).rev().for_each(|index| self.link(PairId::at(index)));
        order.clear();
        self.order = order;
        self.unsorted_count = 0;
    }

    #[inline]
    fn link(&mut self, id: PairId) {
        let colliders = self.pairs[id].colliders;
        for side in 0..2 {
            let next = std::mem::replace(&mut self.first[colliders[side]], id.link(side));
            self.links.put(id.link(side), Link { other: colliders[1 - side], next, previous: NO_LINK });
            if next != NO_LINK {
                self.links[next].previous = id.link(side);
            }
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
