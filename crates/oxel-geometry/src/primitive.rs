//! The cheap exact tests, for upright rectangles and circles, which their bounds describe in full.

use crate::{Aabb, TOUCH_TOLERANCE};

/// What a form is, as far as the cheap tests care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    /// A rectangle that fills its bounds.
    Box,
    /// A circle of this radius in the middle of its bounds.
    Circle(f32),
    /// Anything else.
    Other,
}

impl Primitive {
    /// Whether two primitives overlap, given their bounds. `None` when it takes the general test.
    #[inline]
    pub fn overlap(self, bounds: Aabb, other: Self, other_bounds: Aabb) -> Option<bool> {
        if !bounds.grown(-TOUCH_TOLERANCE).overlaps(other_bounds) {
            return Some(false);
        }
        let within = |distance_squared: f32, radius: f32| distance_squared < (radius - TOUCH_TOLERANCE).powi(2);
        let circle_meets_box = |circle: Aabb, radius: f32, rectangle: Aabb| {
            let center = circle.center();
            within(center.distance_squared(center.clamp(rectangle.min, rectangle.max)), radius)
        };
        match (self, other) {
            (Self::Box, Self::Box) => Some(true),
            (Self::Circle(a), Self::Circle(b)) => {
                Some(within(bounds.center().distance_squared(other_bounds.center()), a + b))
            }
            (Self::Circle(radius), Self::Box) => Some(circle_meets_box(bounds, radius, other_bounds)),
            (Self::Box, Self::Circle(radius)) => Some(circle_meets_box(other_bounds, radius, bounds)),
            (Self::Other, _) | (_, Self::Other) => None,
        }
    }
}
