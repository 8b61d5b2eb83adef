//! What the world reports about a contact.

use glam::Vec2;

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
