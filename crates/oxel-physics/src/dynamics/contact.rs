//! A contact constraint, as the solver takes it.

use glam::Vec2;

use crate::PairId;

/// Two convex parts that the solver must keep apart in this step.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub pair: PairId,
    pub parts: [u32; 2],
    pub slots: [u32; 2],
    /// Points from the first side to the second.
    pub normal: Vec2,
    /// Where they touch, in world space.
    pub point: Vec2,
    pub friction: f32,
    pub bounce: f32,
    /// Friction brings the second side to this speed relative to the first, at a right angle clockwise from `normal`.
    pub surface_speed: f32,
    /// Neither side turns, and so it has one point.
    pub is_rigid: bool,
    /// Two points were merged into one, which is as stiff as both together.
    pub is_merged: bool,
    pub was_in_contact: bool,
    /// Whether the contact can move each side. One that it cannot move acts as a wall, whatever its mass.
    pub yields: [bool; 2],
    pub source: ManifoldSource,
    pub points: [ContactPoint; 2],
    pub count: u8,
}

/// Where the geometry of a contact comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ManifoldSource {
    /// The exact test. The manifold is valid for this step only.
    Transient,
    /// The exact test. The manifold is worth keeping as a [`CachedManifold`](super::cached_manifold::CachedManifold).
    Cacheable,
    Cached,
    /// The exact test, which found an [intrusion](ContactPoint::intrusion).
    Intrusion,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct ContactPoint {
    /// From each side's centre of mass to the point.
    pub arms: [Vec2; 2],
    /// The gap before the step.
    pub separation: f32,
    /// The normal and tangent impulses of the last substep, which warm start the next step.
    pub impulses: [f32; 2],
    /// Set by the solver: the normal impulse, summed over the step.
    pub total_impulse: f32,
    /// Set by the solver: the gap after the step.
    pub final_separation: f32,
    /// Set by the solver: the speed of approach before the step.
    pub approach: f32,
    /// Overlap beyond `separation` that comes from placing a body. It is removed without adding any speed.
    pub intrusion: f32,
}

impl ContactPoint {
    pub const NONE: Self = Self {
        arms: [Vec2::ZERO; 2],
        separation: 0.0,
        impulses: [0.0; 2],
        total_impulse: 0.0,
        final_separation: 0.0,
        approach: 0.0,
        intrusion: 0.0,
    };
}

impl Contact {
    /// A contact that does nothing, for the unused lanes of a batch.
    pub const NONE: Self = Self {
        pair: PairId::NONE,
        parts: [0; 2],
        slots: [0; 2],
        normal: Vec2::ZERO,
        point: Vec2::ZERO,
        friction: 0.0,
        bounce: 0.0,
        surface_speed: 0.0,
        is_rigid: true,
        is_merged: false,
        was_in_contact: false,
        yields: [true; 2],
        source: ManifoldSource::Transient,
        points: [ContactPoint::NONE; 2],
        count: 0,
    };

    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.count)]
    }

    /// The normal that points from one side to the other.
    #[inline]
    pub fn normal_from(&self, side: usize) -> Vec2 {
        if side == 0 { self.normal } else { -self.normal }
    }

    /// The least gap before the step, with any intrusion.
    #[inline]
    pub fn gap(&self) -> f32 {
        let [first, last] = self.points.map(|point| point.separation - point.intrusion);
        first.min(last)
    }
}

/// The geometry of a contact.
#[derive(Clone, Copy, Default)]
pub(crate) struct ContactManifold {
    /// Points from the first side to the second.
    pub normal: Vec2,
    /// For each point, from each side's centre of mass to it.
    pub arms: [[Vec2; 2]; 2],
    pub separations: [f32; 2],
    /// How many points the parts touch at.
    pub count: u8,
}
