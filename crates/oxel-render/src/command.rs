//! One step of drawing.

use crate::brush::Brush;
use crate::layer::LayerEnd;
use crate::lighting::Lighting;
use crate::path::PathCommand;
use crate::rounded_box::RoundedBox;
use crate::sprite::SpriteCommand;

pub(crate) enum Command {
    Fill(Brush),
    Sprite(SpriteCommand),
    Box(RoundedBox, Brush),
    Path(Box<PathCommand>),
    /// Its area is that of its end. The contents of one that is isolated are drawn on nothing.
    BeginLayer {
        is_isolated: bool,
    },
    EndLayer(Box<LayerEnd>),
    Lighting(Lighting),
}

impl Command {
    /// The rough cost of drawing this command over so many pixels. One pixel of an upright sprite costs 1.
    #[inline]
    pub fn cost(&self, pixels: usize) -> usize {
        match self {
            Self::Sprite(sprite) if sprite.is_resampled() => 3 * pixels,
            Self::Sprite(_) | Self::Fill(_) | Self::BeginLayer { .. } => pixels,
            Self::Box(..) | Self::EndLayer(_) => 3 * pixels,
            Self::Path(_) => 10_000 + 4 * pixels,
            Self::Lighting(_) => 4 * pixels,
        }
    }
}
