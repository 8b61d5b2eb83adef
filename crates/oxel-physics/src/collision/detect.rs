//! The collision pass: tests the pairs that changed, and reports what began and ended.

use std::hint::select_unpredictable;
use std::mem::take;

use glam::Vec2;
use oxel_geometry::{CompactSort, Separation, TOUCH_TOLERANCE};

use super::cached_separation::{CachedSeparation, RelativePose};
use super::collider::OverlapData;
use super::pairs::Pair;
use crate::table::Table;
use crate::tuning::{PARALLEL_SCAN, RESTING_GAP};
use crate::{ColliderId, ContactDetails, PairId, Touch, World, prefetch};

impl World {
    /// Brings all contacts up to date, and fills `began` with the new ones. Those of swept colliders come first,
    /// earliest hit first. A new contact counts as begun only once it is passed to [`begin`](Self::begin).
    pub fn detect(&mut self, began: &mut Vec<PairId>) {
        self.find_pairs();
        self.defragment_pairs();
        self.overshoots.clear();
        self.test_changed_pairs();
        for id in self.changed.drain(..) {
            self.overlap_data[id].is_changed = false;
        }
        // A contact that a sweep found must be tested once more so that it can end, even if the collider stops.
        while let Some(id) = self.sweepers.pop() {
            self.colliders[id].sweep = Vec2::ZERO;
            self.mark_changed(id);
        }

        self.began.compact_sort_by_key(|&(fraction, serials, _)| (fraction.to_bits(), serials));
        began.clear();
        began.extend(self.began.drain(..).map(|(_, _, pair)| pair));
    }

    /// Counts a new contact as begun, so that its end will be reported. `None` if one of its
    /// colliders was removed, disabled or filtered out since it was detected.
    #[inline]
    pub fn begin(&mut self, pair: PairId) -> Option<Touch> {
        self.pairs.get(pair)?;
        self.pairs[pair].is_reported = true;
        self.touch(pair)
    }

    /// The keys of the colliders of a pair that was detected, and may have ended since.
    #[inline]
    pub fn keys_of(&self, pair: PairId) -> [u64; 2] {
        self.pairs[pair].colliders.map(|id| self.summaries[id].key)
    }

    /// Moves the contacts that have ended since the last call into `ended`.
    pub fn take_ended(&mut self, ended: &mut Vec<Touch>) {
        ended.clear();
        ended.append(&mut self.ended);
    }

    /// Fills `staying` with the begun contacts of the colliders that report them, oldest first.
    pub fn staying(&mut self, staying: &mut Vec<PairId>) {
        self.stay_reporters.retain(|&id| {
            self.is_stay_reporter[id] = self.details[id].def.reports_stay;
            self.is_stay_reporter[id]
        });
        staying.clear();
        for &id in &self.stay_reporters {
            staying.extend(self.pairs.of(id).map(|(pair, _)| pair).filter(|&pair| self.pairs[pair].is_reported));
        }
        staying.compact_sort_by_key(|&pair| self.serials(pair));
        staying.dedup();
    }

    /// The contact that `pair` stands for, if it has begun and not ended.
    #[inline]
    pub fn touch(&self, pair: PairId) -> Option<Touch> {
        let pair = self.pairs.get(pair).filter(|pair| pair.is_reported)?;
        let [a, b] = pair.colliders.map(|id| &self.summaries[id]);
        Some(Touch {
            colliders: [a.key, b.key],
            bodies: [a.body, b.body].map(|body| body.map(|body| self.bodies[body].def.key)),
            is_trigger: a.is_sensor || b.is_sensor,
            is_solid: pair.is_solid,
        })
    }

    /// Every begun contact, or those of one collider, oldest colliders first.
    pub fn contacts(&self, of: Option<ColliderId>) -> Vec<PairId> {
        let mut pairs: Vec<PairId> = match of {
            Some(id) => self.pairs.of(id).map(|(pair, _)| pair).collect(),
            None => self.pairs.iter().map(|(pair, _)| pair).collect(),
        };
        pairs.retain(|&pair| self.pairs[pair].is_reported);
        pairs.compact_sort_by_key(|&pair| self.serials(pair));
        pairs
    }

    /// Where and how hard a pair touches.
    pub fn contact_details(&self, pair: PairId) -> ContactDetails {
        let [a, b] = self.pairs[pair].colliders.map(|id| self.placed(id));
        let solved = self.pairs[pair].is_in_contact.then(|| self.contact_caches[pair].details);
        match (solved, a.penetration(b, RESTING_GAP)) {
            (Some(solved), now) => ContactDetails { depth: now.map_or(0.0, |now| now.depth.max(0.0)), ..solved },
            (None, Some(now)) => {
                ContactDetails { point: now.point, normal: now.normal, depth: now.depth.max(0.0), ..Default::default() }
            }
            // They have passed through each other, so the nearest features are all there is to give.
            (None, None) => a.penetration(b, oxel_geometry::MAX_LENGTH).map_or_else(
                || ContactDetails {
                    point: b.position,
                    normal: (b.position - a.position).normalize_or(Vec2::X),
                    ..Default::default()
                },
                |apart| ContactDetails { point: apart.point, normal: apart.normal, ..Default::default() },
            ),
        }
    }

    /// Where on each of its colliders, as they stand now, a pair first touched, if a sweep has just found it.
    pub fn swept_points(&self, pair: PairId) -> Option<[Vec2; 2]> {
        let (&overshoot, [a, b]) = (self.overshoots.get(&pair)?, self.pairs[pair].colliders.map(|id| self.placed(id)));
        let point = a.penetration(b.form.at(b.position - overshoot), RESTING_GAP)?.point;
        Some([point, point + overshoot])
    }

    fn test_changed_pairs(&mut self) {
        let mut pairs_to_test = take(&mut self.pairs_to_test);
        if self.pairs.is_scan_cheaper(self.changed.len()) {
            self.scan_pairs(&mut pairs_to_test);
        } else {
            let is_wanted = |pair: &Pair| may_have_changed(pair, &self.overlap_data);
            self.changed.iter().for_each(|&id| self.pairs.list_of(id, &mut pairs_to_test, is_wanted));
        }
        self.sweepers.iter().for_each(|&id| self.pairs.list_of(id, &mut pairs_to_test, |_| true));
        for (index, &pair) in pairs_to_test.iter().enumerate() {
            self.prefetch_for_tests(&pairs_to_test[index..]);
            self.test_pair(pair);
        }
        pairs_to_test.clear();
        self.pairs_to_test = pairs_to_test;
    }

    /// Lists all pairs that [`may_have_changed`]. Comparing bounds first rules out most more cheaply.
    fn scan_pairs(&mut self, list: &mut Vec<PairId>) {
        let mut jobs = take(&mut self.scan_jobs);
        let is_near = |pair: &Pair| {
            let [a, b] = pair.colliders.map(|id| self.overlap_data[id].bounds);
            select_unpredictable(pair.is_in_contact, !pair.is_reported, pair.is_reported | a.overlaps(b))
        };
        self.threads.split(self.pairs.id_count(), PARALLEL_SCAN, &mut jobs, |ids, found| {
            self.pairs.select(ids, found, is_near, |pair| may_have_changed(pair, &self.overlap_data));
        });
        jobs.iter_mut().for_each(|found| list.append(found));
        list.iter().for_each(|&pair| self.pairs[pair].is_listed = true);
        self.scan_jobs = jobs;
    }

    /// Prefetches in two stages. The nearer pair's stage reads what the further one's fetched four iterations ago.
    #[inline(always)]
    fn prefetch_for_tests(&self, coming: &[PairId]) {
        let [_, _, _, _, soon, _, _, _, later, ..] = *coming else { return };
        self.cached_separations.get(later).map(prefetch);
        for id in self.pairs[later].colliders {
            prefetch(&self.summaries[id]);
            prefetch(&self.colliders[id]);
        }
        if self.pairs[later].has_cached_separation {
            self.pairs[later].colliders.into_iter().for_each(|id| prefetch(&self.details[id].form));
        }
        if self.pairs[soon].has_cached_separation {
            self.pairs[soon].colliders.into_iter().for_each(|id| prefetch(self.details[id].form.storage()[0]));
        }
    }

    #[inline]
    fn test_pair(&mut self, id: PairId) {
        self.pairs[id].is_listed = false;
        let pair = self.pairs[id];
        let [a, b] = pair.colliders;
        let cheap = || {
            self.overlap_data[a].primitive.overlap(
                self.overlap_data[a].bounds,
                self.overlap_data[b].primitive,
                self.overlap_data[b].bounds,
            )
        };
        let mut met_at = (pair.is_in_contact || cheap().unwrap_or_else(|| self.overlaps_in_parts(id))).then_some(1.0);
        let travel =
            if self.sweepers.is_empty() { Vec2::ZERO } else { self.colliders[b].sweep - self.colliders[a].sweep };
        if travel != Vec2::ZERO && !(pair.is_reported && met_at.is_some()) {
            let mover = self.placed(b);
            let passed = self.placed(a).cast(mover.form.at(mover.position - travel), travel).map(|hit| hit.fraction);
            // A sweep that starts inside the other collider does not keep their contact going.
            met_at = passed.filter(|&at| at > 0.0 || !pair.is_reported).or(met_at);
            self.overshoots.extend(passed.filter(|&at| at > 0.0).map(|at| (id, travel * (1.0 - at))));
        }
        match (met_at, pair.is_reported) {
            (Some(fraction), false) => self.began.push((fraction.abs(), self.serials(id), id)),
            (None, true) => {
                self.ended.extend(self.touch(id));
                self.pairs[id].is_reported = false;
            }
            _ => {}
        }
    }

    /// The exact overlap test, for a pair that the cheap test cannot decide.
    #[inline]
    fn overlaps_in_parts(&mut self, id: PairId) -> bool {
        let (pair, [a, b]) = (self.pairs[id], self.pairs[id].colliders.map(|id| &self.colliders[id]));
        let now = RelativePose { offset: b.position - a.position, drift: a.drift + b.drift };
        if pair.has_cached_separation {
            let known = &self.cached_separations[id];
            // The solver can skip a solid pair only while it is known to be well apart.
            if known.least_gap(now, Vec2::ZERO) > if pair.is_solid { 0.5 * known.gap } else { 0.0 } {
                return false;
            }
            if known.must_overlap(now) {
                return true;
            }
        }
        let [a, b] = pair.colliders.map(|id| self.placed(id));
        let ([hull_a], [hull_b]) = (a.form.parts(), b.form.parts()) else { return a.overlaps_in_parts(b) };
        let Separation { normal, distance, .. } = Separation::up_to(hull_a, hull_b, now.offset, 0.0);
        let rounding = 0.01 + 1e-5 * (now.offset.abs() + hull_a.bounds().size() + hull_b.bounds().size()).max_element();
        let gap = (distance.abs() - rounding).max(0.0).copysign(distance);
        *self.cached_separations.get_or_default(id) = CachedSeparation { measured_at: now, normal, gap };
        self.pairs[id].has_cached_separation = true;
        distance < -TOUCH_TOLERANCE
    }

    #[inline]
    fn serials(&self, pair: PairId) -> [u64; 2] {
        self.pairs[pair].colliders.map(|id| self.summaries[id].serial)
    }
}

/// The cheap test, which leaves only the pairs that have begun or ended, and those that it cannot decide.
#[inline]
fn may_have_changed(pair: &Pair, overlap_data: &Table<ColliderId, OverlapData>) -> bool {
    let [a, b] = pair.colliders.map(|id| &overlap_data[id]);
    let overlap = if pair.is_in_contact { Some(true) } else { a.primitive.overlap(a.bounds, b.primitive, b.bounds) };
    (overlap != Some(pair.is_reported)) & (a.is_changed | b.is_changed)
}
