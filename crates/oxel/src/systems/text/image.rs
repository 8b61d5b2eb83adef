//! The pixels of a `<text>`, kept from picture to picture.

use glam::{Affine2, Mat2, Vec2};
use oxel_render::{Color, Crop, DrawList, Paint, Raster, TextLayer, TextLayers, TextLayout, TextRegion, outline_of};

use super::style::TextStyle;
use crate::systems::drawing::geometry::magnification;

/// Of a text too large for one raster, this many pixels past the screen are kept, so that it can scroll.
const SCROLL_MARGIN: f32 = 96.0;

/// A layout's letters, with all that went into rasterising them.
pub(super) struct TextImage {
    region: TextRegion,
    scale: f32,
    turn: Option<Mat2>,
    letters: usize,
    layers: TextLayers,
    /// The width of the outline that was made of the letters, and the result.
    outline: Option<(f32, Option<Raster>)>,
}

impl TextImage {
    /// Makes `image` anew if it no longer fits, and gives it, unless the text is far off a screen of this size.
    pub fn refresh<'a>(
        image: &'a mut Option<Self>,
        layout: &TextLayout,
        letters: usize,
        outline_width: f32,
        screen: Vec2,
        transform: Affine2,
    ) -> Option<&'a mut Self> {
        let wanted = magnification(transform);
        if (transform.translation - 0.5 * screen).length() > (layout.reach() + outline_width) * wanted + screen.length()
        {
            return None;
        }
        let region_within =
            |margin: f32| layout.region_to_draw(wanted, transform, screen, margin + outline_width * wanted);
        let region = region_within(SCROLL_MARGIN);
        // Drawn at the size that it shows at, so that it stays sharp under a zoom.
        let scale = layout.raster_scale(wanted, region);
        // And at its angle, since turning the pixels would leave them ragged.
        let is_slanted = transform.matrix2.x_axis.element_product() != 0.0;
        let turn = (is_slanted && scale == wanted).then(|| transform.matrix2 / scale);
        image.take_if(|known| {
            let fills_screen = known.region == region || known.region.contains(region_within(0.0));
            (known.scale - scale).abs() > 1e-3 * scale
                || (known.turn, known.letters) != (turn, letters)
                || !fills_screen
        });
        Some(image.get_or_insert_with(|| Self {
            region,
            scale,
            turn,
            letters,
            layers: layout.rasterize(region, scale, turn, letters),
            outline: None,
        }))
    }

    /// `color_of` gives the colour of each run.
    pub fn stamp(
        &mut self,
        list: &mut DrawList,
        transform: Affine2,
        style: &TextStyle,
        color_of: impl Fn(usize) -> Color,
    ) {
        let rest = if self.turn.is_some() { Mat2::IDENTITY } else { transform.matrix2 / self.scale };
        let mut stamp = |Raster { bitmap, corner }: &Raster, color| {
            let placed = Affine2::from_mat2_translation(rest, transform.translation + rest * corner.as_vec2());
            let crop = Crop { size: bitmap.size().as_ivec2(), ..Crop::default() };
            list.sprite(placed, bitmap, crop, bitmap.size().as_vec2(), Some(&Paint::tinted(color)));
        };
        self.outline.take_if(|(known, _)| *known != style.outline_width);
        let outline = || (style.outline_width, outline_of(&self.layers, style.outline_width * self.scale));
        if let Some(color) = style.outline_color
            && let (_, Some(border)) = self.outline.get_or_insert_with(outline)
        {
            stamp(border, color);
        }
        for TextLayer { run, has_color, raster } in &self.layers {
            let color = color_of(*run);
            stamp(raster, if *has_color { Color::WHITE.with_alpha(color.a) } else { color });
        }
    }
}
