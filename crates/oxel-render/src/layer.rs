//! Draws some commands as one picture: faded, filtered or cut to a turned rectangle.
//!
//! What a layer covers is set aside when it begins, its contents are drawn in that place, and when it ends the two are
//! combined.

use fearless_simd::prelude::*;
use glam::{Affine2, Vec2};

use crate::Paint;
use crate::band::Band;
use crate::blend::{LANES, Pixels, amounts, faded, mixed};
use crate::pixel_rect::PixelRect;
use crate::spans::{Scratch, Spans, centers, clamped};

/// What is done to a part of a draw list as a whole.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The top-left and bottom-right corners of the rectangle outside which nothing shows.
    pub clip: Option<[Vec2; 2]>,
    /// From 0 to 1.
    pub opacity: f32,
    /// With one, the contents are drawn on nothing and painted. Without, they blend with what lies behind the layer.
    pub paint: Option<Paint>,
}

/// Combines a layer's contents with its backdrop.
pub(crate) struct LayerEnd {
    /// From 0 to 255.
    pub opacity: u32,
    pub mask: Option<Parallelogram>,
    pub paint: Option<Paint>,
}

/// A rectangle that is turned, and perhaps skewed.
#[derive(PartialEq)]
pub(crate) struct Parallelogram {
    /// From the frame to the distances, in pixels, from the two lines through its middle.
    to_distances: Affine2,
    half_size: Vec2,
}

impl Parallelogram {
    /// A rectangle from the origin to `size`. `None` if the transform flattens it.
    pub fn new(transform: Affine2, size: Vec2) -> Option<Self> {
        let inverse = (transform * Affine2::from_translation(0.5 * size)).inverse();
        let pixels = Vec2::new(inverse.matrix2.row(0).length(), inverse.matrix2.row(1).length()).recip();
        let to_distances = Affine2::from_scale(pixels) * inverse;
        to_distances.is_finite().then(|| Self { to_distances, half_size: 0.5 * size * pixels })
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, x: i32, y: i32) -> Pixels<S> {
        let ([u, v], half) = (centers(simd, &self.to_distances, x, y), self.half_size);
        let across = clamped(-u.abs() + (half.x + 0.5), (2.0 * half.x).min(1.0));
        amounts(across * clamped(-v.abs() + (half.y + 0.5), (2.0 * half.y).min(1.0)))
    }
}

/// What the open layers of a band cover, row by row, the innermost last.
#[derive(Default)]
pub(crate) struct Backdrops(Vec<u32>);

impl Backdrops {
    /// Sets an area aside. That of an isolated layer is then cleared.
    #[inline(never)]
    pub fn begin(&mut self, band: &mut Band<'_>, area: PixelRect, is_isolated: bool) {
        for row in band.rows_of(area) {
            self.0.extend_from_slice(row);
            self.0.resize(self.0.len().next_multiple_of(LANES), 0);
            if is_isolated {
                row.fill(0);
            }
        }
    }

    #[inline(never)]
    pub fn end<S: Simd>(
        &mut self,
        simd: S,
        band: &mut Band<'_>,
        area: PixelRect,
        end: &LayerEnd,
        scratch: &mut Scratch,
    ) {
        let (width, stride) = (area.width(), area.width().next_multiple_of(LANES));
        let start = self.0.len() - stride * (area.max.y - area.min.y) as usize;
        let saved = &mut self.0[start..];
        let strength = {
            #[inline(always)]
            |x, y| match &end.mask {
                Some(mask) => faded(mask.coverage(simd, x, y), Pixels::splat(simd, end.opacity)),
                None => Pixels::splat(simd, end.opacity),
            }
        };
        simd.vectorize(
            #[inline(always)]
            || {
                if end.paint.is_none() {
                    for ((y, row), backdrop) in (area.min.y..).zip(band.rows_of(area)).zip(saved.chunks_mut(stride)) {
                        let vectors = row.chunks_mut(LANES).zip(backdrop.as_chunks::<LANES>().0);
                        for (x, (pixels, backdrop)) in (area.min.x..).step_by(LANES).zip(vectors) {
                            mix_with_backdrop(simd, pixels, backdrop, strength(x, y));
                        }
                    }
                    return;
                }
                for (row, backdrop) in band.rows_of(area).zip(saved.chunks_mut(stride)) {
                    row.swap_with_slice(&mut backdrop[..width]);
                }
                Spans::new(band, scratch, None, end.paint.as_ref()).draw_area(
                    simd,
                    area,
                    #[inline(always)]
                    |x, y| {
                        let start = (y - area.min.y) as usize * stride + (x - area.min.x) as usize;
                        faded(Pixels::from_slice(simd, &saved[start..][..LANES]), strength(x, y))
                    },
                );
            },
        );
        self.0.truncate(start);
    }
}

#[inline(always)]
fn mix_with_backdrop<S: Simd>(simd: S, pixels: &mut [u32], backdrop: &[u32; LANES], strength: Pixels<S>) {
    let backdrop = Pixels::load_array_ref(simd, backdrop);
    if let Some(whole) = pixels.first_chunk_mut::<LANES>() {
        return mixed(backdrop, Pixels::load_array_ref(simd, whole), strength).store_array(whole);
    }
    let mut padded = [0; LANES];
    padded[..pixels.len()].copy_from_slice(pixels);
    let result = mixed(backdrop, Pixels::load_array(simd, padded), strength).to_array();
    pixels.copy_from_slice(&result[..pixels.len()]);
}
