//! Remembers how far apart, or how deep in each other, two convex colliders were. Until they have
//! moved that far, the exact test could only give the same answer again.

use glam::Vec2;
use oxel_geometry::{Separation, TOUCH_TOLERANCE};

use crate::{PairId, World};

#[derive(Clone, Copy, Default)]
pub(crate) struct Clearance {
    measured_at: Relation,
    normal: Vec2,
    /// Negative for an overlap. It is nearer to zero than was measured, by more than rounding can amount to.
    gap: f32,
}

/// How the second collider of a pair stands to the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Relation {
    pub offset: Vec2,
    /// The sum of their `drift`.
    pub drift: f64,
}

impl Clearance {
    /// The gap is no less than this now, and anywhere along a further `travel`.
    #[inline]
    pub fn least_gap(&self, now: Relation, travel: Vec2) -> f32 {
        let opened = self.normal.dot(now.offset - self.measured_at.offset) + self.normal.dot(travel).min(0.0);
        if self.gap > 0.0 { self.gap + opened - self.drift_until(now) } else { f32::NEG_INFINITY }
    }

    #[inline]
    fn must_overlap(&self, now: Relation) -> bool {
        self.gap + now.offset.distance(self.measured_at.offset) + self.drift_until(now) < 0.0
    }

    #[inline]
    fn drift_until(&self, now: Relation) -> f32 {
        (now.drift - self.measured_at.drift) as f32
    }
}

impl World {
    /// The exact test of a pair that the cheap one cannot settle.
    #[inline]
    pub(super) fn overlaps_in_parts(&mut self, id: PairId) -> bool {
        let (pair, [a, b]) = (self.pairs[id], self.pairs[id].colliders.map(|id| &self.colliders[id]));
        let now = Relation { offset: b.position - a.position, drift: a.drift + b.drift };
        if pair.has_clearance {
            let known = &self.clearances[id];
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
        *self.clearances.get_or_default(id) = Clearance { measured_at: now, normal, gap };
        self.pairs[id].has_clearance = true;
        distance < -TOUCH_TOLERANCE
    }
}
