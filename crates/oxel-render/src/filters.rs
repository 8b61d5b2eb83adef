//! Colour filters, with the mathematics of CSS.

use std::sync::Arc;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Mat3, Vec3};

use crate::Color;
use crate::blend::{BlendMode, Pixels, scale};
use crate::color::premultiply;
use crate::pixel_rect::PixelRect;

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
    /// Replaces the colour, as strongly as its own alpha says.
    pub flash: Color,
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
            flash: Color::TRANSPARENT,
        }
    }
}

/// One filter: each channel becomes a mix of all three plus `lift`, and is then clamped.
#[derive(Clone, Copy, Debug)]
struct Stage {
    mix: Mat3,
    lift: Vec3,
}

/// What happens to an image's pixels on their way to the frame.
#[derive(Clone, Debug)]
pub struct Paint {
    stages: Option<Arc<[Stage]>>,
    /// A premultiplied pixel that multiplies each.
    factor: u32,
    pub(crate) blend: BlendMode,
    /// `None` leaves it to the draw list.
    pub(crate) is_smooth: Option<bool>,
    /// The part of the image that is repeated, if any is.
    pub(crate) tile: Option<PixelRect>,
}

const UNCHANGED: u32 = u32::MAX;

impl Default for Paint {
    #[inline]
    fn default() -> Self {
        Self { stages: None, factor: UNCHANGED, blend: BlendMode::Normal, is_smooth: None, tile: None }
    }
}

impl Paint {
    /// Multiplies by a colour and its alpha.
    #[inline]
    pub fn tinted(color: Color) -> Self {
        Self { factor: premultiply(color.to_bytes()), ..Self::default() }
    }

    /// The same in another blend mode.
    #[inline]
    #[must_use]
    pub fn blended(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }

    /// The same with smooth sampling on or off, or as the draw list has it.
    #[inline]
    #[must_use]
    pub fn smooth(self, is_smooth: Option<bool>) -> Self {
        Self { is_smooth, ..self }
    }

    /// `None` if it is the same as no paint at all.
    pub fn unless_plain(self) -> Option<Self> {
        (self.changes_pixels() || self.blend != BlendMode::Normal || self.is_smooth.is_some()).then_some(self)
    }

    /// Applies some filters.
    pub fn filtered(filters: &Filters) -> Self {
        if *filters == Filters::default() {
            return Self::default();
        }
        let gain = |gain: f32, lift: f32| Stage { mix: Mat3::IDENTITY * gain, lift: Vec3::splat(lift) };
        let grey = |weights: Vec3| Mat3::from_cols(weights, weights, weights).transpose();
        let saturation = |amount: f32, weights| Stage {
            mix: Mat3::IDENTITY * amount + grey(weights) * (1.0 - amount),
            lift: Vec3::ZERO,
        };
        let (luminance, rounded_luminance) = (Vec3::new(0.2126, 0.7152, 0.0722), Vec3::new(0.213, 0.715, 0.072));
        let hue = |degrees: f32| {
            let turn = glam::Vec2::from_angle(degrees.to_radians());
            let quarter = Mat3::from_cols_array(&[-0.213, 0.143, -0.787, -0.715, 0.140, 0.715, 0.928, -0.283, 0.072]);
            Stage { mix: saturation(turn.x, rounded_luminance).mix + quarter * turn.y, lift: Vec3::ZERO }
        };
        // Past this every channel is clamped anyway, and products would overflow.
        let amount = |value: f32| value.clamp(0.0, 1e4);
        let share = |value: f32| value.clamp(0.0, 1.0);
        let Filters { brightness, grayscale, contrast, saturate, hue_rotate, invert, opacity, modulate, flash } =
            *filters;
        let rgb = |color: Color| Vec3::new(color.r, color.g, color.b).map(share);
        let (tint, has_flash) = (Color::WHITE.lerp(modulate, modulate.a), flash.a > 0.0);
        let stages = [
            (brightness != 1.0).then(|| gain(amount(brightness), 0.0)),
            (grayscale != 0.0).then(|| saturation(1.0 - share(grayscale), luminance)),
            (contrast != 1.0).then(|| gain(amount(contrast), 0.5 - 0.5 * amount(contrast))),
            (saturate != 1.0).then(|| saturation(amount(saturate), rounded_luminance)),
            (hue_rotate != 0.0).then(|| hue(hue_rotate)),
            (invert != 0.0).then(|| gain(1.0 - 2.0 * share(invert), share(invert))),
            // The tint comes first, so that it does not colour the flash.
            has_flash.then(|| Stage {
                mix: Mat3::from_diagonal(rgb(tint) * (1.0 - share(flash.a))),
                lift: rgb(flash) * share(flash.a),
            }),
        ];
        let stages = stages.iter().any(Option::is_some).then(|| stages.into_iter().flatten().collect());
        Self { stages, ..Self::tinted(if has_flash { Color::WHITE } else { tint }.with_alpha(opacity)) }
    }

    #[inline]
    pub(crate) fn changes_pixels(&self) -> bool {
        self.stages.is_some() || self.factor != UNCHANGED
    }

    /// Whether an opaque pixel still hides what lies behind it.
    pub(crate) fn keeps_opacity(&self) -> bool {
        self.factor >> 24 == 0xff && self.blend == BlendMode::Normal
    }

    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, mut pixels: Pixels<S>) -> Pixels<S> {
        if let Some(stages) = &self.stages {
            pixels = Self::apply_stages(simd, stages, pixels);
        }
        if self.factor != UNCHANGED {
            let (even, odd) = (self.factor & 0x00ff_00ff, (self.factor >> 8) & 0x00ff_00ff);
            pixels = scale(pixels, Pixels::splat(simd, even), Pixels::splat(simd, odd));
        }
        pixels
    }

    /// The stages are linear, so they work on premultiplied channels with alpha in place of one.
    #[inline(always)]
    fn apply_stages<S: Simd>(simd: S, stages: &[Stage], pixels: Pixels<S>) -> Pixels<S> {
        let alpha: f32x16<S> = (pixels >> 24).to_float();
        let mut channels: [f32x16<S>; 3] =
            [(pixels & 0xff).to_float(), ((pixels >> 8) & 0xff).to_float(), ((pixels >> 16) & 0xff).to_float()];
        // Light that was added to a layer has no alpha, so its brightest channel stands in.
        let most = alpha.max(channels[0]).max(channels[1]).max(channels[2]);
        for stage in stages {
            let [r, g, b] = channels;
            for (index, channel) in channels.iter_mut().enumerate() {
                let row = stage.mix.row(index);
                *channel = (r * row.x + g * row.y + b * row.z + most * stage.lift[index])
                    .max(f32x16::splat(simd, 0.0))
                    .min(most);
            }
        }
        let mut result = pixels & 0xff00_0000;
        for (channel, shift) in channels.into_iter().zip([0, 8, 16]) {
            result |= (channel + 0.5).to_int::<Pixels<S>>() << shift;
        }
        result
    }
}
