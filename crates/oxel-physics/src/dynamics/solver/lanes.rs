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
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct StoredLanes([f32; WIDTH]);

impl StoredLanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn new<S: Simd>(lanes: Lanes<S>) -> Self {
        Self(lanes.to_array())
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes::load_array_ref(simd, &self.0)
    }
}

/// The built-in one treats the two zeros differently from one processor to the next. Only on x86 is it this very choice.
#[inline(always)]
pub(super) fn max<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    if has_avx2(a.simd) { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

#[inline(always)]
pub(super) fn min<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    if has_avx2(a.simd) { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn has_avx2<S: Simd>(simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// One over each number, or zero where that is not positive.
#[inline(always)]
pub(super) fn recip_or_zero<S: Simd>(numbers: Lanes<S>) -> Lanes<S> {
    numbers.simd_gt(0.0).select(Lanes::splat(numbers.simd, 1.0) / numbers, Lanes::splat(numbers.simd, 0.0))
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
        rows[lane] = low.to_array();
        rows[lane + 4] = high.to_array();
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
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn zip_halves<S: Simd>(simd: S, a: Lanes<S>, b: Lanes<S>) -> [Lanes<S>; 2] {
    // This has one instruction for it, which the compiler does not find by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(_avx2: Avx2, a: __m256, b: __m256) -> [__m256; 2] {
                [_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)]
            }
        );
        let [low, high] = unpack(avx2, a.into(), b.into());
        return [low.simd_into(simd), high.simd_into(simd)];
    }
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    [a_low.zip_low(b_low).combine(a_high.zip_low(b_high)), a_low.zip_high(b_low).combine(a_high.zip_high(b_high))]
}
