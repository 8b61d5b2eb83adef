//! Colour filters, with the mathematics of CSS.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Mat3, Vec3};

use crate::Color;
use crate::blend::{Pixels, scale};
use crate::color::premultiply;

/// The filters of a sprite, applied in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filters {
    /// Multiplies every channel.
    pub brightness: f32,
    /// From 0, unchanged, to 1, grey.
    pub grayscale: f32,
    /// 0 is flat grey, 1 unchanged.
    pub contrast: f32,
    /// 0 is grey, 1 unchanged.
    pub saturate: f32,
    /// In degrees.
    pub hue_rotate: f32,
    /// From 0, unchanged, to 1, the negative.
    pub invert: f32,
    /// Multiplies alpha.
    pub opacity: f32,
    /// Multiplies the colour, as strongly as its own alpha says.
    pub modulate: Color,
}

impl Default for Filters {
    fn default() -> Self {
        Self {
            brightness: 1.0,
            grayscale: 0.0,
            contrast: 1.0,
            saturate: 1.0,
            hue_rotate: 0.0,
            invert: 0.0,
            opacity: 1.0,
            modulate: Color::WHITE,
        }
    }
}

/// One filter: each channel becomes a mix of all three plus `lift`, and is then clamped.
#[derive(Clone, Copy, Debug)]
struct Stage {
    mix: Mat3,
    lift: f32,
}

/// What happens to an image's pixels on their way to the frame.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    stages: [Option<Stage>; 6],
    /// A premultiplied pixel that multiplies each.
    factor: u32,
}

const UNCHANGED: u32 = u32::MAX;

impl Paint {
    /// Multiplies by a colour and its alpha.
    pub fn tinted(color: Color) -> Self {
        Self { stages: [None; 6], factor: premultiply(color.to_bytes()) }
    }

    /// `None` if the filters change nothing.
    pub fn filtered(filters: &Filters) -> Option<Self> {
        if *filters == Filters::default() {
            return None;
        }
        let gain = |gain: f32, lift: f32| Stage { mix: Mat3::IDENTITY * gain, lift };
        let grey = |weights: Vec3| Mat3::from_cols(weights, weights, weights).transpose();
        let saturation =
            |amount: f32, weights| Stage { mix: Mat3::IDENTITY * amount + grey(weights) * (1.0 - amount), lift: 0.0 };
        let (luminance, rounded_luminance) = (Vec3::new(0.2126, 0.7152, 0.0722), Vec3::new(0.213, 0.715, 0.072));
        let hue = |degrees: f32| {
            let turn = glam::Vec2::from_angle(degrees.to_radians());
            let quarter = Mat3::from_cols_array(&[-0.213, 0.143, -0.787, -0.715, 0.140, 0.715, 0.928, -0.283, 0.072]);
            Stage { mix: saturation(turn.x, rounded_luminance).mix + quarter * turn.y, lift: 0.0 }
        };
        // Past this every channel is clamped anyway, and products would overflow.
        let amount = |value: f32| value.clamp(0.0, 1e4);
        let share = |value: f32| value.clamp(0.0, 1.0);
        let Filters { brightness, grayscale, contrast, saturate, hue_rotate, invert, opacity, modulate } = *filters;
        let stages = [
            (brightness != 1.0).then(|| gain(amount(brightness), 0.0)),
            (grayscale != 0.0).then(|| saturation(1.0 - share(grayscale), luminance)),
            (contrast != 1.0).then(|| gain(amount(contrast), 0.5 - 0.5 * amount(contrast))),
            (saturate != 1.0).then(|| saturation(amount(saturate), rounded_luminance)),
            (hue_rotate != 0.0).then(|| hue(hue_rotate)),
            (invert != 0.0).then(|| gain(1.0 - 2.0 * share(invert), share(invert))),
        ];
        Some(Self { stages, ..Self::tinted(Color::WHITE.lerp(modulate, modulate.a).with_alpha(opacity)) })
    }

    pub(crate) fn keeps_opacity(&self) -> bool {
        self.factor >> 24 == 0xff
    }

    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, mut pixels: Pixels<S>) -> Pixels<S> {
        if self.stages.iter().any(Option::is_some) {
            pixels = self.apply_stages(simd, pixels);
        }
        if self.factor != UNCHANGED {
            let (even, odd) = (self.factor & 0x00ff_00ff, (self.factor >> 8) & 0x00ff_00ff);
            pixels = scale(pixels, Pixels::splat(simd, even), Pixels::splat(simd, odd));
        }
        pixels
    }

    /// The stages are linear, so they work on premultiplied channels with alpha in place of one.
    #[inline(always)]
    fn apply_stages<S: Simd>(&self, simd: S, pixels: Pixels<S>) -> Pixels<S> {
        let alpha: f32x16<S> = (pixels >> 24).to_float();
        let mut channels: [f32x16<S>; 3] =
            [(pixels & 0xff).to_float(), ((pixels >> 8) & 0xff).to_float(), ((pixels >> 16) & 0xff).to_float()];
        for stage in self.stages.iter().flatten() {
            let [r, g, b] = channels;
            for (index, channel) in channels.iter_mut().enumerate() {
                let row = stage.mix.row(index);
                *channel =
                    (r * row.x + g * row.y + b * row.z + alpha * stage.lift).max(f32x16::splat(simd, 0.0)).min(alpha);
            }
        }
        let mut result = pixels & 0xff00_0000;
        for (channel, shift) in channels.into_iter().zip([0, 8, 16]) {
            result |= (channel + 0.5).to_int::<Pixels<S>>() << shift;
        }
        result
    }
}
