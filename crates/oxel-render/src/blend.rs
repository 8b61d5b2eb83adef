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
    (over_255(even) | (over_255(odd) << 8)).bitcast()
}

/// Divides by 255 what is no more than 255² + 128.
#[inline(always)]
fn over_255<S: Simd>(value: u16x32<S>) -> u16x32<S> {
    // One instruction does all three steps, and the compiler does not find it by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = value.simd.level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_mulhi_epu16, _mm512_set1_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn divide(_avx512: Avx512, value: __m512i) -> __m512i {
                _mm512_mulhi_epu16(value, _mm512_set1_epi16(257))
            }
        );
        return divide(avx512, value.into()).simd_into(value.simd);
    }
    (value + (value >> 8)) >> 8
}

#[inline(always)]
fn over<S: Simd>(source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    let clear = !source >> 24;
    let clear = clear | (clear << 16);
    source + scale(under, clear, clear)
}

/// Blends `count` pixels over the start of `target`. `source` gives each vector by its number.
#[inline(always)]
pub(crate) fn blend_span<S: Simd>(simd: S, target: &mut [u32], count: usize, source: impl Fn(usize) -> Pixels<S>) {
    let (whole, left) = (count / LANES * LANES, count % LANES);
    let (start, end) = target.split_at_mut(whole);
    for (index, target) in start.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        over(source(index), Pixels::load_array_ref(simd, target)).store_array(target);
    }
    if left == 0 {
        return;
    }
    // Past `count` the source is made clear, so what lies there is written back unchanged.
    let source = lane_numbers(simd).simd_lt(left as u32).select(source(count / LANES), Pixels::splat(simd, 0));
    match end.first_chunk_mut::<LANES>() {
        Some(target) => over(source, Pixels::load_array_ref(simd, target)).store_array(target),
        None => blend_one_by_one(end, source.to_array()),
    }
}

/// Blends `count` pixels of `source`, which must go on to a whole vector, over the start of `target`.
#[inline(always)]
pub(crate) fn blend_row<S: Simd>(simd: S, target: &mut [u32], source: &[u32], count: usize) {
    let vectors = &source.as_chunks::<LANES>().0[..count.div_ceil(LANES)];
    blend_span(
        simd,
        target,
        count,
        #[inline(always)]
        |index| Pixels::load_array_ref(simd, &vectors[index]),
    );
}

/// For the end of a band, where no whole vector fits.
#[cold]
fn blend_one_by_one(target: &mut [u32], source: [u32; LANES]) {
    for (under, source) in target.iter_mut().zip(source) {
        let kept = under.to_le_bytes().map(|channel| ((u32::from(channel) * (!source >> 24) + 127) / 255) as u8);
        *under = source.wrapping_add(u32::from_le_bytes(kept));
    }
}
