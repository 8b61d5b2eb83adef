//! The cheap exact test, for upright rectangles and circles, which their bounds describe in full.

use glam::Vec2;

use crate::{Aabb, Hull, TOUCH_TOLERANCE};

/// What a form is, as far as the cheap test cares: the radius that rounds the corners of its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Primitive(f32);

impl Primitive {
    /// Neither an upright rectangle nor a circle.
    pub const OTHER: Self = Self(f32::NAN);

    #[inline]
    pub(crate) fn of(hull: &Hull) -> Self {
        let is_upright = |normal: &Vec2| normal.x == 0.0 || normal.y == 0.0;
        match hull.vertices.len() {
            1 => Self(hull.radius),
            4 if hull.normals.iter().all(is_upright) => Self(0.0),
            _ => Self::OTHER,
        }
    }

    /// Whether two primitives overlap, given their bounds. `None` when it takes the general test.
    ///
    /// It does not branch on what they are, which a processor could not predict.
    #[inline]
    pub fn overlap(self, bounds: Aabb, other: Self, other_bounds: Aabb) -> Option<bool> {
        let radius = self.0 + other.0;
        let gaps = (bounds.min - other_bounds.max).max(other_bounds.min - bounds.max);
        let do_bounds_overlap = gaps.max_element() < -TOUCH_TOLERANCE;
        if radius.is_nan() {
            return (!do_bounds_overlap).then_some(false);
        }
        let between_cores = (gaps + radius).max(Vec2::ZERO);
        let reach = radius - TOUCH_TOLERANCE;
        Some(do_bounds_overlap & (between_cores.length_squared() < reach * reach))
    }
}
