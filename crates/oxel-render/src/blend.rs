//! Source-over blending, a vector of pixels at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

/// Pixels in a vector.
pub(crate) const LANES: usize = 16;

pub(crate) type Pixels<S> = u32x16<S>;

#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> Pixels<S> {
    Pixels::from_slice(simd, &std::array::from_fn::<u32, LANES, _>(|lane| lane as u32))
}

/// Multiplies red and blue by the two halves of `red_blue`, and green and alpha by those of
/// `green_alpha`, where 255 is one. The result is exactly rounded.
#[inline(always)]
pub(crate) fn scale<S: Simd>(pixels: Pixels<S>, red_blue: Pixels<S>, green_alpha: Pixels<S>) -> Pixels<S> {
    let channels: u16x32<S> = pixels.bitcast();
    let even = (channels & 0xff) * red_blue.bitcast::<u16x32<S>>() + 128;
    let odd = (channels >> 8) * green_alpha.bitcast::<u16x32<S>>() + 128;
    (((even + (even >> 8)) >> 8) | ((odd + (odd >> 8)) & 0xff00)).bitcast()
}

#[inline(always)]
fn over<S: Simd>(source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    let clear = !source >> 24;
    let clear = clear | (clear << 16);
    source + scale(under, clear, clear)
}

/// Blends the first `count` pixels of `source`, or all if it has fewer, over the start of `target`.
#[inline(always)]
pub(crate) fn blend<S: Simd>(simd: S, target: &mut [u32], mut source: Pixels<S>, count: usize) {
    if count < LANES {
        source = lane_numbers(simd).simd_lt(count as u32).select(source, Pixels::splat(simd, 0));
    }
    if let Some(target) = target.first_chunk_mut::<LANES>() {
        // Past `count` the source is clear, so what lies there is written back unchanged.
        over(source, Pixels::from_slice(simd, target)).store_slice(target);
    } else {
        let mut padded = [0; LANES];
        padded[..target.len()].copy_from_slice(target);
        over(source, Pixels::from_slice(simd, &padded)).store_slice(&mut padded);
        target.copy_from_slice(&padded[..target.len()]);
    }
}
