//! Saves the solver's results for the next step and for the game, and warm starts new contacts from them.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::body::Placement;
use super::cached_manifold::CachedManifold;
use super::contact::ManifoldSource;
use super::contact_cache::{Impulses, WarmStart};
use crate::tuning::{LEAST_INTRUSION, RESTING_GAP};
use crate::{ContactDetails, PairId, World, prefetch};

impl World {
    #[inline]
    fn warm_starts(&self, pair: PairId) -> &[WarmStart] {
        if self.pairs[pair].has_warm_start { &self.contact_caches[pair].warm_starts } else { &[] }
    }

    /// For each point of a contact, the overlap that the last step's load does not explain. Returns `None` if both are
    /// small.
    #[inline(never)]
    pub(super) fn intrusions(
        &self,
        pair: PairId,
        parts: [u32; 2],
        separations: [f32; 2],
        placement: Placement,
    ) -> Option<[f32; 2]> {
        // After a push-out, even a tiny overlap counts, so that none of it turns into speed.
        let least = if placement == Placement::PushedOut { TOUCH_TOLERANCE } else { LEAST_INTRUSION };
        let pressed =
            self.warm_starts(pair).iter().find(|saved| saved.parts == parts).map_or(0.0, |saved| saved.gap.min(0.0));
        let [first, last] = separations.map(|separation| (pressed - separation).max(0.0));
        (first.max(last) > least).then_some([first, last])
    }

    /// The impulses to start a contact of `count` points from.
    #[inline]
    pub(super) fn warm_start_impulses(&self, pair: PairId, parts: [u32; 2], normal: Vec2, count: u8) -> Impulses {
        match self.warm_starts(pair).iter().find(|saved| saved.parts == parts && saved.normal.dot(normal) > 0.9) {
            Some(saved) if saved.count == count => saved.impulses,
            Some(WarmStart { impulses: [[along_normal, along_tangent], _], count: 1, .. }) => {
                [[0.5 * along_normal, 0.5 * along_tangent]; 2]
            }
            Some(WarmStart { impulses: [first, second], .. }) => [[first[0] + second[0], first[1] + second[1]]; 2],
            None => Impulses::default(),
        }
    }

    /// Saves each contact's impulses and manifold, and records which pairs are in contact and what supports each body.
    pub(super) fn cache_contacts(&mut self) {
        for (index, contact) in self.contacts.iter().enumerate() {
            self.contacts.get(index + 8).inspect(|later| prefetch(&self.contact_caches[later.pair]));
            let (pair, cache) = (&mut self.pairs[contact.pair], &mut self.contact_caches[contact.pair]);
            pair.has_cached_manifold = matches!(contact.source, ManifoldSource::Cacheable | ManifoldSource::Cached);
            if contact.source == ManifoldSource::Cacheable {
                cache.manifold = CachedManifold::of(contact, pair.colliders.map(|id| &self.gather_scratch.sides[id]));
            }
            let [first, last] = [&contact.points[0], &contact.points[usize::from(contact.count > 1)]];
            let impulse = first.total_impulse + contact.points[1].total_impulse;
            let gap = first.final_separation.min(last.final_separation);
            let rests = contact.was_in_contact & (gap < RESTING_GAP);
            if (impulse <= 0.0) & !rests {
                continue;
            }
            if !std::mem::replace(&mut pair.has_warm_start, true) {
                cache.warm_starts.clear();
            }
            let impulses = [first.impulses, last.impulses];
            cache.warm_starts.push(WarmStart {
                parts: contact.parts,
                normal: contact.normal,
                impulses,
                gap,
                count: contact.count,
            });

            let speed = first.approach.max(last.approach).max(0.0);
            let earlier = if pair.is_in_contact { cache.details.impulse } else { 0.0 };
            if impulse >= earlier {
                cache.details =
                    ContactDetails { point: contact.point, normal: contact.normal, depth: 0.0, speed, impulse };
            }
            cache.details.impulse = earlier + impulse;
            pair.is_in_contact = true;
            for (slot, normal) in contact.slots.into_iter().zip([-contact.normal, contact.normal]) {
                let support_tracker = &mut self.support_trackers[slot as usize];
                support_tracker.rest_against(normal);
                support_tracker.is_on_belt |= contact.surface_speed != 0.0;
                if contact.slots.contains(&0) {
                    support_tracker.tightest_gap = support_tracker.tightest_gap.min(gap);
                }
            }
        }
    }
}
