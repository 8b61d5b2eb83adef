//! The collision pass: finds pairs, tests those that changed, and reports what began and ended.

use std::mem::take;

use glam::Vec2;
use smallvec::SmallVec;

use super::pairs::Pair;
use crate::tuning::RESTING_GAP;
use crate::{ColliderId, PairId, World};

/// Two colliders in contact, by their keys, the older first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The colliders' keys.
    pub colliders: [u64; 2],
    /// The keys of their bodies.
    pub bodies: [Option<u64>; 2],
    /// One of them is a sensor.
    pub is_trigger: bool,
    /// They block each other.
    pub is_solid: bool,
}

/// Where and how hard two colliders touch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactDetails {
    /// In world space.
    pub point: Vec2,
    /// Points from the first collider to the second.
    pub normal: Vec2,
    /// How far they overlap.
    pub depth: f32,
    /// How fast they approached before the last step, in px/s.
    pub speed: f32,
    /// The momentum that the last step passed between them, in mass × px/s.
    pub impulse: f32,
}

impl World {
    /// Brings all contacts up to date. Fills `began` with the new ones, those that a swept collider
    /// met first at the front; each counts only once it is passed to [`begin`](Self::begin).
    pub fn detect(&mut self, began: &mut Vec<PairId>) {
        self.find_pairs();
        self.test_changed_pairs();
        let mut changed = take(&mut self.changed);
        // What a sweep met must be tested once more, to end, even if the collider now stands still.
        changed.retain(|&id| {
            self.colliders.get_mut(id).is_some_and(|collider| {
                collider.is_changed = take(&mut collider.sweep) != Vec2::ZERO;
                collider.is_changed
            })
        });
        self.changed = changed;

        self.began.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        began.clear();
        began.extend(self.began.drain(..).map(|(_, _, pair)| pair));
    }

    /// Counts a new contact as begun, so that its end will be reported. `None` if one of its
    /// colliders was removed, disabled or filtered out since it was detected.
    pub fn begin(&mut self, pair: PairId) -> Option<Touch> {
        self.pairs.get(pair)?;
        self.pairs[pair].is_announced = true;
        self.touch(pair)
    }

    /// Moves the contacts that have ended since the last call into `ended`.
    pub fn take_ended(&mut self, ended: &mut Vec<Touch>) {
        ended.clear();
        ended.append(&mut self.ended);
    }

    /// Fills `staying` with the begun contacts of the colliders that report them, oldest first.
    pub fn staying(&mut self, staying: &mut Vec<PairId>) {
        let reports = |id: ColliderId| self.details.get(id).is_some_and(|detail| detail.def.reports_stay);
        self.stay_reporters.retain(|&id| reports(id));
        staying.clear();
        for &id in &self.stay_reporters {
            staying.extend(self.pairs.of(id).map(|(pair, _)| pair).filter(|&pair| self.pairs[pair].is_announced));
        }
        staying.sort_unstable_by_key(|&pair| self.births(pair));
        staying.dedup();
    }

    /// The contact that `pair` stands for, if it has begun and not ended.
    pub fn touch(&self, pair: PairId) -> Option<Touch> {
        let pair = self.pairs.get(pair).filter(|pair| pair.is_announced)?;
        let defs = pair.colliders.map(|id| &self.details[id].def);
        Some(Touch {
            colliders: defs.map(|def| def.key),
            bodies: defs.map(|def| def.body.map(|body| self.bodies[body].def.key)),
            is_trigger: defs[0].is_sensor || defs[1].is_sensor,
            is_solid: pair.is_solid,
        })
    }

    /// Every begun contact, or those of one collider, oldest colliders first.
    pub fn contacts(&self, of: Option<ColliderId>) -> Vec<PairId> {
        let mut pairs: Vec<PairId> = match of {
            Some(id) => self.pairs.of(id).map(|(pair, _)| pair).collect(),
            None => self.pairs.iter().map(|(pair, _)| pair).collect(),
        };
        pairs.retain(|&pair| self.pairs[pair].is_announced);
        pairs.sort_unstable_by_key(|&pair| self.births(pair));
        pairs
    }

    /// Where and how hard a pair touches.
    pub fn contact_details(&self, pair: PairId) -> ContactDetails {
        let [a, b] = self.pairs[pair].colliders.map(|id| self.placed(id));
        let held = self.holds.get(pair).filter(|_| self.pairs[pair].is_held).map(|hold| hold.details);
        match (held, a.penetration(b, RESTING_GAP)) {
            (Some(held), now) => ContactDetails { depth: now.map_or(0.0, |now| now.depth.max(0.0)), ..held },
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

    /// Pairs each collider whose broadphase box changed with its new neighbours.
    pub(crate) fn find_pairs(&mut self) {
        let mut unpaired = take(&mut self.unpaired);
        let mut found = SmallVec::<[ColliderId; 64]>::new();
        for id in unpaired.drain(..) {
            let Some(collider) = self.colliders.get_mut(id) else { continue };
            collider.is_unpaired = false;
            if collider.proxy.is_none() {
                continue;
            }
            let area = collider.fat_bounds;
            self.grid.search(area, |other, bounds| {
                if other != id && bounds.overlaps(area) {
                    found.push(other);
                }
            });
            if found.is_empty() {
                continue;
            }
            let search = self.tick();
            for (_, known) in self.pairs.of(id) {
                self.colliders[known].visited = search;
            }
            for other in found.drain(..) {
                if self.colliders[other].visited != search && self.may_meet(id, other) {
                    self.add_pair(id, other);
                }
            }
        }
        self.unpaired = unpaired;
    }

    pub(crate) fn may_meet(&self, a: ColliderId, b: ColliderId) -> bool {
        let (a, b) = (&self.details[a].def, &self.details[b].def);
        let are_attached = a.body.zip(b.body).is_some_and(|(a, b)| a == b || self.are_joined(a, b));
        !are_attached && a.filter.meets(&b.filter)
    }

    pub(crate) fn remove_pair(&mut self, pair: PairId) {
        self.ended.extend(self.touch(pair));
        if self.pairs[pair].is_solid {
            if self.pairs[pair].is_held {
                self.pairs[pair].colliders.into_iter().for_each(|id| self.wake_body_of(id));
            }
            self.holds.remove(pair);
        }
        self.pairs.remove(pair);
    }

    fn add_pair(&mut self, searcher: ColliderId, other: ColliderId) {
        let is_solid = self.details[searcher].def.is_solid() && self.details[other].def.is_solid();
        let is_older = self.colliders[searcher].birth < self.colliders[other].birth;
        self.pairs.insert(if is_older { [searcher, other] } else { [other, searcher] }, is_solid);
        // An awake body wakes what it really reaches; anything else may have appeared inside a sleeper.
        if is_solid && !self.body_of(searcher).is_some_and(|body| body.is_awake()) {
            self.wake_body_of(other);
        }
    }

    fn test_changed_pairs(&mut self) {
        let mut due = take(&mut self.due);
        if 4 * self.changed.len() > self.pairs.len() {
            // With so much moving, reading all pairs in a row beats following each collider's list.
            let has_changed = |pair: &Pair| pair.colliders.iter().any(|&id| self.colliders[id].is_changed);
            due.extend(self.pairs.iter().filter(|(_, pair)| has_changed(pair)).map(|(id, _)| id));
        } else {
            let pass = self.tick();
            for &id in &self.changed {
                let mut cursor = self.pairs.cursor(id);
                while let Some((pair, _)) = cursor.next(&self.pairs) {
                    if std::mem::replace(&mut self.pairs[pair].visited, pass) != pass {
                        due.push(pair);
                    }
                }
            }
        }
        due.drain(..).for_each(|pair| self.test_pair(pair));
        self.due = due;
    }

    #[inline]
    fn test_pair(&mut self, id: PairId) {
        let pair = &self.pairs[id];
        let [a, b] = pair.colliders.map(|id| &self.colliders[id]);
        let placed = || pair.colliders.map(|id| self.placed(id));
        let overlaps = || {
            a.primitive.overlap(a.bounds, b.primitive, b.bounds).unwrap_or_else(|| placed()[0].overlaps(placed()[1]))
        };
        let mut met_at = (pair.is_held || overlaps()).then_some(1.0);
        let travel = b.sweep - a.sweep;
        if travel != Vec2::ZERO && !(pair.is_announced && met_at.is_some()) {
            let [target, mover] = placed();
            let passed = target.cast(mover.form.at(mover.position - travel), travel).map(|hit| hit.fraction);
            // Leaving what it was already in is no new meeting.
            met_at = passed.filter(|&at| at > 0.0 || !pair.is_announced).or(met_at);
        }
        match met_at {
            Some(_) if pair.is_announced => {}
            Some(fraction) => self.began.push((fraction, [a.birth, b.birth], id)),
            None if !a.fat_bounds.overlaps(b.fat_bounds) => self.remove_pair(id),
            None if pair.is_announced => {
                self.ended.extend(self.touch(id));
                self.pairs[id].is_announced = false;
            }
            None => {}
        }
    }

    fn births(&self, pair: PairId) -> [u64; 2] {
        self.pairs[pair].colliders.map(|id| self.colliders[id].birth)
    }
}
