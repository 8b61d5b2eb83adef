//! Keeps a pair for each two colliders that may meet and whose broadphase boxes overlap.

use std::mem::take;

use super::pairs::Pair;
use crate::tuning::CACHED_COLLIDERS;
use crate::{ColliderId, PairId, World, prefetch};

impl World {
    /// Renews the pairs of each collider whose broadphase box changed.
    #[inline]
    pub(crate) fn find_pairs(&mut self) {
        if self.unpaired.is_empty() {
            return;
        }
        if self.grid.has_overfull_buckets() { self.renew_pairs::<true>() } else { self.renew_pairs::<false>() }
    }

    /// It is compiled twice, so that a scene without overfull buckets pays nothing for them.
    #[inline(never)]
    fn renew_pairs<const HAS_OVERFULL_BUCKETS: bool>(&mut self) {
        let (mut unpaired, mut found) = (take(&mut self.unpaired), take(&mut self.found));
        let is_large = self.colliders.len() > CACHED_COLLIDERS;
        for (index, &id) in unpaired.iter().enumerate() {
            if is_large {
                self.prefetch_for_pairing(&unpaired[index..]);
            }
            let collider = &self.colliders[id];
            if !take(&mut self.overlap_data[id].is_unpaired) || collider.fat_bounds.is_empty() {
                continue;
            }
            if HAS_OVERFULL_BUCKETS {
                self.grid.overlapping_for(&self.filter_class(id), collider.fat_bounds, &mut found);
            } else {
                self.grid.overlapping(collider.fat_bounds, &mut found);
            }
            self.candidates_visited += found.len() as u64;
            for &other in &found {
                self.is_found[other] = true;
                prefetch(&self.summaries[other]);
            }
            self.is_found[id] = false;
            let mut cursor = self.pairs.cursor(id);
            while let Some((pair, other)) = cursor.next(&self.pairs) {
                let is_in_use = |pair: &Pair| pair.is_reported | pair.is_in_contact | pair.is_listed;
                if !take(&mut self.is_found[other]) && !is_in_use(&self.pairs[pair]) {
                    self.pairs.remove(pair);
                }
            }
            for other in found.drain(..) {
                if take(&mut self.is_found[other]) && self.may_meet(id, other) {
                    self.add_pair(id, other);
                }
            }
        }
        unpaired.clear();
        self.unpaired = unpaired;
        self.found = found;
    }

    /// Prefetches in two stages. The nearer collider's stage reads what the further one's fetched two iterations ago.
    #[inline(always)]
    fn prefetch_for_pairing(&self, coming: &[ColliderId]) {
        if let [_, _, soon, _, later, ..] = *coming {
            prefetch(&self.colliders[later]);
            prefetch(&self.overlap_data[later]);
            prefetch(&self.summaries[later]);
            self.grid.prefetch(self.colliders[soon].fat_bounds);
            self.pairs.prefetch_first(soon);
        }
    }

    /// Renumbers the pairs if they have got out of order. A pass over them then reads memory nearly in a row.
    pub(super) fn defragment_pairs(&mut self) {
        self.pairs.defragment(|a, b| {
            self.contact_caches.swap_or_default(a, b);
            self.cached_separations.swap_or_default(a, b);
        });
    }

    #[inline(always)]
    pub(crate) fn may_meet(&self, a: ColliderId, b: ColliderId) -> bool {
        let (summary_a, summary_b) = (&self.summaries[a], &self.summaries[b]);
        let by_name = || self.details[a].def.filter.meets(&self.details[b].def.filter);
        summary_a.filter_bits.meets(summary_b.filter_bits).unwrap_or_else(by_name)
            && !summary_a.body.zip(summary_b.body).is_some_and(|(a, b)| a == b || self.are_joined(a, b))
    }

    /// Ends the pairs that may no longer meet, and looks for those that now may.
    pub(crate) fn refilter(&mut self, id: ColliderId) {
        let mut cursor = self.pairs.cursor(id);
        while let Some((pair, other)) = cursor.next(&self.pairs) {
            if !self.may_meet(id, other) {
                self.remove_pair(pair);
            }
        }
        self.mark_unpaired(id);
    }

    pub(crate) fn remove_pair(&mut self, pair: PairId) {
        self.ended.extend(self.touch(pair));
        if self.pairs[pair].is_in_contact {
            self.wake_bodies_of(pair);
        }
        self.pairs.remove(pair);
    }

    #[inline(always)]
    fn add_pair(&mut self, searcher: ColliderId, other: ColliderId) {
        let (own, others) = (&self.summaries[searcher], &self.summaries[other]);
        let is_solid = own.is_solid && others.is_solid;
        let oldest_first =
            std::hint::select_unpredictable(own.serial < others.serial, [searcher, other], [other, searcher]);
        let pair = self.pairs.insert(oldest_first, is_solid);
        if is_solid {
            self.contact_caches.get_or_default(pair);
            // An awake body wakes the other when they touch. Any other collider may have been put inside a sleeping
            // body, so that body is woken now.
            if !self.body_of(searcher).is_some_and(|body| body.is_awake()) {
                self.wake_body_of_as_placed(other);
            }
        }
    }
}
