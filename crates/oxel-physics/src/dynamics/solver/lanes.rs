//! Eight numbers treated as one, and turning rows of four numbers into such columns and back.
//!
//! Only exactly rounded operations are used, so the result is the same on every processor.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

pub(super) const WIDTH: usize = 8;

pub(super) type Lanes<S> = f32x8<S>;

/// Four numbers about one body or contact.
pub(super) type Row = [f32; 4];

/// [`Lanes`] in memory, where the instruction set is not known.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Stored([f32; WIDTH]);

impl Stored {
    #[inline(always)]
    pub fn new<S: Simd>(lanes: Lanes<S>) -> Self {
        Self(lanes.to_array())
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes::load_array_ref(simd, &self.0)
    }
}

/// The built-in one treats the two zeros differently from one processor to the next.
#[inline(always)]
pub(super) fn max<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub(super) fn min<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.simd_lt(b).select(a, b)
}

/// Takes a row for each lane, and gives their first numbers, their second, and so on.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, row: impl Fn(usize) -> Row) -> [Lanes<S>; 4] {
    let mut halves = [Lanes::splat(simd, 0.0); 4];
    for (lane, both) in halves.iter_mut().enumerate() {
        *both = f32x4::load_array(simd, row(lane)).combine(f32x4::load_array(simd, row(lane + 4)));
    }
    transpose_halves(simd, halves)
}

/// Undoes [`columns`].
#[inline(always)]
pub(super) fn rows<S: Simd>(simd: S, columns: [Lanes<S>; 4]) -> [Row; WIDTH] {
    let mut rows = [[0.0; 4]; WIDTH];
    for (lane, both) in transpose_halves(simd, columns).into_iter().enumerate() {
        let (low, high) = both.split();
        (rows[lane], rows[lane + 4]) = (low.to_array(), high.to_array());
    }
    rows
}

/// Shuffles within a half are the cheap ones.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [Lanes<S>; 4]) -> [Lanes<S>; 4] {
    let ([ac_low, ac_high], [bd_low, bd_high]) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let ([first, second], [third, fourth]) = (zip_halves(simd, ac_low, bd_low), zip_halves(simd, ac_high, bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: Lanes<S>, b: Lanes<S>) -> [Lanes<S>; 2] {
    let (a, b) = (a.to_array(), b.to_array());
    [
        Lanes::load_array(simd, [a[0], b[0], a[1], b[1], a[4], b[4], a[5], b[5]]),
        Lanes::load_array(simd, [a[2], b[2], a[3], b[3], a[6], b[6], a[7], b[7]]),
    ]
}
