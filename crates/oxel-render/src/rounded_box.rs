//! Circles, capsules and rectangles at any angle, whose coverage of a pixel follows from its distance to their edge.
//!
//! For a small shape that is many times quicker than scanning a path.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Affine2, Mat2, Vec2};

use crate::blend::{Pixels, amounts};
use crate::pixel_rect::PixelRect;
use crate::spans::{centers, clamped};

/// How far axes may be from square, or from equal in length, as a share of their lengths.
const SKEW_TOLERANCE: f32 = 1e-3;

/// In pixels of the frame.
#[derive(Clone, Copy)]
pub(crate) struct RoundedBox {
    center: Vec2,
    /// The unit vector along its width.
    axis: Vec2,
    half_size: Vec2,
    radius: f32,
    /// If above 0, it is only a line along its edge, which reaches so far to either side.
    half_stroke: f32,
}

impl RoundedBox {
    /// A box from the origin to `size`. `None` if the transform makes another shape of it.
    #[inline]
    pub fn new(transform: Affine2, size: Vec2, radius: f32) -> Option<Self> {
        let (across, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let stretch = Vec2::new(across.length(), down.length());
        let is_square = across.dot(down).abs() < SKEW_TOLERANCE * stretch.element_product();
        let is_even = (stretch.x - stretch.y).abs() < SKEW_TOLERANCE * stretch.x;
        let (center, half_size) = (transform.transform_point2(0.5 * size), 0.5 * size.abs() * stretch);
        let radius = (radius * stretch.x).min(half_size.min_element());
        (is_square && (is_even || radius == 0.0) && (center + half_size).is_finite()).then(|| Self {
            center,
            axis: across / stretch.x,
            half_size,
            radius,
            half_stroke: 0.0,
        })
    }

    /// Only a line of some width along its edge.
    #[inline]
    pub fn stroked(self, width: f32) -> Self {
        Self { half_stroke: 0.5 * width, ..self }
    }

    /// How far it reaches from its centre along the frame's axes.
    #[inline]
    pub fn reach(&self) -> Vec2 {
        let (straight, round) = if self.radius > 0.0 {
            (self.half_size - self.radius, self.radius + self.half_stroke)
        } else {
            (self.half_size + self.half_stroke, 0.0)
        };
        self.axis.abs() * straight.x + self.axis.perp().abs() * straight.y + round
    }

    #[inline]
    pub fn area(&self) -> PixelRect {
        // A pixel whose centre is half a pixel outside is not covered at all. Casts cut towards zero, which is off frame.
        let reach = self.reach();
        PixelRect { min: (self.center - reach).as_ivec2(), max: (self.center + reach + 1.0).as_ivec2() }
    }

    /// What takes the frame to the box's own axes.
    #[inline(always)]
    pub fn to_own_axes(self) -> Affine2 {
        let matrix = Mat2::from_cols(self.axis, self.axis.perp()).transpose();
        Affine2::from_mat2_translation(matrix, -(matrix * self.center))
    }

    /// From 0 to 255, for the vector of pixels that starts at a column and a row.
    #[inline(always)]
    pub fn coverage<S: Simd>(&self, simd: S, to_own_axes: &Affine2, x: i32, y: i32) -> Pixels<S> {
        let [u, v] = centers(simd, to_own_axes, x, y);
        let (u, v) = (u.abs(), v.abs());
        let outer = self.coverage_when_grown(u, v, self.half_stroke);
        let ring =
            if self.half_stroke > 0.0 { outer - self.coverage_when_grown(u, v, -self.half_stroke) } else { outer };
        amounts(ring.max(0.0))
    }

    #[inline(always)]
    fn coverage_when_grown<S: Simd>(&self, u: f32x16<S>, v: f32x16<S>, margin: f32) -> f32x16<S> {
        let (half, radius) = ((self.half_size + margin).max(Vec2::ZERO), self.radius + margin);
        // What is thinner than a pixel covers no more than its own width.
        let straight = clamped(-u + (half.x + 0.5), (2.0 * half.x).min(1.0))
            * clamped(-v + (half.y + 0.5), (2.0 * half.y).min(1.0));
        if self.radius == 0.0 || radius <= 0.5 {
            return straight;
        }
        let (u, v) = ((u - (half.x - radius)).max(0.0), (v - (half.y - radius)).max(0.0));
        straight.min(clamped(-(u * u + v * v).sqrt() + (radius + 0.5), 1.0))
    }
}
