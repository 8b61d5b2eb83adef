//! Values that can be blended.

use glam::Vec2;
use oxel_render::Color;

/// A value that a tween can run between: `f32`, [`Vec2`] or [`Color`].
pub trait Lerp: Copy + 'static {
    /// The value `t` of the way from this one to `to`. With some easings `t` goes outside 0 to 1.
    #[must_use]
    fn lerp(self, to: Self, t: f32) -> Self;
}

impl Lerp for f32 {
    fn lerp(self, to: Self, t: f32) -> Self {
        self * (1.0 - t) + to * t
    }
}

impl Lerp for Vec2 {
    fn lerp(self, to: Self, t: f32) -> Self {
        self * (1.0 - t) + to * t
    }
}

impl Lerp for Color {
    fn lerp(self, to: Self, t: f32) -> Self {
        Self::lerp(self, to, t)
    }
}
