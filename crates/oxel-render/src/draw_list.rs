//! What to draw, in order, with everything off screen already left out.

use std::sync::Arc;

use glam::{Affine2, DVec2, IVec2, Vec2};

use crate::color::premultiply;
use crate::path::PathCommand;
use crate::pixel_rect::{PixelRect, is_upright, snapped};
use crate::sprite::{SpriteCommand, SpriteSources};
use crate::{Bitmap, Color, Crop, Paint, Stroke};

pub(crate) enum Command {
    Fill(u32),
    Sprite(SpriteCommand),
    Path(Box<PathCommand>),
}

impl Command {
    /// The rough cost of drawing this command over so many pixels. One pixel of an upright sprite costs 1.
    #[inline]
    pub fn cost(&self, pixels: usize) -> usize {
        match self {
            Self::Path(_) => 10_000 + 4 * pixels,
            Self::Sprite(sprite) if sprite.is_resampled() => 3 * pixels,
            _ => pixels,
        }
    }
}

/// The drawing of one frame, back to front. Transforms lead to frame pixels.
///
/// Upright rectangles and images snap to whole pixels, so they stay sharp and leave no seams.
#[derive(Default)]
pub struct DrawList {
    size: IVec2,
    pub(crate) background: u32,
    pub(crate) commands: Vec<(PixelRect, Command)>,
    pub(crate) sources: SpriteSources,
}

impl DrawList {
    /// Starts a frame anew, keeping the storage.
    pub fn reset(&mut self, width: u32, height: u32, background: Color) {
        self.size = IVec2::new(width as i32, height as i32);
        self.background = premultiply(background.to_bytes()) | 0xff00_0000;
        self.commands.clear();
        self.sources.bitmaps.clear();
        self.sources.paints.clear();
    }

    /// The size of the frame.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// A rectangle from the origin to `size`.
    pub fn rectangle(&mut self, transform: Affine2, size: Vec2, fill: Option<Color>, stroke: Option<Stroke>) {
        if transform.translation.is_nan() || size.is_nan() {
            return;
        }
        if !is_upright(transform) {
            let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
            return self.path(transform, [(&corners[..], true)], fill, stroke);
        }
        let (min, max) = snapped(transform, size);
        if let Some(color) = fill {
            self.fill(min, max, color);
        }
        if let Some(Stroke { color, width }) =
            stroke.filter(|stroke| stroke.width > 0.0 && transform.matrix2.determinant() != 0.0)
        {
            let scale = DVec2::new(transform.matrix2.x_axis.x.into(), transform.matrix2.y_axis.y.into()).abs();
            let thickness = (scale * f64::from(width)).round().max(DVec2::ONE);
            let (min, max) = (min - (thickness * 0.5).floor(), max + (thickness * 0.5).floor());
            let inner_min = (min + thickness).min(max);
            let inner_max = (max - thickness).max(inner_min);
            self.fill(min, max.with_y(inner_min.y), color);
            self.fill(min.with_y(inner_max.y), max, color);
            self.fill(min.with_y(inner_min.y), DVec2::new(inner_min.x, inner_max.y), color);
            self.fill(DVec2::new(inner_max.x, inner_min.y), max.with_y(inner_max.y), color);
        }
    }

    /// Anti-aliased outlines, each with whether it is closed. The fill covers what they wind around.
    pub fn path<'a>(
        &mut self,
        transform: Affine2,
        contours: impl IntoIterator<Item = (&'a [Vec2], bool)>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    ) {
        if let Some((min, max, path)) = PathCommand::new(self.size(), transform, contours, fill, stroke)
            && let Some(area) = self.visible(min, max)
        {
            self.commands.push((area, Command::Path(Box::new(path))));
        }
    }

    /// Part of an image, stretched from the origin to `size`. Sampling is nearest-neighbour and
    /// never reads outside `crop`.
    #[inline]
    pub fn sprite(&mut self, transform: Affine2, bitmap: &Arc<Bitmap>, crop: Crop, size: Vec2, paint: Option<&Paint>) {
        let Some((min, max, mut sprite)) = SpriteCommand::new(transform, bitmap.size(), crop, size) else { return };
        let Some(area) = self.visible(min, max) else { return };
        if !self.sources.bitmaps.last().is_some_and(|last| Arc::ptr_eq(last, bitmap)) {
            self.sources.bitmaps.push(bitmap.clone());
        }
        sprite.bitmap = self.sources.bitmaps.len() as u32 - 1;
        if let Some(paint) = paint {
            sprite.paint = Some(self.sources.paints.len() as u32);
            self.sources.paints.push(*paint);
        }
        self.commands.push((area, Command::Sprite(sprite)));
    }

    fn fill(&mut self, min: DVec2, max: DVec2, color: Color) {
        if let Some(area) = self.visible(min, max) {
            self.commands.push((area, Command::Fill(premultiply(color.to_bytes()))));
        }
    }

    /// The pixels of the frame between two corners that are whole numbers, if there are any.
    #[inline]
    fn visible(&self, min: DVec2, max: DVec2) -> Option<PixelRect> {
        let (min, max) = (min.as_ivec2().max(IVec2::ZERO), max.as_ivec2().min(self.size));
        min.cmplt(max).all().then_some(PixelRect { min, max })
    }
}
