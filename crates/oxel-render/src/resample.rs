//! Finds the nearest texel for each pixel of an image that is turned or stretched.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::{DVec2, Vec2};

use crate::blend::{LANES, Pixels, lane_numbers};
use crate::draw_list::Area;
use crate::spans::{BATCH_PIXELS, Spans};

/// How many pixels an image reaches past its edges, so that rounding errors leave no holes between turned tiles.
pub(crate) const OVERLAP: f64 = 1.0 / 512.0;

/// A pixel takes the texel at `start + step_x · x + step_y · y`, if that is one of `texels`.
pub(crate) struct Resampling {
    pub start: DVec2,
    pub step_x: Vec2,
    pub step_y: Vec2,
    pub texels: Area,
}

/// The columns at which each row enters and leaves the image, by its two pairs of opposite edges.
struct Edges {
    enters: DVec2,
    leaves: DVec2,
    per_row: DVec2,
}

impl Resampling {
    /// Queues the part of the image in `area`. A row of the image is `stride` texels long.
    #[inline(always)]
    pub fn queue<S: Simd>(&self, simd: S, area: Area, stride: i32, spans: &mut Spans<'_, '_>) {
        let lanes: f32x16<S> = lane_numbers(simd).to_float();
        let (lowest, highest, edges) = (self.texels.min.as_vec2(), (self.texels.max - 1).as_vec2(), self.edges());
        for y in area.min.y..area.max.y {
            let (mut left, right) = edges.span(y, area);
            let row = self.start + self.step_y.as_dvec2() * f64::from(y);
            while left < right {
                let count = ((right - left) as usize).min(BATCH_PIXELS);
                let (first, mut x) = ((row + self.step_x.as_dvec2() * f64::from(left)).as_vec2(), lanes);
                for indices in spans.add(simd, left, y, count).as_chunks_mut::<LANES>().0 {
                    let u: i32x16<S> = (x * self.step_x.x + first.x).max(lowest.x).min(highest.x).to_int();
                    let v: i32x16<S> = (x * self.step_x.y + first.y).max(lowest.y).min(highest.y).to_int();
                    (v * stride + u).bitcast::<Pixels<S>>().store_array(indices);
                    x += LANES as f32;
                }
                left += count as i32;
            }
        }
    }

    #[inline(always)]
    fn edges(&self) -> Edges {
        let overlap = self.step_x.abs().max(self.step_y.abs()).as_dvec2() * OVERLAP;
        // Edges that lie along the rows are taken to slope a hair, which puts their crossings far to one side.
        let columns_per_texel = self.step_x.as_dvec2().recip().clamp(DVec2::splat(-1e60), DVec2::splat(1e60));
        let a = (self.texels.min.as_dvec2() - overlap - self.start) * columns_per_texel;
        let b = (self.texels.max.as_dvec2() + overlap - self.start) * columns_per_texel;
        Edges { enters: a.min(b), leaves: a.max(b), per_row: -self.step_y.as_dvec2() * columns_per_texel }
    }
}

impl Edges {
    /// The columns of `area` whose centres fall in the image, on one row.
    #[inline(always)]
    fn span(&self, y: i32, area: Area) -> (i32, i32) {
        let shift = self.per_row * f64::from(y);
        let ends = DVec2::new((self.enters + shift).max_element(), (self.leaves + shift).min_element());
        let ends = ends.clamp(DVec2::splat(area.min.x.into()), DVec2::splat(area.max.x.into()));
        // The low bits of this sum are the whole number, without the checks of a cast.
        let whole = |column: f64| (column.ceil() + (3u64 << 51) as f64).to_bits() as i32;
        (whole(ends.x), whole(ends.y))
    }
}
