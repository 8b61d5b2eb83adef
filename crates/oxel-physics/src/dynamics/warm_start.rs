//! What the solver's contacts leave for the next step and for the game to read.

use glam::Vec2;
use oxel_geometry::TOUCH_TOLERANCE;

use super::body::Arrival;
use super::cached_manifold::Survey;
use super::contact::Source;
use super::contact_cache::{Grip, Impulses};
use crate::tuning::{LEAST_INTRUSION, RESTING_GAP};
use crate::{ContactDetails, PairId, World, prefetch};

impl World {
    #[inline]
    fn grips(&self, pair: PairId) -> &[Grip] {
        if self.pairs[pair].has_impulses { &self.holds[pair].grips } else { &[] }
    }

    /// How much deeper each point of a contact is than a load has pressed it, if either is by much.
    #[inline(never)]
    pub(super) fn intrusions(
        &self,
        pair: PairId,
        parts: [u32; 2],
        separations: [f32; 2],
        arrival: Arrival,
    ) -> Option<[f32; 2]> {
        // What is left of a push-out, however little, must not become speed either.
        let least = if arrival == Arrival::PushedOut { TOUCH_TOLERANCE } else { LEAST_INTRUSION };
        let pressed = self.grips(pair).iter().find(|grip| grip.parts == parts).map_or(0.0, |grip| grip.gap.min(0.0));
        let [first, last] = separations.map(|separation| (pressed - separation).max(0.0));
        (first.max(last) > least).then_some([first, last])
    }

    /// The impulses to start a contact of `count` points from.
    #[inline]
    pub(super) fn inherited_impulses(&self, pair: PairId, parts: [u32; 2], normal: Vec2, count: u8) -> Impulses {
        match self.grips(pair).iter().find(|grip| grip.parts == parts && grip.normal.dot(normal) > 0.9) {
            Some(grip) if grip.count == count => grip.impulses,
            Some(Grip { impulses: [[push, grip], _], count: 1, .. }) => [[0.5 * push, 0.5 * grip]; 2],
            Some(Grip { impulses: [first, second], .. }) => [[first[0] + second[0], first[1] + second[1]]; 2],
            None => Impulses::default(),
        }
    }

    /// Keeps each contact's impulses, and notes which pairs and bodies the solver held.
    pub(super) fn record_holds(&mut self) {
        let up = self.up();
        for (index, contact) in self.contacts.iter().enumerate() {
            self.contacts.get(index + 8).inspect(|later| prefetch(&self.holds[later.pair]));
            let (pair, hold) = (&mut self.pairs[contact.pair], &mut self.holds[contact.pair]);
            pair.has_survey = matches!(contact.source, Source::Lasting | Source::Survey);
            if contact.source == Source::Lasting {
                hold.survey = Survey::of(contact, pair.colliders.map(|id| &self.gathering.sides[id]));
            }
            let [first, last] = [&contact.points[0], &contact.points[usize::from(contact.count > 1)]];
            let impulse = first.total_impulse + contact.points[1].total_impulse;
            let gap = first.final_separation.min(last.final_separation);
            let rests = contact.was_held & (gap < RESTING_GAP);
            if (impulse <= 0.0) & !rests {
                continue;
            }
            if !std::mem::replace(&mut pair.has_impulses, true) {
                hold.grips.clear();
            }
            let impulses = [first.impulses, last.impulses];
            hold.grips.push(Grip { parts: contact.parts, normal: contact.normal, impulses, gap, count: contact.count });

            let speed = first.approach.max(last.approach).max(0.0);
            let earlier = if pair.is_held { hold.details.impulse } else { 0.0 };
            if impulse >= earlier {
                hold.details =
                    ContactDetails { point: contact.point, normal: contact.normal, depth: 0.0, speed, impulse };
            }
            hold.details.impulse = earlier + impulse;
            pair.is_held = true;
            for (slot, normal) in contact.slots.into_iter().zip([-contact.normal, contact.normal]) {
                let bearing = &mut self.bearings[slot as usize];
                bearing.rest_against(normal, up);
                if contact.slots.contains(&0) {
                    bearing.tightest_gap = bearing.tightest_gap.min(gap);
                }
            }
        }
    }
}
