//! The blend modes of Aseprite's layers. Those of `aseprite-loader` panic on some colours.

use aseprite_loader::binary::blend_mode::BlendMode as LayerMode;
use glam::{Vec3, Vec4, Vec4Swizzles};
use oxel_render::BlendMode;

use super::file::Pixel;

/// A pixel after another has been laid over it. `opacity` is from 0 to 1.
pub(super) fn blend(below: Pixel, above: Pixel, mode: LayerMode, opacity: f32) -> Pixel {
    let is_covered = above[3] == u8::MAX && opacity == 1.0 && mode == LayerMode::Normal;
    if above[3] == 0 || is_covered {
        return if is_covered { above } else { below };
    }
    let [below, above] = [below, above].map(|pixel| Vec4::from(pixel.map(f32::from)) / 255.0);
    let cover = above.w * opacity;
    let alpha = cover + below.w * (1.0 - cover);
    // Aseprite gives the mode a little more weight over a faint backdrop than CSS does.
    let weight = below.w + (1.0 - below.w) * below.w * cover;
    let color = above.xyz().lerp(mix(mode, above.xyz(), below.xyz()), weight);
    let result = below.xyz().lerp(color, cover / alpha.max(f32::MIN_POSITIVE)).extend(alpha);
    (result * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

/// What a colour becomes where both are opaque.
fn mix(mode: LayerMode, above: Vec3, below: Vec3) -> Vec3 {
    let each = |mode: BlendMode| Vec3::from([0, 1, 2].map(|channel| mode.mix(above[channel], below[channel])));
    match mode {
        LayerMode::Normal | LayerMode::Unknown(_) => above,
        LayerMode::Multiply => each(BlendMode::Multiply),
        LayerMode::Screen => each(BlendMode::Screen),
        LayerMode::Overlay => each(BlendMode::Overlay),
        LayerMode::Darken => each(BlendMode::Darken),
        LayerMode::Lighten => each(BlendMode::Lighten),
        LayerMode::ColorDodge => each(BlendMode::ColorDodge),
        LayerMode::ColorBurn => each(BlendMode::ColorBurn),
        LayerMode::HardLight => each(BlendMode::HardLight),
        LayerMode::SoftLight => each(BlendMode::SoftLight),
        LayerMode::Difference => each(BlendMode::Difference),
        LayerMode::Exclusion => each(BlendMode::Exclusion),
        LayerMode::Addition => each(BlendMode::Add),
        LayerMode::Subtract => (below - above).max(Vec3::ZERO),
        LayerMode::Divide => (below / above.max(Vec3::splat(1e-6))).min(Vec3::ONE),
        LayerMode::Hue => with_luminosity(with_saturation(above, below), below),
        LayerMode::Saturation => with_luminosity(with_saturation(below, above), below),
        LayerMode::Color => with_luminosity(above, below),
        LayerMode::Luminosity => with_luminosity(below, above),
    }
}

fn with_saturation(color: Vec3, of: Vec3) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * (saturation(of) / saturation(color).max(1e-6))
}

fn with_luminosity(color: Vec3, of: Vec3) -> Vec3 {
    let weights = Vec3::new(0.3, 0.59, 0.11);
    let (grey, tint) = (of.dot(weights), color - color.dot(weights));
    // The tint is weakened until no channel is out of range.
    let room = (grey / (-tint.min_element()).max(1e-6)).min((1.0 - grey) / tint.max_element().max(1e-6));
    grey + tint * room.min(1.0)
}
