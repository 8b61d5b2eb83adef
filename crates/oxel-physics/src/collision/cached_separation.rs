//! Caches the gap or the overlap between two convex colliders. The exact test can be skipped until they have moved that
//! far, as it would give the same answer.

use glam::Vec2;

#[derive(Clone, Copy, Default)]
pub(crate) struct CachedSeparation {
    pub measured_at: RelativePose,
    pub normal: Vec2,
    /// Negative for an overlap. It is shrunk towards zero by more than any rounding error, so it is safe to rely on.
    pub gap: f32,
}

/// Where the second collider of a pair is, relative to the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct RelativePose {
    pub offset: Vec2,
    /// The sum of their `drift`.
    pub drift: f64,
}

impl CachedSeparation {
    /// A lower bound of the gap, both now and anywhere along a further `travel`.
    #[inline]
    pub fn least_gap(&self, now: RelativePose, travel: Vec2) -> f32 {
        let opened = self.normal.dot(now.offset - self.measured_at.offset) + self.normal.dot(travel).min(0.0);
        if self.gap > 0.0 { self.gap + opened - self.drift_until(now) } else { f32::NEG_INFINITY }
    }

    #[inline]
    pub fn must_overlap(&self, now: RelativePose) -> bool {
        self.gap + now.offset.distance(self.measured_at.offset) + self.drift_until(now) < 0.0
    }

    #[inline]
    fn drift_until(&self, now: RelativePose) -> f32 {
        (now.drift - self.measured_at.drift) as f32
    }
}
