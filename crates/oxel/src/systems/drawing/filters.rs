//! The colour filters and the blend mode, which sprites, tile maps and groups share.

use oxel_macros::Props;
use oxel_render::{BlendMode, Color, Filters, Paint};

use super::handles::{Group, Sprite, Tilemap, View};

#[derive(Props)]
#[props(part_of(Sprite, Tilemap, Group, View))]
pub(crate) struct FilterProps {
    /// Multiplies every channel: 0 is black.
    #[prop(default = 1.0)]
    brightness: f32,
    /// From 0, unchanged, to 1, grey.
    #[prop]
    grayscale: f32,
    /// 0 is flat grey, and above 1 is harsher.
    #[prop(default = 1.0)]
    contrast: f32,
    /// 0 is grey, and above 1 is more vivid.
    #[prop(default = 1.0)]
    saturate: f32,
    /// Turns the hues, in degrees.
    #[prop]
    hue_rotate: f32,
    /// From 0, unchanged, to 1, the negative.
    #[prop]
    invert: f32,
    /// From 0, invisible, to 1.
    #[prop(default = 1.0)]
    pub opacity: f32,
    /// Multiplies the colour after the other filters, as strongly as its own alpha says.
    #[prop(alias = tint, default = Color::WHITE)]
    modulate: Color,
    /// Replaces the colour last of all, as strongly as its own alpha says: for a hit.
    #[prop(default = Color::TRANSPARENT)]
    flash: Color,
    /// How it combines with what lies behind it: `"normal"`, `"add"`, `"multiply"`, `"screen"` or another [`BlendMode`].
    #[prop(default = BlendMode::Normal)]
    blend: BlendMode,
}

impl FilterProps {
    pub fn paint(&self) -> Paint {
        self.paint_at(self.opacity)
    }

    /// With another opacity.
    pub fn paint_at(&self, opacity: f32) -> Paint {
        let Self { brightness, grayscale, contrast, saturate, hue_rotate, invert, modulate, flash, blend, .. } = *self;
        let filters =
            Filters { brightness, grayscale, contrast, saturate, hue_rotate, invert, opacity, modulate, flash };
        Paint::filtered(&filters).blended(blend)
    }
}
