//! The colour filters that sprites and tile maps share.

use oxel_macros::Props;
use oxel_render::{Color, Filters, Paint};

use super::handles::{Sprite, Tilemap};

#[derive(Props)]
#[props(part_of(Sprite, Tilemap))]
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
    /// From 0, invisible, to 1. Children do not inherit it.
    #[prop(default = 1.0)]
    opacity: f32,
    /// Multiplies the colour after the other filters, as strongly as its own alpha says.
    #[prop(alias = tint, default = Color::WHITE)]
    modulate: Color,
}

impl FilterProps {
    /// `None` if they change nothing.
    pub fn paint(&self) -> Option<Paint> {
        let Self { brightness, grayscale, contrast, saturate, hue_rotate, invert, opacity, modulate } = *self;
        Paint::filtered(&Filters { brightness, grayscale, contrast, saturate, hue_rotate, invert, opacity, modulate })
    }
}
