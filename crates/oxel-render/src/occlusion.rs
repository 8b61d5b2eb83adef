//! Occlusion culling: skips the parts of turned and stretched sprites that others of them hide.
//!
//! Finding a texel costs several times as much as blending it. So where many such sprites overlap, a first pass goes
//! through them front to back and records which pixels are already opaque.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::band::Band;
use crate::blend::{LANES, Pixels};
use crate::pixel_rect::PixelRect;

/// Culling is worth its extra pass once the bounds of the occluding sprites cover a band this many times.
pub(crate) const MIN_OVERDRAW: usize = 16;

/// What is done with the turned and stretched sprites of a band.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Pass {
    /// They are drawn whole.
    #[default]
    DrawAll,
    /// Nothing is drawn. The sprites are visited front to back, to find their hidden parts.
    FindHidden,
    /// The parts that the first pass found visible are drawn.
    DrawVisible,
}

#[derive(Default)]
pub(crate) struct Occlusion {
    pub pass: Pass,
    /// A bit for each pixel of a band, set where a sprite in front is opaque.
    opaque: Vec<u64>,
    /// The visible columns of each row of each sprite, front sprite first.
    rows: Vec<Range<i32>>,
}

impl Occlusion {
    pub fn reset(&mut self, pixels: usize) {
        self.opaque.clear();
        self.opaque.resize(pixels / 64 + 2, 0);
        self.rows.clear();
    }

    /// Which of a sprite's `columns` to fetch, on the row that starts at pixel `row` of the band.
    /// `rows_to_go` counts this row and the rest of the sprite.
    #[inline(always)]
    pub fn visible(&mut self, row: usize, columns: Range<i32>, rows_to_go: usize) -> Range<i32> {
        match self.pass {
            Pass::DrawAll => columns,
            Pass::FindHidden => self.trim(row, columns),
            Pass::DrawVisible => self.rows[self.rows.len() - rows_to_go].clone(),
        }
    }

    /// Whether a sprite is known to be hidden altogether. It then needs only [`end_sprite`](Self::end_sprite).
    #[inline(always)]
    pub fn skips(&mut self, band: &Band<'_>, area: PixelRect) -> bool {
        let (width, height) = ((area.max.x - area.min.x) as usize, (area.max.y - area.min.y) as usize);
        match self.pass {
            Pass::DrawAll => false,
            Pass::FindHidden => {
                let is_hidden = |start: usize| {
                    (0..width)
                        .step_by(64)
                        .all(|done| self.bits_from(start + done).trailing_ones() as usize >= (width - done).min(64))
                };
                let is_all_hidden = (area.min.y..area.max.y).all(|y| is_hidden(band.index_of(area.min.x, y)));
                self.rows.resize(self.rows.len() + if is_all_hidden { height } else { 0 }, 0..0);
                is_all_hidden
            }
            Pass::DrawVisible => self.rows[self.rows.len() - height..].iter().all(Range::is_empty),
        }
    }

    /// Moves on from a sprite of so many rows.
    #[inline(always)]
    pub fn end_sprite(&mut self, rows: usize) {
        if self.pass == Pass::DrawVisible {
            self.rows.truncate(self.rows.len() - rows);
        }
    }

    #[inline(always)]
    fn trim(&mut self, row: usize, mut columns: Range<i32>) -> Range<i32> {
        while !columns.is_empty() {
            let hidden = self.bits_from(row + columns.start as usize).trailing_ones();
            columns.start += hidden as i32;
            if hidden < 64 {
                break;
            }
        }
        if (1..=64).contains(&columns.len()) {
            let hidden = (self.bits_from(row + columns.start as usize) << (64 - columns.len())).leading_ones();
            columns.end -= hidden as i32;
        }
        self.rows.push(columns.clone());
        columns
    }

    /// Notes which of `count` pixels are opaque, from pixel `start` of the band on.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, simd: S, start: usize, pixels: &[u32], count: usize) {
        for (done, vector) in (0..count).step_by(LANES).zip(pixels.as_chunks::<LANES>().0) {
            let opaque = Pixels::load_array_ref(simd, vector).simd_ge(0xff00_0000).to_bitmask();
            let (pixel, in_span) = (start + done, (1 << (count - done).min(LANES)) - 1);
            let bits = u128::from(opaque & in_span) << (pixel % 64);
            self.opaque[pixel / 64] |= bits as u64;
            self.opaque[pixel / 64 + 1] |= (bits >> 64) as u64;
        }
    }

    #[inline(always)]
    fn bits_from(&self, pixel: usize) -> u64 {
        let both = u128::from(self.opaque[pixel / 64]) | u128::from(self.opaque[pixel / 64 + 1]) << 64;
        (both >> (pixel % 64)) as u64
    }
}
