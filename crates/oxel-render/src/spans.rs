//! Draws a sprite into a band a few rows at a time, in three passes: fetch, paint and blend.
//!
//! Separate passes do not wait for each other's stores, and each is compiled only once for each instruction set.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::Affine2;

use crate::Paint;
use crate::band::Band;
use crate::blend::{BlendMode, LANES, Pixels, blend_row, lane_numbers};
use crate::cover::Cover;
use crate::occlusion::{Occlusion, Pass};
use crate::pixel_rect::PixelRect;

/// So many pixels go through each pass together. They stay in the nearest cache.
pub(crate) const BATCH_PIXELS: usize = 1024;
const BATCH_SPANS: usize = 64;

/// The storage of [`Spans`], which the sprites of a band share.
pub(crate) struct Scratch {
    pixels: [u32; BATCH_PIXELS + 2 * LANES],
    /// For each span, where it goes in the band and how long it is.
    places: [(u32, u32); BATCH_SPANS],
    pub occlusion: Occlusion,
    pub cover: Cover,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { pixels: [0; _], places: [(0, 0); _], occlusion: Occlusion::default(), cover: Cover::default() }
    }
}

/// Stretches of rows on their way to a band.
pub(crate) struct Spans<'a, 'band> {
    band: &'a mut Band<'band>,
    scratch: &'a mut Scratch,
    /// If set, the values that are added are indices into these texels, not pixels.
    texels: Option<&'a [u32]>,
    paint: Option<&'a Paint>,
    pub blend: BlendMode,
    /// The current pass needs this sprite's pixels.
    pub is_wanted: bool,
    pixel_count: usize,
    span_count: usize,
}

impl<'a, 'band> Spans<'a, 'band> {
    pub fn new(
        band: &'a mut Band<'band>,
        scratch: &'a mut Scratch,
        texels: Option<&'a [u32]>,
        paint: Option<&'a Paint>,
    ) -> Self {
        let blend = paint.map_or(BlendMode::Normal, |paint| paint.blend);
        Self { band, scratch, texels, paint, blend, is_wanted: true, pixel_count: 0, span_count: 0 }
    }

    /// See [`Occlusion::visible`].
    #[inline(always)]
    pub fn visible(&mut self, y: i32, columns: Range<i32>, rows_to_go: usize) -> Range<i32> {
        let columns = self.scratch.occlusion.visible(self.band.index_of(0, y), columns, rows_to_go);
        if self.is_wanted { columns } else { 0..0 }
    }

    /// Returns a buffer for `count` pixels that start at (`x`, `y`) in the frame. `count` is at most [`BATCH_PIXELS`],
    /// and the buffer is rounded up to whole vectors.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, x: i32, y: i32, count: usize) -> &mut [u32] {
        if self.pixel_count + count > BATCH_PIXELS || self.span_count == BATCH_SPANS {
            self.flush(simd);
        }
        let start = self.pixel_count;
        self.scratch.places[self.span_count] = (self.band.index_of(x, y) as u32, count as u32);
        self.pixel_count = start + count;
        self.span_count += 1;
        &mut self.scratch.pixels[start..][..count.next_multiple_of(LANES)]
    }

    /// Draws all of an area. `source` gives the vector of pixels that starts at a column and a row.
    #[inline(always)]
    pub fn draw_area<S: Simd>(&mut self, simd: S, area: PixelRect, source: impl Fn(i32, i32) -> Pixels<S>) {
        for y in area.min.y..area.max.y {
            let mut x = area.min.x;
            while x < area.max.x {
                let count = ((area.max.x - x) as usize).min(BATCH_PIXELS);
                for vector in self.add(simd, x, y, count).as_chunks_mut::<LANES>().0 {
                    source(x, y).store_array(vector);
                    x += LANES as i32;
                }
            }
        }
        self.flush(simd);
    }

    /// Draws all that was added.
    #[inline(never)]
    pub fn flush<S: Simd>(&mut self, simd: S) {
        let Scratch { pixels, places, occlusion, .. } = self.scratch;
        let vectors =
            pixels[..std::mem::take(&mut self.pixel_count).next_multiple_of(LANES)].as_chunks_mut::<LANES>().0;
        if let Some(texels) = self.texels {
            fetch(vectors, texels);
        }
        if let Some(paint) = self.paint.filter(|paint| paint.changes_pixels()) {
            simd.vectorize(
                #[inline(always)]
                || {
                    for vector in vectors {
                        paint.apply(simd, Pixels::load_array_ref(simd, vector)).store_array(vector);
                    }
                },
            );
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let (band, mut done) = (&mut *self.band.pixels, 0);
                for &(start, count) in &places[..std::mem::take(&mut self.span_count)] {
                    let (start, source, count) = (start as usize, &pixels[done..], count as usize);
                    // Each arm is compiled for its own mode.
                    match self.blend {
                        _ if occlusion.pass == Pass::FindHidden => occlusion.mark(simd, start, source, count),
                        BlendMode::Normal => blend_row(simd, BlendMode::Normal, &mut band[start..], source, count),
                        BlendMode::Add => blend_row(simd, BlendMode::Add, &mut band[start..], source, count),
                        other => blend_row(simd, other, &mut band[start..], source, count),
                    }
                    done += count;
                }
            },
        );
    }
}

/// Where a transform takes the centres of the pixels of a vector that starts at a column and a row.
#[inline(always)]
pub(crate) fn centers<S: Simd>(simd: S, transform: &Affine2, x: i32, y: i32) -> [f32x16<S>; 2] {
    let lanes: f32x16<S> = lane_numbers(simd).to_float();
    let [xx, xy, yx, yy, tx, ty] = transform.to_cols_array();
    let (x, y) = (lanes + (x as f32 + 0.5), y as f32 + 0.5);
    [x * xx + (y * yx + tx), x * xy + (y * yy + ty)]
}

/// Each number, kept from 0 to `most`.
#[inline(always)]
pub(crate) fn clamped<S: Simd>(values: f32x16<S>, most: f32) -> f32x16<S> {
    values.max(0.0).min(most)
}

/// Replaces each index by its texel. The last few may be left over from another image.
fn fetch(vectors: &mut [[u32; LANES]], texels: &[u32]) {
    for vector in vectors {
        for index in vector {
            match texels.get(*index as usize) {
                Some(&texel) => *index = texel,
                None => std::hint::cold_path(),
            }
        }
    }
}
