//! Turns solid pairs into contact constraints.

use std::hint::select_unpredictable;

use glam::Vec2;
use oxel_geometry::{Hull, Manifold, Separation, cast_hull};

use super::body::Placement;
use super::contact::{Contact, ContactManifold, ContactPoint, ManifoldSource};
use super::contact_side::{ContactSide, leeway};
use super::rotating_sweep::time_of_impact;
use super::seams::Surface;
use crate::collision::cached_separation::RelativePose;
use crate::tuning::{
    CORNER_SLIP, FAST_TRAVEL, MANIFOLD_REUSE_DISTANCE, ONE_WAY_DEPTH, RESTING_GAP, SPECULATIVE_DISTANCE,
};
use crate::{Body, ColliderId, PairId, World, prefetch};

/// Where two parts touch, or will within this step.
struct PredictedContact {
    parts: [u32; 2],
    /// In the frame of the first part.
    manifold: Manifold,
    /// How far the second part moves, relative to the first, before they touch.
    ahead: Vec2,
}

/// Two points count as equally deep if their gaps differ by less than this.
const EQUAL_DEPTH: f32 = 0.01;

impl PredictedContact {
    #[inline]
    fn to_manifold(&self, [a, b]: [&ContactSide; 2]) -> ContactManifold {
        let (normal, ends, offset) = (self.manifold.normal, self.manifold.ends(), b.position - a.position + self.ahead);
        ContactManifold {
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
            let sides = pair.colliders.map(|id| &self.gather_scratch.sides[id]);
            if let Some(manifold) =
                (pair.has_cached_manifold & !sides[0].has_surface_rules & !sides[1].has_surface_rules)
                    .then(|| self.contact_caches[id].manifold.try_reuse(sides))
                    .flatten()
            {
                contacts.push(self.contact(id, sides, [0; 2], manifold, ManifoldSource::Cached));
            } else if (pair.is_in_contact || !self.is_clear(id, sides)) && self.gather_scratch.is_for_solver(pair) {
                self.test_parts(id, sides, contacts);
            }
        }
    }

    /// Prefetches in two stages. The nearer pair's stage reads what the further one's fetched four iterations ago.
    #[inline]
    fn prefetch_for_contacts(&self, coming: &[PairId]) {
        let [_, _, _, _, soon, _, _, _, later, ..] = *coming else { return };
        let pair = &self.pairs[later];
        prefetch(&self.gather_scratch.sides[pair.colliders[1]]);
        if pair.has_cached_manifold | pair.has_warm_start {
            prefetch(&self.contact_caches[later]);
        } else {
            self.cached_separations.get(later).map(prefetch);
        }
        // The parts are read only for a contact whose manifold is not reused.
        if pair.is_in_contact & !pair.has_cached_manifold {
            prefetch(&self.details[pair.colliders[1]].form);
        }
        if self.pairs[soon].is_in_contact & !self.pairs[soon].has_cached_manifold {
            prefetch(self.details[self.pairs[soon].colliders[1]].form.storage()[0]);
        }
    }

    /// Whether two sides are known to stay apart in this step.
    #[inline]
    fn is_clear(&self, pair: PairId, [a, b]: [&ContactSide; 2]) -> bool {
        let (travel, margin) = (b.travel - a.travel, SPECULATIVE_DISTANCE + leeway(a, b));
        let now = RelativePose { offset: b.position - a.position, drift: a.drift + b.drift };
        !a.bounds.touches(b.bounds.swept(travel).grown(margin))
            || (self.pairs[pair].has_cached_separation && self.cached_separations[pair].least_gap(now, travel) > margin)
    }

    fn test_parts(&self, pair: PairId, [a, b]: [&ContactSide; 2], contacts: &mut Vec<Contact>) {
        let (offset, travel, leeway) = (b.position - a.position, b.travel - a.travel, leeway(a, b));
        let [form_a, form_b] = self.pairs[pair].colliders.map(|id| &self.details[id].form);
        let (has_surface_rules, margin) = (a.has_surface_rules || b.has_surface_rules, SPECULATIVE_DISTANCE + leeway);
        form_a.at(a.position).for_part_pairs(
            form_b.at(b.position),
            travel,
            margin,
            |(index_a, hull_a), (index_b, hull_b)| {
                let parts = [index_a as u32, index_b as u32];
                if (a.turns_fast() | b.turns_fast())
                    && Separation::between(hull_a, hull_b, offset).distance > SPECULATIVE_DISTANCE
                {
                    return contacts.extend(self.rotating_contact(pair, [a, b], parts, [hull_a, hull_b]));
                }
                let Some((manifold, ahead)) = predict_contact(hull_a, hull_b, offset, travel, leeway) else {
                    return;
                };
                let mut predicted = PredictedContact { parts, manifold, ahead };
                if has_surface_rules
                    && self.apply_surface_rules(pair, &mut predicted, [hull_a, hull_b], offset).is_none()
                {
                    return;
                }
                let is_transient = has_surface_rules
                    || ahead != Vec2::ZERO
                    || manifold.corner_overlap < CORNER_SLIP + MANIFOLD_REUSE_DISTANCE;
                let source = if is_transient { ManifoldSource::Transient } else { ManifoldSource::Cacheable };
                let mut contact = self.contact(pair, [a, b], predicted.parts, predicted.to_manifold([a, b]), source);
                if ahead != Vec2::ZERO {
                    contact.point += a.travel * (ahead.length() / travel.length());
                }
                contacts.push(contact);
            },
        );
    }

    #[inline(never)]
    fn rotating_contact(
        &self,
        pair: PairId,
        sides: [&ContactSide; 2],
        parts: [u32; 2],
        hulls: [&Hull; 2],
    ) -> Option<Contact> {
        let manifold = time_of_impact(hulls, sides)?;
        (!self.is_one_way_pass(pair, manifold.normal, false))
            .then(|| self.contact(pair, sides, parts, manifold, ManifoldSource::Transient))
    }

    /// Whether either of a pair is one-way and lets the other through.
    fn is_one_way_pass(&self, pair: PairId, normal: Vec2, is_inside: bool) -> bool {
        let [a, b] = self.pairs[pair].colliders;
        self.lets_through(a, self.body_of(b), normal, is_inside)
            || self.lets_through(b, self.body_of(a), -normal, is_inside)
    }

    /// Applies the rules of seams and one-way platforms. `None` if the two pass each other.
    #[inline(never)]
    fn apply_surface_rules(
        &self,
        pair: PairId,
        predicted: &mut PredictedContact,
        hulls: [&Hull; 2],
        offset: Vec2,
    ) -> Option<()> {
        let (colliders, offset) = (self.pairs[pair].colliders, offset + predicted.ahead);
        for (own, other, offset) in [(0, 1, offset), (1, 0, -offset)] {
            let part = predicted.parts[own] as usize;
            let surface = Surface {
                collider: colliders[own],
                part,
                visitor: colliders[other],
                visitor_part: hulls[other],
                offset,
            };
            let may_be_inside = predicted.ahead != Vec2::ZERO
                || self.gather_scratch.sides[colliders[other]].placement == Placement::PushedOut;
            predicted.manifold = self.exposed(&surface, predicted.manifold, may_be_inside)?.flipped(-offset);
        }
        let normal = predicted.manifold.normal;
        let gap_before = predicted.manifold.deepest().separation - normal.dot(predicted.ahead);
        let is_inside = !self.pairs[pair].is_in_contact && gap_before < -ONE_WAY_DEPTH;
        (!self.is_one_way_pass(pair, normal, is_inside)).then_some(())
    }

    #[inline(always)]
    fn contact(
        &self,
        pair: PairId,
        [a, b]: [&ContactSide; 2],
        parts: [u32; 2],
        manifold: ContactManifold,
        source: ManifoldSource,
    ) -> Contact {
        let ContactManifold { normal, mut arms, mut separations, count } = manifold;
        let [first, last] = separations;
        let deepest = if (first - last).abs() < EQUAL_DEPTH {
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
        let impulses = self.warm_start_impulses(pair, parts, normal, count);
        let (intrusions, source) = match a.placement.max(b.placement) {
            Placement::Solved => ([0.0; 2], source),
            placement => self
                .intrusions(pair, parts, separations, placement)
                .map_or(([0.0; 2], source), |found| (found, ManifoldSource::Intrusion)),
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
            surface_speed: a.surface_speed + b.surface_speed,
            is_rigid,
            is_merged,
            was_in_contact: self.pairs[pair].is_in_contact,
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
            // The cast missed. Keep the contact if turning may still close the gap, or if the pair is sliding in
            // contact.
            None if gap < leeway || (gap < RESTING_GAP && separation.normal.dot(travel) > -gap) => {}
            None => return None,
        }
    }
    let manifold = Manifold::new(a, b, offset + ahead, separation)?;
    let slips = manifold.corner_overlap < CORNER_SLIP
        && Separation::between(a, b, offset + travel).distance > -2.0 * CORNER_SLIP;
    (!slips).then_some((manifold, ahead))
}
