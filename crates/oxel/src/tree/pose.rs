//! A node's place in its parent.

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::direction_at_degrees;

/// A node's place in its parent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    /// In degrees, clockwise.
    pub rotation: f32,
    pub scale: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE }
    }
}

impl Pose {
    #[inline]
    pub fn under(self, parent: Affine2) -> Affine2 {
        let translation = parent.transform_point2(self.position);
        if self.rotation == 0.0 && self.scale == Vec2::ONE {
            return Affine2 { matrix2: parent.matrix2, translation };
        }
        let turn = direction_at_degrees(self.rotation);
        Affine2 {
            matrix2: parent.matrix2 * Mat2::from_cols(turn * self.scale.x, turn.perp() * self.scale.y),
            translation,
        }
    }

    /// Turns the short way round, and flips at once instead of shrinking through zero.
    pub fn toward(self, to: Self, progress: f32) -> Self {
        let flips = (self.scale * to.scale).min_element() < 0.0;
        let turn = within_half_turn(to.rotation - self.rotation);
        Self {
            position: to.position - (to.position - self.position) * (1.0 - progress),
            rotation: to.rotation - turn * (1.0 - progress),
            scale: if flips { to.scale } else { to.scale - (to.scale - self.scale) * (1.0 - progress) },
        }
    }
}

#[inline]
pub(crate) fn within_half_turn(degrees: f32) -> f32 {
    if degrees.abs() > 180.0 { libm::remainderf(degrees, 360.0) } else { degrees }
}

/// A moment between the last two steps.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub frame: u32,
    /// 0 is the step before the last, 1 the last.
    pub progress: f32,
}

/// How a node takes part in the chain of transforms.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Basis {
    /// It adds its pose to its parent's.
    #[default]
    Parent,
    /// It starts anew from the screen.
    Screen,
    /// It only looks at its children, so its own pose does not reach them.
    Camera,
    /// Like `Parent`, and it is drawn as if the camera moved less or more.
    Parallax,
    /// Like `Parent`, and the world is drawn in it again: a `<viewport>`.
    Viewport,
}
