//! Reads an image at places between its texels.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::{BVec2, Vec2};

use crate::Bitmap;
use crate::blend::{Pixels, amounts, gather, mixed};
use crate::pixel_rect::PixelRect;

/// It never reads outside its part of the image.
pub(crate) struct Sampler<'a> {
    texels: &'a [u32],
    stride: i32,
    lowest: Vec2,
    highest: Vec2,
    /// With this, places count from the corner of that part, which is repeated along these axes.
    pub wraps: Option<BVec2>,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub fn new(bitmap: &'a Bitmap, part: PixelRect) -> Self {
        let (lowest, highest) = (part.min.as_vec2(), (part.max - 1).as_vec2());
        Self { texels: &bitmap.pixels, stride: bitmap.size().x as i32, lowest, highest, wraps: None }
    }

    /// The indices of the texels at some places, without wrapping.
    #[inline(always)]
    pub fn indices<S: Simd>(&self, u: f32x16<S>, v: f32x16<S>) -> Pixels<S> {
        let column: i32x16<S> = u.max(self.lowest.x).min(self.highest.x).to_int();
        let row: i32x16<S> = v.max(self.lowest.y).min(self.highest.y).to_int();
        (row * self.stride + column).bitcast()
    }

    #[inline(always)]
    pub fn nearest<S: Simd>(&self, mut u: f32x16<S>, mut v: f32x16<S>) -> Pixels<S> {
        if let Some(wraps) = self.wraps {
            u = if wraps.x { wrapped(u, self.lowest.x, self.highest.x) } else { u + self.lowest.x };
            v = if wraps.y { wrapped(v, self.lowest.y, self.highest.y) } else { v + self.lowest.y };
        }
        Pixels::load_array(u.simd, gather(self.texels, self.indices(u, v).to_array()))
    }

    #[inline(always)]
    pub fn bilinear<S: Simd>(&self, u: f32x16<S>, v: f32x16<S>) -> Pixels<S> {
        let (u, v) = (u - 0.5, v - 0.5);
        let (left, top) = (u.floor(), v.floor());
        let (across, down) = (amounts(u - left), amounts(v - top));
        let upper = mixed(self.nearest(left, top), self.nearest(left + 1.0, top), across);
        let lower = mixed(self.nearest(left, top + 1.0), self.nearest(left + 1.0, top + 1.0), across);
        mixed(upper, lower, down)
    }
}

#[inline(always)]
fn wrapped<S: Simd>(place: f32x16<S>, lowest: f32, highest: f32) -> f32x16<S> {
    let (place, period) = (place.floor(), highest - lowest + 1.0);
    place - ((place + 0.5) / period).floor() * period + lowest
}
