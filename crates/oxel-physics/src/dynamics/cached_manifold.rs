//! Where two convex bodies touch, kept from step to step while they barely move against each other.
//!
//! The idea is Erin Catto's contact recycling, from Box2D.

use glam::Vec2;

use super::contact::{Contact, ContactManifold};
use super::contact_side::ContactSide;
use crate::tuning::{FAST_TRAVEL, MANIFOLD_REUSE_DISTANCE};

/// A [`ContactManifold`] from the exact test, and the poses that its two sides had then.
#[derive(Clone, Copy, Default)]
pub(crate) struct CachedManifold {
    manifold: ContactManifold,
    between_centers: Vec2,
    angles: [f32; 2],
}

impl CachedManifold {
    #[inline]
    pub fn of(contact: &Contact, [a, b]: [&ContactSide; 2]) -> Self {
        let (arms, separations) =
            (contact.points.map(|point| point.arms), contact.points.map(|point| point.separation));
        let manifold = ContactManifold {
            normal: contact.normal,
            arms,
            separations,
            count: contact.count + u8::from(contact.is_merged),
        };
        Self { manifold, between_centers: between_centers(a, b), angles: [a.angle, b.angle] }
    }

    /// The manifold with its gaps updated. Returns `None` if the sides have moved too far since, or are moving too
    /// fast.
    #[inline]
    pub fn try_reuse(&self, [a, b]: [&ContactSide; 2]) -> Option<ContactManifold> {
        let (shift, turns) =
            (between_centers(a, b) - self.between_centers, [a.angle - self.angles[0], b.angle - self.angles[1]]);
        let moved = shift.abs().element_sum() + turns[0].abs() * a.corner_reach + turns[1].abs() * b.corner_reach;
        let ContactManifold { normal, arms, separations, .. } = self.manifold;
        let separation = |index: usize| {
            let turning = turns[1] * arms[index][1].perp_dot(normal) - turns[0] * arms[index][0].perp_dot(normal);
            separations[index] + normal.dot(shift) + turning
        };
        let is_slow = a.travel.distance_squared(b.travel) <= FAST_TRAVEL * FAST_TRAVEL;
        ((moved < MANIFOLD_REUSE_DISTANCE) & is_slow)
            .then(|| ContactManifold { separations: [separation(0), separation(1)], ..self.manifold })
    }
}

#[inline]
fn between_centers(a: &ContactSide, b: &ContactSide) -> Vec2 {
    (b.position - a.position) + (a.arm - b.arm)
}
