//! Turns solid pairs into contact constraints.

use std::hint::select_unpredictable;

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, cast_hull};

use super::body::Arrival;
use super::contact::{Contact, ContactPoint, Patch, Source};
use super::contact_side::{Side, leeway};
use super::rotating_sweep::first_touch;
use super::seams::Surface;
use crate::collision::cached_separation::Relation;
use crate::tuning::{CORNER_SLIP, FAST_TRAVEL, ONE_WAY_DEPTH, RESTING_GAP, SPECULATIVE_DISTANCE, SURVEY_REACH};
use crate::{Body, ColliderId, PairId, World, prefetch};

/// Where two parts touch, or will within this step.
struct Meeting {
    parts: [u32; 2],
    /// In the frame of the first part.
    manifold: Manifold,
    /// How far the second goes before then, seen from the first.
    ahead: Vec2,
}

/// Of two points whose gaps differ by less than this, neither is the deeper.
const LEVEL_POINTS: f32 = 0.01;

impl Meeting {
    #[inline]
    fn patch(&self, [a, b]: [&Side; 2]) -> Patch {
        let (normal, ends, offset) = (self.manifold.normal, self.manifold.ends(), b.position - a.position + self.ahead);
        Patch {
            normal,
            arms: ends.map(|end| [end.position + a.arm, end.position - offset + b.arm]),
            separations: ends.map(|end| end.separation - normal.dot(self.ahead)),
            count: self.manifold.points().len() as u8,
        }
    }
}

impl World {
    pub(super) fn find_contacts(&self, pairs: &[PairId], contacts: &mut Vec<Contact>) {
        for (index, &id) in pairs.iter().enumerate() {
            self.prefetch_for_contacts(&pairs[index..]);
            let pair = &self.pairs[id];
            let sides = pair.colliders.map(|id| &self.gathering.sides[id]);
            if let Some(patch) = (pair.has_survey & !sides[0].is_choosy & !sides[1].is_choosy)
                .then(|| self.holds[id].survey.renewed(sides))
                .flatten()
            {
                contacts.push(self.contact(id, sides, [0; 2], patch, Source::Survey));
            } else if (pair.is_held || !self.is_clear(id, sides)) && self.gathering.is_for_solver(pair) {
                self.test_parts(id, sides, contacts);
            }
        }
    }

    /// Each stage reads what the one before asked for, some turns earlier.
    #[inline]
    fn prefetch_for_contacts(&self, coming: &[PairId]) {
        let [_, _, _, _, soon, _, _, _, later, ..] = *coming else { return };
        let pair = &self.pairs[later];
        prefetch(&self.gathering.sides[pair.colliders[1]]);
        if pair.has_survey | pair.has_impulses {
            prefetch(&self.holds[later]);
        } else {
            self.clearances.get(later).map(prefetch);
        }
        prefetch(&self.details[pair.colliders[1]].form);
        if !self.pairs[soon].has_survey {
            prefetch(self.details[self.pairs[soon].colliders[1]].form.storage());
        }
    }

    /// Whether two sides are known to stay apart in this step.
    #[inline]
    fn is_clear(&self, pair: PairId, [a, b]: [&Side; 2]) -> bool {
        let (travel, margin) = (b.travel - a.travel, SPECULATIVE_DISTANCE + leeway(a, b));
        let now = Relation { offset: b.position - a.position, drift: a.drift + b.drift };
        !a.bounds.touches(b.bounds.swept(travel).grown(margin))
            || (self.pairs[pair].has_clearance && self.clearances[pair].least_gap(now, travel) > margin)
    }

    fn test_parts(&self, pair: PairId, [a, b]: [&Side; 2], contacts: &mut Vec<Contact>) {
        let (offset, travel, leeway) = (b.position - a.position, b.travel - a.travel, leeway(a, b));
        let [form_a, form_b] = self.pairs[pair].colliders.map(|id| &self.details[id].form);
        let (is_choosy, margin) = (a.is_choosy || b.is_choosy, SPECULATIVE_DISTANCE + leeway);
        form_a.at(a.position).for_part_pairs(
            form_b.at(b.position),
            travel,
            margin,
            |(index_a, hull_a), (index_b, hull_b)| {
                let parts = [index_a as u32, index_b as u32];
                if (a.swings() | b.swings())
                    && Separation::between(hull_a, hull_b, offset).distance > SPECULATIVE_DISTANCE
                {
                    return contacts.extend(self.swinging_contact(pair, [a, b], parts, [hull_a, hull_b]));
                }
                let Some((manifold, ahead)) = predict_contact(hull_a, hull_b, offset, travel, leeway) else {
                    return;
                };
                let mut meeting = Meeting { parts, manifold, ahead };
                if is_choosy && self.screen(pair, &mut meeting, [hull_a, hull_b], offset).is_none() {
                    return;
                }
                let is_passing =
                    is_choosy || ahead != Vec2::ZERO || manifold.corner_overlap < CORNER_SLIP + SURVEY_REACH;
                let source = if is_passing { Source::Passing } else { Source::Lasting };
                let mut contact = self.contact(pair, [a, b], meeting.parts, meeting.patch([a, b]), source);
                if ahead != Vec2::ZERO {
                    contact.point += a.travel * (ahead.length() / travel.length());
                }
                contacts.push(contact);
            },
        );
    }

    #[inline(never)]
    fn swinging_contact(&self, pair: PairId, sides: [&Side; 2], parts: [u32; 2], hulls: [&Hull; 2]) -> Option<Contact> {
        let patch = first_touch(hulls, sides)?;
        (!self.passes(pair, patch.normal, false)).then(|| self.contact(pair, sides, parts, patch, Source::Passing))
    }

    /// Whether either of a pair is one-way and lets the other through.
    fn passes(&self, pair: PairId, normal: Vec2, is_inside: bool) -> bool {
        let [a, b] = self.pairs[pair].colliders;
        self.lets_through(a, self.body_of(b), normal, is_inside)
            || self.lets_through(b, self.body_of(a), -normal, is_inside)
    }

    /// Applies the rules of seams and one-way platforms. `None` if the two pass each other.
    #[inline(never)]
    fn screen(&self, pair: PairId, meeting: &mut Meeting, hulls: [&Hull; 2], offset: Vec2) -> Option<()> {
        let (colliders, offset) = (self.pairs[pair].colliders, offset + meeting.ahead);
        for (own, other, offset) in [(0, 1, offset), (1, 0, -offset)] {
            let part = meeting.parts[own] as usize;
            let surface = Surface {
                collider: colliders[own],
                part,
                visitor: colliders[other],
                visitor_part: hulls[other],
                offset,
            };
            let may_be_inside =
                meeting.ahead != Vec2::ZERO || self.gathering.sides[colliders[other]].arrival == Arrival::PushedOut;
            meeting.manifold = self.exposed(&surface, meeting.manifold, may_be_inside)?.flipped(-offset);
        }
        let normal = meeting.manifold.normal;
        let gap_before = meeting.manifold.deepest().separation - normal.dot(meeting.ahead);
        let is_inside = !self.pairs[pair].is_held && gap_before < -ONE_WAY_DEPTH;
        (!self.passes(pair, normal, is_inside)).then_some(())
    }

    #[inline(always)]
    fn contact(&self, pair: PairId, [a, b]: [&Side; 2], parts: [u32; 2], patch: Patch, source: Source) -> Contact {
        let Patch { normal, mut arms, mut separations, count } = patch;
        let [first, last] = separations;
        let deepest = if (first - last).abs() < LEVEL_POINTS {
            [arms[0][0].midpoint(arms[1][0]), arms[0][1].midpoint(arms[1][1])]
        } else {
            select_unpredictable(first < last, arms[0], arms[1])
        };
        // Between sides that cannot turn, one point does the work of two.
        let is_rigid = !a.may_turn && !b.may_turn;
        if is_rigid {
            arms = [deepest; 2];
            separations = [first.min(last); 2];
        }
        let (count, is_merged) = if is_rigid { (1, count > 1) } else { (count, false) };
        let impulses = self.inherited_impulses(pair, parts, normal, count);
        let (intrusions, source) = match a.arrival.max(b.arrival) {
            Arrival::Solved => ([0.0; 2], source),
            arrival => self
                .intrusions(pair, parts, separations, arrival)
                .map_or(([0.0; 2], source), |found| (found, Source::Intrusion)),
        };
        let point = |index: usize| ContactPoint {
            arms: arms[index],
            separation: separations[index] + intrusions[index],
            intrusion: intrusions[index],
            impulses: impulses[index],
            ..ContactPoint::NONE
        };
        Contact {
            pair,
            parts,
            slots: [a.slot, b.slot],
            normal,
            point: a.position + (deepest[0] - a.arm),
            friction: (a.friction * b.friction).sqrt(),
            bounce: self.bounce_rule.combine(a.bounce, b.bounce),
            is_merged,
            was_held: self.pairs[pair].is_held,
            yields: [true; 2],
            source,
            points: [point(0), point(1)],
            count,
        }
    }

    /// Whether `platform` is one-way and does not block a visitor that it would push along `normal`.
    pub(crate) fn lets_through(
        &self,
        platform: ColliderId,
        visitor: Option<&Body>,
        normal: Vec2,
        is_inside: bool,
    ) -> bool {
        let detail = &self.details[platform];
        detail.def.is_one_way && {
            let top = -detail.form.linear().y_axis.normalize_or_zero();
            is_inside || normal.dot(top) < 0.5 || visitor.is_some_and(|body| body.drop.is_some())
        }
    }
}

/// The contact that two parts have, or will have within this step, and how far `b` goes before then.
#[inline]
fn predict_contact(a: &Hull, b: &Hull, offset: Vec2, travel: Vec2, leeway: f32) -> Option<(Manifold, Vec2)> {
    let reach = travel.length();
    let limit = SPECULATIVE_DISTANCE + reach + leeway;
    let mut separation = Separation::up_to(a, b, offset, limit);
    let gap = separation.distance;
    if gap > limit {
        return None;
    }
    let mut ahead = Vec2::ZERO;
    if reach > FAST_TRAVEL && gap > 0.0 {
        match cast_hull(a, b, offset, travel) {
            Some(hit) => {
                ahead = travel * hit.fraction;
                separation = Separation::between(a, b, offset + ahead);
            }
            // The gap may still close; and a pair that slides without closing it is resting.
            None if gap < leeway || (gap < RESTING_GAP && separation.normal.dot(travel) > -gap) => {}
            None => return None,
        }
    }
    let manifold = Manifold::new(a, b, offset + ahead, separation)?;
    let slips = manifold.corner_overlap < CORNER_SLIP
        && Separation::between(a, b, offset + travel).distance > -2.0 * CORNER_SLIP;
    (!slips).then_some((manifold, ahead))
}
