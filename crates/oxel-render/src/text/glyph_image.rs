//! The pixels of one glyph, from its outline, its layers of colour or a bitmap in its font.

use std::cell::RefCell;

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2};
use swash::GlyphId;
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Transform, Vector};

use super::typeface::Face;
use crate::Bitmap;
use crate::color::premultiply;
use crate::pixel_rect::PixelRect;

/// A glyph that is wider or taller than this many ems, or pixels, is damaged, and left out.
const MAX_GLYPH_EMS: f32 = 16.0;
const MAX_GLYPH_SIDE: f32 = 4096.0;

/// A pixel takes the mean of up to so many samples of a font's bitmap along each axis.
const MAX_SAMPLES: f32 = 16.0;

thread_local! {
    static CONTEXT: RefCell<ScaleContext> = RefCell::default();
}

/// How a glyph is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct GlyphPose {
    /// In pixels.
    pub em: f32,
    /// How far its origin is from the corner of a pixel.
    pub offset: Vec2,
    /// It must not magnify.
    pub turn: Option<Mat2>,
}

pub(super) struct GlyphImage {
    /// White, unless it `has_color`.
    pub bitmap: Bitmap,
    /// Where its top-left pixel is, from the pixel of its origin.
    pub corner: IVec2,
    pub has_color: bool,
}

impl GlyphImage {
    /// `None` if nothing shows.
    pub fn new(face: &Face, glyph: GlyphId, pose: GlyphPose) -> Option<Self> {
        CONTEXT.with_borrow_mut(|context| {
            Self::from_bitmap(context, face, glyph, pose, true)
                .or_else(|| Self::from_outline(context, face, glyph, pose))
                .or_else(|| Self::from_bitmap(context, face, glyph, pose, false))
        })
    }

    fn from_outline(context: &mut ScaleContext, face: &Face, glyph: GlyphId, pose: GlyphPose) -> Option<Self> {
        let GlyphPose { em, offset, turn } = pose;
        let builder = context.builder(face.typeface.font()).size(em).hint(turn.is_none());
        let mut scaler = builder.variations(face.variation()).build();
        let in_color = face.typeface.has_color.then(|| scaler.scale_color_outline(glyph)).flatten();
        let bounds = in_color.or_else(|| scaler.scale_outline(glyph))?.bounds();
        if bounds.is_empty() || bounds.width().max(bounds.height()) > (MAX_GLYPH_EMS * em).min(MAX_GLYPH_SIDE) {
            return None;
        }
        let mut render = Render::new(&[Source::ColorOutline(0), Source::Outline]);
        // In a font, y points up.
        render.default_color([255; 4]).offset(Vector::new(offset.x, -offset.y)).transform(turn.map(|turn| {
            let [xx, xy, yx, yy] = turn.to_cols_array();
            Transform::new(xx, -xy, -yx, yy, 0.0, 0.0)
        }));
        let image = render.embolden(if face.is_thickened() { em / 32.0 } else { 0.0 }).render(&mut scaler, glyph)?;
        // Layers of colour come premultiplied.
        Self::from_image(&image, u32::from_le_bytes)
    }

    /// swash would blur a pixel font as it scales it, and cannot turn one. So it gives the bitmap as it is.
    fn from_bitmap(
        context: &mut ScaleContext,
        face: &Face,
        glyph: GlyphId,
        pose: GlyphPose,
        has_color: bool,
    ) -> Option<Self> {
        let font = face.typeface.font();
        let strikes = if has_color { font.color_strikes() } else { font.alpha_strikes() };
        let own_em = f32::from(strikes.find_by_nearest_ppem(pose.em.ceil() as u16, glyph)?.ppem());
        let mut scaler = context.builder(font).size(own_em).build();
        let source = if has_color { Source::ColorBitmap } else { Source::Bitmap };
        let image = Render::new(&[source(StrikeWith::ExactSize)]).render(&mut scaler, glyph)?;
        let turn = pose.turn.unwrap_or(Mat2::IDENTITY) * (pose.em / own_em);
        Self::from_image(&image, premultiply)?.resampled(turn, pose)
    }

    fn from_image(image: &Image, pixel_of: fn([u8; 4]) -> u32) -> Option<Self> {
        let (size, has_color) =
            (UVec2::new(image.placement.width, image.placement.height), image.content == Content::Color);
        let bitmap = if has_color {
            Bitmap::from_pixels(size, image.data.as_chunks().0.iter().copied().map(pixel_of))
        } else {
            Bitmap::from_pixels(size, image.data.iter().map(|&alpha| u32::from(alpha) * 0x0101_0101))
        };
        let corner = IVec2::new(image.placement.left, image.placement.top.saturating_neg());
        (size.min_element() > 0).then_some(Self { bitmap, corner, has_color })
    }

    fn resampled(self, matrix: Mat2, pose: GlyphPose) -> Option<Self> {
        // An upright one stays on whole pixels, and so stays sharp at a whole multiple of its size.
        let offset = if pose.turn.is_some() { pose.offset } else { pose.offset.round() };
        let to_pixels = Affine2::from_mat2_translation(matrix, offset + matrix * self.corner.as_vec2());
        let (size, to_texels) = (self.bitmap.size(), to_pixels.inverse());
        let area = PixelRect::around(to_pixels, size.as_vec2());
        if !to_texels.is_finite() || (area.max.as_vec2() - area.min.as_vec2()).max_element() > MAX_GLYPH_SIDE {
            return None;
        }
        let samples = (2.0 * to_texels.matrix2.x_axis.length()).clamp(2.0, MAX_SAMPLES) as u32;
        let pixel_at = |corner: Vec2| {
            let mut sum = [0; 4];
            for sample in 0..samples * samples {
                let inside = (UVec2::new(sample % samples, sample / samples).as_vec2() + 0.5) / samples as f32;
                let texel = to_texels.transform_point2(corner + inside).floor().as_ivec2().as_uvec2();
                if texel.cmplt(size).all() {
                    let channels = self.bitmap.pixels[(texel.y * size.x + texel.x) as usize].to_le_bytes();
                    sum.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += u32::from(channel));
                }
            }
            u32::from_le_bytes(sum.map(|sum| (sum / (samples * samples)) as u8))
        };
        let places =
            (area.min.y..area.max.y).flat_map(|y| (area.min.x..area.max.x).map(move |x| IVec2::new(x, y).as_vec2()));
        Some(Self {
            bitmap: Bitmap::from_pixels((area.max - area.min).as_uvec2(), places.map(pixel_at)),
            corner: area.min,
            ..self
        })
    }
}
