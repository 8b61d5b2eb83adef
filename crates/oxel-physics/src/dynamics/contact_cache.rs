//! What a solid pair keeps from one step to the next.

use glam::Vec2;
use smallvec::SmallVec;

use super::cached_manifold::CachedManifold;
use crate::ContactDetails;

/// What the last step computed for a solid pair.
#[derive(Default)]
pub(crate) struct ContactCache {
    /// Out of date unless the pair `has_cached_manifold`.
    pub manifold: CachedManifold,
    /// Out of date unless the pair `has_warm_start`.
    pub warm_starts: SmallVec<[WarmStart; 1]>,
    pub details: ContactDetails,
}

/// Along the normal and the tangent, for each point of a contact.
pub(crate) type Impulses = [[f32; 2]; 2];

/// The impulses that one contact ended the last step with. The next step starts from them.
#[derive(Clone, Copy)]
pub(crate) struct WarmStart {
    pub parts: [u32; 2],
    pub normal: Vec2,
    pub impulses: Impulses,
    /// The gap after that step. If negative, it is how far the load compressed the contact's spring.
    pub gap: f32,
    pub count: u8,
}
