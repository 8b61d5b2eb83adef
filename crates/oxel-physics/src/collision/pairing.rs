//! Keeps a pair for each two colliders that may meet and whose broadphase boxes overlap.

use std::mem::take;
use std::ops::Range;

use super::search_job::{NO_TURN, SearchJob};
use crate::table::Id;
use crate::tuning::{CACHED_COLLIDERS, PARALLEL_SEARCHES};
use crate::{ColliderId, PairId, World, prefetch};

/// Filters are quicker to test later, when they can be prefetched. With more neighbours than this they are tested at once,
/// as a list of all that cannot meet might grow huge.
const FEW_NEIGHBOURS: usize = 16;

impl World {
    /// Renews the pairs of each collider whose broadphase box changed.
    #[inline]
    pub(crate) fn find_pairs(&mut self) {
        if !self.unpaired.is_empty() {
            self.renew_pairs();
        }
    }

    #[inline(never)]
    fn renew_pairs(&mut self) {
        let mut jobs = take(&mut self.search_jobs);
        // It is compiled twice, so that a scene without overfull buckets pays nothing for them.
        let search = if self.grid.has_overfull_buckets() { Self::search::<true> } else { Self::search::<false> };
        self.threads.split(self.unpaired.len(), PARALLEL_SEARCHES, &mut jobs, |turns, job| search(self, turns, job));
        for parted in jobs.iter_mut().map(|job| &mut job.parted) {
            for (index, &id) in parted.iter().enumerate() {
                if let Some(&later) = parted.get(index + 8) {
                    self.pairs.prefetch_pair(later);
                }
                if self.pairs.get(id).is_some_and(|pair| !(pair.is_reported | pair.is_in_contact | pair.is_listed)) {
                    self.pairs.remove(id);
                }
            }
            parted.clear();
        }
        for SearchJob { met, visited, .. } in &mut jobs {
            for (index, &[searcher, other]) in met.iter().enumerate() {
                if let [_, _, _, _, [_, soon], _, _, _, [_, later], ..] = met[index..] {
                    prefetch(&self.summaries[later]);
                    prefetch(&self.search_turns[later]);
                    self.pairs.prefetch_first(soon);
                }
                // Two that have both searched have each found the other.
                if self.search_turns[searcher] < self.search_turns[other] && self.may_meet(searcher, other) {
                    self.add_pair(searcher, other);
                }
            }
            met.clear();
            self.candidates_visited += take(visited);
        }
        self.unpaired.drain(..).for_each(|id| self.search_turns[id] = NO_TURN);
        self.search_jobs = jobs;
    }

    /// Compares the neighbours of some unpaired colliders with their pairs.
    fn search<const HAS_OVERFULL_BUCKETS: bool>(&self, turns: Range<usize>, job: &mut SearchJob) {
        let SearchJob { found, is_found, visited, parted, met } = job;
        is_found.get_or_default(ColliderId::at(self.colliders.len()));
        let is_large = self.colliders.len() > CACHED_COLLIDERS;
        for turn in turns {
            if is_large {
                self.prefetch_for_search(&self.unpaired[turn..]);
            }
            let (id, turn) = (self.unpaired[turn], turn as u32);
            let area = self.colliders[id].fat_bounds;
            if self.search_turns[id] != turn || area.is_empty() {
                continue;
            }
            if HAS_OVERFULL_BUCKETS {
                self.grid.overlapping_for(&self.filter_class(id), area, found);
            } else {
                self.grid.overlapping(area, found);
            }
            *visited += found.len() as u64;
            found.iter().for_each(|&other| is_found[other] = true);
            is_found[id] = false;
            for (pair, other) in self.pairs.of(id) {
                push_if(parted, pair, !take(&mut is_found[other]));
            }
            let is_crowded = found.len() > FEW_NEIGHBOURS;
            for other in found.drain(..) {
                push_if(met, [id, other], take(&mut is_found[other]) && (!is_crowded || self.may_meet(id, other)));
            }
        }
    }

    /// Prefetches in two stages. The nearer collider's stage reads what the further one's fetched two iterations ago.
    #[inline(always)]
    fn prefetch_for_search(&self, coming: &[ColliderId]) {
        if let [_, _, soon, _, later, ..] = *coming {
            prefetch(&self.colliders[later]);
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

/// It does not branch on `is_wanted`, which a processor could not predict.
#[inline(always)]
fn push_if<T>(list: &mut Vec<T>, item: T, is_wanted: bool) {
    list.push(item);
    list.truncate(list.len() - usize::from(!is_wanted));
}
