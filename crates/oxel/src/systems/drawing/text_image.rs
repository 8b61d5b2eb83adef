//! The pixels of a `<text>`, kept from picture to picture.

use std::sync::Arc;

use glam::{Affine2, IVec2, Mat2};
use oxel_render::{Bitmap, Crop, DrawList, Paint, TextLayout, TextRegion, Typeface, outline_of};

use super::geometry::magnification;
use super::text_style::TextStyle;

/// Of a text too large for one raster, this many pixels past the screen are kept, so that it can scroll.
const SCROLL_MARGIN: f32 = 96.0;

/// An image, and where its top-left pixel lies.
type Raster = (Arc<Bitmap>, IVec2);

/// A layout's letters, with all that went into rasterising them.
pub(super) struct TextImage {
    region: TextRegion,
    scale: f32,
    turn: Option<Mat2>,
    letters: Option<Raster>,
    /// The width of the outline that was made of the letters, and the result.
    outline: Option<(f32, Option<Raster>)>,
}

/// Draws a layout from `image`, which it makes anew if that no longer fits.
pub(super) fn draw(
    image: &mut Option<TextImage>,
    layout: &TextLayout,
    typeface: &Typeface,
    style: &TextStyle,
    list: &mut DrawList,
    transform: Affine2,
) {
    let (wanted, screen) = (magnification(transform), list.size());
    let reach = layout.size().element_sum() + style.font_size + style.outline_width;
    if (transform.translation - 0.5 * screen).length() > reach * wanted + screen.length() {
        return;
    }
    let region_within =
        |margin: f32| layout.region_to_draw(wanted, transform, screen, margin + style.outline_width * wanted);
    let region = region_within(SCROLL_MARGIN);
    // Drawn at the size that it shows at, so that it stays sharp under a zoom.
    let scale = layout.raster_scale(wanted, region);
    // And at its angle, since turning the pixels would leave them ragged.
    let is_slanted = transform.matrix2.x_axis.element_product() != 0.0;
    let turn = (is_slanted && scale == wanted).then(|| transform.matrix2 / scale);
    image.take_if(|known| {
        let fills_screen = known.region == region || known.region.contains(region_within(0.0));
        (known.scale - scale).abs() > 1e-3 * scale || known.turn != turn || !fills_screen
    });
    let image = image.get_or_insert_with(|| {
        let letters =
            layout.rasterize(typeface, region, scale, turn).map(|(bitmap, corner)| (Arc::new(bitmap), corner));
        TextImage { region, scale, turn, letters, outline: None }
    });
    image.stamp(style, list, transform);
}

impl TextImage {
    fn stamp(&mut self, style: &TextStyle, list: &mut DrawList, transform: Affine2) {
        let Some(letters) = &self.letters else { return };
        let rest = if self.turn.is_some() { Mat2::IDENTITY } else { transform.matrix2 / self.scale };
        let mut stamp = |(bitmap, corner): &Raster, color| {
            let placed = Affine2::from_mat2_translation(rest, transform.translation + rest * corner.as_vec2());
            let crop = Crop { size: bitmap.size().as_ivec2(), ..Crop::default() };
            list.sprite(placed, bitmap, crop, bitmap.size().as_vec2(), Some(&Paint::tinted(color)));
        };
        self.outline.take_if(|(known, _)| *known != style.outline_width);
        if let Some(color) = style.outline_color
            && let (_, Some(border)) = self.outline.get_or_insert_with(|| {
                let border = outline_of(&letters.0, style.outline_width * self.scale);
                (style.outline_width, border.map(|(bitmap, corner)| (Arc::new(bitmap), letters.1 + corner)))
            })
        {
            stamp(border, color);
        }
        stamp(letters, style.fill_color);
    }
}
