//! What a shape is filled and outlined with.

use fearless_simd::prelude::*;

use crate::band::Band;
use crate::blend::{BlendMode, Pixels, blend_span, faded};
use crate::color::premultiply;
use crate::pixel_rect::PixelRect;
use crate::spans::{Scratch, Spans};
use crate::{Color, Ramp};

/// A line along an outline, half inside it and half outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Before the transform.
    pub width: f32,
}

/// How a shape looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShapeStyle<'a> {
    /// The colour of its inside.
    pub fill: Option<Color>,
    /// Fills it in place of `fill`. It is given in the shape's own space.
    pub gradient: Option<&'a Ramp>,
    /// It covers the fill.
    pub stroke: Option<Stroke>,
    /// Of the fill and of the stroke, each by itself.
    pub blend: BlendMode,
}

impl ShapeStyle<'_> {
    /// An inside of one colour.
    #[inline]
    pub fn filled(color: Color) -> Self {
        Self { fill: Some(color), ..Self::default() }
    }

    /// Only a line.
    pub fn stroked(color: Color, width: f32) -> Self {
        Self { stroke: Some(Stroke { color, width }), ..Self::default() }
    }
}

/// What one command paints with.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    /// With straight alpha.
    pub color: [u8; 4],
    /// Which of the draw list's, in place of the colour.
    pub gradient: Option<u32>,
    pub blend: BlendMode,
}

impl Brush {
    #[inline]
    pub fn solid(color: Color, blend: BlendMode) -> Self {
        Self { color: color.to_bytes(), gradient: None, blend }
    }

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.gradient.is_none() && self.blend == BlendMode::Normal
    }

    /// Paints all of an area.
    #[inline(always)]
    pub fn fill<S: Simd>(
        self,
        simd: S,
        band: &mut Band<'_>,
        area: PixelRect,
        gradients: &[Ramp],
        scratch: &mut Scratch,
    ) {
        if !self.is_plain() {
            return self.paint(
                simd,
                &mut Spans::new(band, scratch, None, None),
                area,
                gradients,
                #[inline(always)]
                |_, _| Pixels::splat(simd, 0xff),
            );
        }
        let color = premultiply(self.color);
        for y in area.min.y..area.max.y {
            let start = band.index_of(area.min.x, y);
            let target = &mut band.pixels[start..];
            if color >> 24 == 0xff {
                target[..area.width()].fill(color);
            } else {
                blend_span(
                    simd,
                    BlendMode::Normal,
                    target,
                    area.width(),
                    #[inline(always)]
                    |_| Pixels::splat(simd, color),
                );
            }
        }
    }

    /// Paints an area as far as `coverage` says, from 0 to 255, for the vector that starts at a column and a row.
    #[inline(never)]
    pub fn paint<S: Simd>(
        self,
        simd: S,
        spans: &mut Spans<'_, '_>,
        area: PixelRect,
        gradients: &[Ramp],
        coverage: impl Fn(i32, i32) -> Pixels<S>,
    ) {
        let (color, gradient) = (premultiply(self.color), self.gradient.map(|index| &gradients[index as usize]));
        spans.blend = self.blend;
        simd.vectorize(
            #[inline(always)]
            || {
                spans.draw_area(
                    simd,
                    area,
                    #[inline(always)]
                    |x, y| match gradient {
                        Some(gradient) => faded(gradient.pixels_at(simd, x, y), coverage(x, y)),
                        None => faded(Pixels::splat(simd, color), coverage(x, y)),
                    },
                );
            },
        );
    }
}
