//! Rectangles of whole pixels, and snapping to them.

use glam::{Affine2, DVec2, IVec2, Vec2};

/// Whole pixels from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PixelRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl PixelRect {
    /// The union of this with any other is that one.
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    /// Between two corners that are whole numbers.
    #[inline]
    pub fn between(min: DVec2, max: DVec2) -> Self {
        Self { min: min.as_ivec2(), max: max.as_ivec2() }
    }

    /// All pixels that a rectangle from the origin to `size` may touch.
    pub fn around(transform: Affine2, size: Vec2) -> Self {
        let (center, reach) = (transform.transform_point2(0.5 * size), transform.matrix2.abs() * (0.5 * size.abs()));
        Self { min: (center - reach - 1.0).as_ivec2(), max: (center + reach + 2.0).as_ivec2() }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.max.x - self.min.x) as usize
    }
}

#[inline]
pub(crate) fn is_upright(transform: Affine2) -> bool {
    transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0
}

/// The corners of an upright rectangle, on the nearest whole pixels.
#[inline]
pub(crate) fn snapped(transform: Affine2, size: Vec2) -> (DVec2, DVec2) {
    // Halves round one way on both sides of zero, and the nudge keeps rounding errors from
    // deciding an exact half, so neighbours that share an edge agree on it.
    let snap = |point: DVec2| (point + 0.501).map(floor);
    let start = transform.translation.as_dvec2();
    let extent = DVec2::new(transform.matrix2.x_axis.x.into(), transform.matrix2.y_axis.y.into()) * size.as_dvec2();
    let (start, end) = (snap(start), snap(start + extent));
    (start.min(end), start.max(end))
}

/// `f64::floor` is a function call on plain x86-64. This one is exact up to 2⁵¹, far beyond any frame.
#[inline(always)]
pub(crate) fn floor(value: f64) -> f64 {
    // A sum this large has no room for a fraction.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let nearest = (value + ROUNDER) - ROUNDER;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}
