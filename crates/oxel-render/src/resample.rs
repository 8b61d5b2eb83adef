//! Finds where each pixel falls in an image that is turned or stretched.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8};
use glam::{DVec2, Vec2};

use crate::blend::{LANES, Pixels, lane_numbers};
use crate::pixel_rect::PixelRect;
use crate::spans::{BATCH_PIXELS, Spans};

/// How many pixels an image reaches past its edges, so that rounding errors leave no holes between turned tiles.
pub(crate) const OVERLAP: f64 = 1.0 / 512.0;

/// A pixel takes the texel at `start + step_x · x + step_y · y`, if that is one of `texels`.
pub(crate) struct Resampling {
    pub start: DVec2,
    pub step_x: Vec2,
    pub step_y: Vec2,
    pub texels: PixelRect,
}

/// The columns at which each row enters and leaves the image, by its two pairs of opposite edges.
struct Edges {
    enters: DVec2,
    leaves: DVec2,
    per_row: DVec2,
}

/// So many rows are worked out side by side.
const ROWS: usize = 8;

/// For each row, its first column, the one after its last, and where the first falls in the image.
#[derive(Default)]
struct Rows {
    lefts: [i32; ROWS],
    rights: [i32; ROWS],
    first_us: [f32; ROWS],
    first_vs: [f32; ROWS],
}

impl Resampling {
    /// Queues the part of the image in `area`, as what `sample` gives for each vector of places in the image.
    #[inline(always)]
    pub fn queue<S: Simd>(
        &self,
        simd: S,
        area: PixelRect,
        spans: &mut Spans<'_, '_>,
        sample: impl Fn(f32x16<S>, f32x16<S>) -> Pixels<S>,
    ) {
        let lanes: f32x16<S> = lane_numbers(simd).to_float();
        let edges = self.edges();
        for top in (area.min.y..area.max.y).step_by(ROWS) {
            let rows = self.rows(simd, &edges, top, area);
            for (index, y) in (0..ROWS).zip(top..area.max.y) {
                let (whole, first) =
                    (rows.lefts[index]..rows.rights[index], Vec2::new(rows.first_us[index], rows.first_vs[index]));
                let Range { start: mut left, end: right } = spans.visible(y, whole.clone(), (area.max.y - y) as usize);
                while left < right {
                    let count = ((right - left) as usize).min(BATCH_PIXELS);
                    let mut x = lanes + (left - whole.start) as f32;
                    for vector in spans.add(simd, left, y, count).as_chunks_mut::<LANES>().0 {
                        sample(x * self.step_x.x + first.x, x * self.step_x.y + first.y).store_array(vector);
                        x += LANES as f32;
                    }
                    left += count as i32;
                }
            }
        }
    }

    /// The columns of `area` whose centres fall in the image, on some rows from `top` down.
    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, edges: &Edges, top: i32, area: PixelRect) -> Rows {
        let y = f64x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + f64::from(top);
        let (first, last) = (f64::from(area.min.x), f64::from(area.max.x));
        let (shift_u, shift_v) = (y * edges.per_row.x, y * edges.per_row.y);
        let lefts = (shift_u + edges.enters.x).max(shift_v + edges.enters.y).max(first).min(last).ceil();
        let rights = (shift_u + edges.leaves.x).min(shift_v + edges.leaves.y).max(first).min(last).ceil();
        let us = y * f64::from(self.step_y.x) + self.start.x + lefts * f64::from(self.step_x.x);
        let vs = y * f64::from(self.step_y.y) + self.start.y + lefts * f64::from(self.step_x.y);
        // The low bits of this sum are the whole number, without the checks of a cast.
        const WHOLE: f64 = (3u64 << 51) as f64;
        let [lefts, rights, us, vs] =
            [(lefts + WHOLE).to_array(), (rights + WHOLE).to_array(), us.to_array(), vs.to_array()];
        let mut rows = Rows::default();
        for index in 0..ROWS {
            rows.lefts[index] = lefts[index].to_bits() as i32;
            rows.rights[index] = rights[index].to_bits() as i32;
            rows.first_us[index] = us[index] as f32;
            rows.first_vs[index] = vs[index] as f32;
        }
        rows
    }

    #[inline(always)]
    fn edges(&self) -> Edges {
        let overlap = self.step_x.abs().max(self.step_y.abs()).as_dvec2() * OVERLAP;
        // An edge that is parallel to the rows is given a tiny slope, which puts its crossings far to one side.
        let columns_per_texel = self.step_x.as_dvec2().recip().clamp(DVec2::splat(-1e60), DVec2::splat(1e60));
        let a = (self.texels.min.as_dvec2() - overlap - self.start) * columns_per_texel;
        let b = (self.texels.max.as_dvec2() + overlap - self.start) * columns_per_texel;
        Edges { enters: a.min(b), leaves: a.max(b), per_row: -self.step_y.as_dvec2() * columns_per_texel }
    }
}
