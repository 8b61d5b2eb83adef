//! Blending, a vector of pixels at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x64, u16x32, u32x16};

/// Pixels in a vector.
pub(crate) const LANES: usize = 16;

pub(crate) type Pixels<S> = u32x16<S>;

/// How what is drawn combines with what is there already. Markup also takes the names as CSS spells them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// It covers that, as far as it is opaque.
    #[default]
    Normal,
    /// Its light is added, as for a glow. Black changes nothing.
    Add,
    /// It darkens that, as for a shadow. White changes nothing.
    Multiply,
    /// It lightens that, more gently than `Add`.
    Screen,
    /// It multiplies where that is dark, and screens where that is light.
    Overlay,
    /// The darker of the two stays, in each channel.
    Darken,
    /// The lighter of the two stays, in each channel.
    Lighten,
    /// It brightens that by dividing. Black changes nothing.
    ColorDodge,
    /// It darkens that by dividing. White changes nothing.
    ColorBurn,
    /// It multiplies where it is dark itself, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The difference between the two. White inverts.
    Difference,
    /// Like `Difference`, with less contrast.
    Exclusion,
}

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
    (over_255(even) | ((odd + (odd >> 8)) & 0xff00)).bitcast()
}

/// Divides by 255 what is no more than 255² + 128.
#[inline(always)]
fn over_255<S: Simd>(value: u16x32<S>) -> u16x32<S> {
    // One instruction does all three steps, and the compiler does not find it by itself.
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m256i, __m512i, _mm256_mulhi_epu16, _mm512_mulhi_epu16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn high_product(_avx512: Avx512, a: __m512i, b: __m512i) -> __m512i {
                _mm512_mulhi_epu16(a, b)
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn half_high_product(_avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
                _mm256_mulhi_epu16(a, b)
            }
        );
        let (simd, factor) = (value.simd, u16x32::splat(value.simd, 257));
        if let Some(avx512) = simd.level().as_avx512() {
            return high_product(avx512, value.into(), factor.into()).simd_into(simd);
        }
        if let Some(avx2) = simd.level().as_avx2() {
            let ((low, high), (factor, _)) = (value.split(), factor.split());
            let low: fearless_simd::u16x16<S> = half_high_product(avx2, low.into(), factor.into()).simd_into(simd);
            return low.combine(half_high_product(avx2, high.into(), factor.into()));
        }
    }
    (value + (value >> 8)) >> 8
}

/// 255 less each pixel's alpha, in both of its halves, as [`scale`] takes a factor.
#[inline(always)]
fn transparency<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    // Shifts would do, but some processors run only one of those at a time.
    let alpha_bytes = u8x64::from_fn(pixels.simd, |byte| (byte as u8 % 16) | 3);
    !pixels.swizzle_dyn_within_blocks(alpha_bytes) & 0x00ff_00ff
}

/// Multiplies all four channels by a number from 0 to 255.
#[inline(always)]
pub(crate) fn faded<S: Simd>(pixels: Pixels<S>, amount: Pixels<S>) -> Pixels<S> {
    let amount = amount | (amount << 16);
    scale(pixels, amount, amount)
}

/// The pixels `amount` of the way, from 0 to 255, from one vector to another.
#[inline(always)]
pub(crate) fn mixed<S: Simd>(from: Pixels<S>, to: Pixels<S>, amount: Pixels<S>) -> Pixels<S> {
    sum(faded(from, amount ^ 0xff), faded(to, amount))
}

/// Shares from 0 to 1 as the amounts that [`faded`] takes.
#[inline(always)]
pub(crate) fn amounts<S: Simd>(shares: f32x16<S>) -> Pixels<S> {
    (shares * 255.0 + 0.5).to_int::<fearless_simd::i32x16<S>>().bitcast()
}

/// It stops at 255. Added light leaves alpha alone, so in a layer a colour can exceed its alpha.
#[inline(always)]
pub(crate) fn sum<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x64<S>>().saturating_add(b.bitcast::<u8x64<S>>()).bitcast()
}

#[inline(always)]
fn product<S: Simd>(pixels: Pixels<S>, factors: Pixels<S>) -> Pixels<S> {
    scale(pixels, factors & 0x00ff_00ff, (factors >> 8) & 0x00ff_00ff)
}

impl BlendMode {
    /// Each by the name that markup and Tiled have for it.
    #[doc(hidden)]
    pub const NAMES: [(&str, Self); 13] = [
        ("normal", Self::Normal),
        ("add", Self::Add),
        ("multiply", Self::Multiply),
        ("screen", Self::Screen),
        ("overlay", Self::Overlay),
        ("darken", Self::Darken),
        ("lighten", Self::Lighten),
        ("color-dodge", Self::ColorDodge),
        ("color-burn", Self::ColorBurn),
        ("hard-light", Self::HardLight),
        ("soft-light", Self::SoftLight),
        ("difference", Self::Difference),
        ("exclusion", Self::Exclusion),
    ];

    /// A clear source changes nothing, and what is opaque stays so. Elsewhere alpha becomes how much the result hides,
    /// so that a layer does to its backdrop nearly what its contents would have done.
    #[inline(always)]
    pub(crate) fn blend<S: Simd>(self, source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
        match self {
            Self::Normal => sum(source, scale(under, transparency(source), transparency(source))),
            Self::Add => sum(source & 0x00ff_ffff, under),
            Self::Multiply => {
                let clear = !source >> 24;
                let kept = sum(source & 0x00ff_ffff, clear | (clear << 8) | (clear << 16));
                let green = (kept >> 8) & 0xff;
                sum((green ^ 0xff) << 24, product(under, kept | (green << 24)))
            }
            Self::Screen => {
                let least = (source & 0xff).min((source >> 8) & 0xff).min((source >> 16) & 0xff);
                let source = (source & 0x00ff_ffff) | (least << 24);
                sum(source, product(under, !source))
            }
            _ => Pixels::load_array(source.simd, self.blend_each(source.to_array(), under.to_array())),
        }
    }

    /// The rarer modes go pixel by pixel.
    #[inline(never)]
    fn blend_each(self, source: [u32; LANES], mut under: [u32; LANES]) -> [u32; LANES] {
        for (source, result) in source.into_iter().zip(&mut under).filter(|&(source, _)| source >> 24 != 0) {
            let (above, below) = (source.to_le_bytes(), result.to_le_bytes());
            let [cover, backing] = [above[3], below[3]].map(f32::from);
            let mut bytes = [0; 4];
            for (channel, byte) in bytes.iter_mut().enumerate() {
                let [own, other] = [above[channel], below[channel]].map(f32::from);
                let both =
                    if channel == 3 { 1.0 } else { self.mix((own / cover).min(1.0), (other / backing).min(1.0)) };
                *byte =
                    ((own * (255.0 - backing) + other * (255.0 - cover) + cover * backing * both) / 255.0 + 0.5) as u8;
            }
            *result = u32::from_le_bytes(bytes);
        }
        under
    }

    /// What one channel becomes where both are opaque, as CSS defines it.
    #[doc(hidden)]
    pub fn mix(self, above: f32, below: f32) -> f32 {
        let hard_light = |light: f32, lit: f32| {
            if light <= 0.5 { 2.0 * light * lit } else { 1.0 - 2.0 * (1.0 - light) * (1.0 - lit) }
        };
        match self {
            Self::Normal => above,
            Self::Add => (above + below).min(1.0),
            Self::Multiply => above * below,
            Self::Screen => above + below - above * below,
            Self::Overlay => hard_light(below, above),
            Self::HardLight => hard_light(above, below),
            Self::Darken => above.min(below),
            Self::Lighten => above.max(below),
            Self::ColorDodge => (below / (1.0 - above).max(1e-6)).min(1.0),
            Self::ColorBurn => 1.0 - ((1.0 - below) / above.max(1e-6)).min(1.0),
            Self::SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
            Self::SoftLight => {
                let lifted = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
                below + (2.0 * above - 1.0) * (lifted - below)
            }
            Self::Difference => (above - below).abs(),
            Self::Exclusion => above + below - 2.0 * above * below,
        }
    }
}

/// Blends `count` pixels into the start of `target`. `source` gives each vector by its number.
#[inline(always)]
pub(crate) fn blend_span<S: Simd>(
    simd: S,
    mode: BlendMode,
    target: &mut [u32],
    count: usize,
    source: impl Fn(usize) -> Pixels<S>,
) {
    let (whole, left) = (count / LANES * LANES, count % LANES);
    let (start, end) = target.split_at_mut(whole);
    for (index, target) in start.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        mode.blend(source(index), Pixels::load_array_ref(simd, target)).store_array(target);
    }
    if left == 0 {
        return;
    }
    // Past `count` the source is made clear, so what lies there is written back unchanged.
    let source = lane_numbers(simd).simd_lt(left as u32).select(source(count / LANES), Pixels::splat(simd, 0));
    match end.first_chunk_mut::<LANES>() {
        Some(target) => mode.blend(source, Pixels::load_array_ref(simd, target)).store_array(target),
        None => blend_at_end(simd, mode, end, source.to_array()),
    }
}

/// Blends `count` pixels of `source`, which must go on to a whole vector, into the start of `target`.
#[inline(always)]
pub(crate) fn blend_row<S: Simd>(simd: S, mode: BlendMode, target: &mut [u32], source: &[u32], count: usize) {
    let vectors = &source.as_chunks::<LANES>().0[..count.div_ceil(LANES)];
    blend_span(
        simd,
        mode,
        target,
        count,
        #[inline(always)]
        |index| Pixels::load_array_ref(simd, &vectors[index]),
    );
}

/// For the end of a band, where no whole vector fits.
#[cold]
fn blend_at_end<S: Simd>(simd: S, mode: BlendMode, target: &mut [u32], source: [u32; LANES]) {
    let mut padded = [0; LANES];
    padded[..target.len()].copy_from_slice(target);
    simd.vectorize(
        #[inline(always)]
        || mode.blend(Pixels::load_array(simd, source), Pixels::load_array(simd, padded)).store_array(&mut padded),
    );
    target.copy_from_slice(&padded[..target.len()]);
}

/// Looks up each index. One that is out of range gives the default.
#[inline(always)]
pub(crate) fn gather<T: Copy + Default>(table: &[T], indices: [u32; LANES]) -> [T; LANES] {
    let mut found = [T::default(); LANES];
    for (value, index) in found.iter_mut().zip(indices) {
        *value = table.get(index as usize).copied().unwrap_or_default();
    }
    found
}
