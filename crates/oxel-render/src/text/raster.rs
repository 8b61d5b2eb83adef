//! Puts the glyphs of a layout together into images.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, IVec2, Mat2, Vec2};
use smallvec::SmallVec;

use super::glyph_cache::GlyphCache;
use super::glyph_image::GlyphImage;
use super::layout::{PlacedGlyph, TextLayout};
use crate::Bitmap;
use crate::pixel_rect::PixelRect;

/// Text is rasterised no larger than this, in pixels per em and pixels a side, and stretched beyond.
const MAX_RASTER_EM: f32 = 512.0;
const MAX_RASTER_SIDE: f32 = 4096.0;

/// No glyph of a usual font reaches further from its origin than this many ems.
const GLYPH_REACH: f32 = 2.0;

/// A rectangle of a [`TextLayout`], in its own pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextRegion {
    min: Vec2,
    max: Vec2,
}

impl TextRegion {
    /// Whether all of another lies in it.
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }
}

/// An image, and where its top-left pixel lies.
#[derive(Clone)]
pub struct Raster {
    /// The image.
    pub bitmap: Arc<Bitmap>,
    /// From the text's origin.
    pub corner: IVec2,
}

/// Most texts have one.
pub type TextLayers = SmallVec<[TextLayer; 1]>;

/// The glyphs of a text that are painted alike.
pub struct TextLayer {
    /// The run that they are of.
    pub run: usize,
    /// They have colours of their own, and are not white.
    pub has_color: bool,
    /// Their pixels.
    pub raster: Raster,
}

impl TextLayout {
    /// What to rasterise at the scale `wanted`. That is all of the text if it fits in one raster, and else
    /// what `transform` puts within `margin` pixels of a screen of this size.
    pub fn region_to_draw(&self, wanted: f32, transform: Affine2, screen: Vec2, margin: f32) -> TextRegion {
        let all = self.bounds();
        if self.raster_scale(wanted, all) >= wanted.min(MAX_RASTER_EM / self.largest_em()) {
            return all;
        }
        let inverse = transform.inverse();
        let middle = inverse.transform_point2(0.5 * screen);
        let half = inverse.matrix2.abs() * (0.5 * screen + margin);
        if !(middle + half).is_finite() {
            return all;
        }
        TextRegion { min: (middle - half).max(all.min).min(all.max), max: (middle + half).max(all.min).min(all.max) }
    }

    /// The scale nearest to `wanted` at which a region can be rasterised.
    pub fn raster_scale(&self, wanted: f32, region: TextRegion) -> f32 {
        let side = (region.max - region.min).max_element() + self.largest_em();
        wanted.min(MAX_RASTER_EM / self.largest_em()).min(MAX_RASTER_SIDE / side)
    }

    /// The first `letters` of a region of the text, at a [`raster_scale`](Self::raster_scale). A `turn`, which must not
    /// magnify, is applied to the glyphs.
    pub fn rasterize(&self, region: TextRegion, scale: f32, turn: Option<Mat2>, letters: usize) -> TextLayers {
        let reach = GLYPH_REACH * self.largest_em();
        let (near, is_whole) =
            (TextRegion { min: region.min - reach, max: region.max + reach }, region == self.bounds());
        let is_wanted = |glyph: &&PlacedGlyph| {
            glyph.letters.start < letters && (is_whole || near.contains(TextRegion { min: glyph.at, max: glyph.at }))
        };
        let mut images = SmallVec::<[_; 16]>::new();
        GlyphCache::with(|cache| {
            images.extend(self.glyphs.iter().filter(is_wanted).filter_map(|glyph| {
                let (run, at) = (&self.runs[glyph.run], glyph.at * scale);
                // Hinting lines glyphs up with the rows; across, they keep their places.
                let at = turn.map_or(at.with_y(at.y.round()), |turn| turn * at);
                let (mut image, corner) = cache.get(&run.faces[glyph.face], glyph.id, run.size * scale, at, turn)?;
                if letters < glyph.letters.end {
                    image =
                        Rc::new(first_letters(&image, corner, glyph, letters, turn.unwrap_or(Mat2::IDENTITY) * scale));
                }
                Some(((glyph.run, image.has_color), image, corner))
            }));
        });
        images.sort_by_key(|(layer, ..)| *layer);
        let layer = |alike: &[((usize, bool), Rc<GlyphImage>, IVec2)]| {
            let raster = Raster::sum(alike.iter().map(|(_, image, corner)| (&image.bitmap, *corner)))?;
            Some(TextLayer { run: alike[0].0.0, has_color: alike[0].0.1, raster })
        };
        images.chunk_by(|a, b| a.0 == b.0).filter_map(layer).collect()
    }

    fn bounds(&self) -> TextRegion {
        TextRegion { min: Vec2::new(self.sides[0], 0.0), max: Vec2::new(self.sides[1], self.size().y) }
    }
}

/// A ligature, cut off after the share of it that the first so many letters of the text take.
fn first_letters(
    image: &GlyphImage,
    corner: IVec2,
    glyph: &PlacedGlyph,
    letters: usize,
    to_pixels: Mat2,
) -> GlyphImage {
    let ([start, end], size) = (glyph.edges, image.bitmap.size());
    let cut = start + (end - start) * (letters - glyph.letters.start) as f32 / glyph.letters.len() as f32;
    let to_text = to_pixels.inverse();
    let pixels = (0..size.element_product()).zip(&image.bitmap.pixels).map(|(index, &pixel)| {
        let center = corner.as_vec2() + Vec2::new((index % size.x) as f32, (index / size.x) as f32) + 0.5;
        if ((to_text * center).x < cut) == (start < end) { pixel } else { 0 }
    });
    GlyphImage { bitmap: Bitmap::from_pixels(size, pixels), ..*image }
}

impl Raster {
    /// Some images added up, each with its top-left corner. `None` if there are none, or they lie too far apart.
    pub(super) fn sum<'a>(parts: impl Iterator<Item = (&'a Bitmap, IVec2)> + Clone) -> Option<Self> {
        let area_of =
            |(bitmap, min): (&Bitmap, IVec2)| PixelRect { min, max: min.saturating_add(bitmap.size().as_ivec2()) };
        let area = parts.clone().map(area_of).reduce(PixelRect::union)?;
        let size = area.max.saturating_sub(area.min);
        if size.max_element() as f32 > 2.0 * MAX_RASTER_SIDE {
            return None;
        }
        let mut all = Bitmap::clear(size.as_uvec2());
        for (bitmap, corner) in parts {
            let (at, width) = (corner - area.min, bitmap.size().x as usize);
            for y in 0..bitmap.size().y as usize {
                let start = (at.y as usize + y) * size.x as usize + at.x as usize;
                add_row(&mut all.pixels[start..], &bitmap.pixels[y * width..], width);
            }
        }
        Some(Self { bitmap: Arc::new(all), corner: area.min })
    }
}

/// Adds the first `count` pixels, a vector at a time. A bitmap's padding lets the last vector reach past them.
#[inline]
fn add_row(sums: &mut [u32], more: &[u32], count: usize) {
    const STEP: usize = 8;
    const MASKS: [[u32; STEP]; 2] = [[u32::MAX; STEP], [0; STEP]];
    for start in (0..count).step_by(STEP) {
        let mask = &MASKS.as_flattened()[STEP.saturating_sub(count - start)..][..STEP];
        let (sums, more) = (&mut sums[start..][..STEP], &more[start..][..STEP]);
        let more: [u8; 4 * STEP] = bytemuck::cast(std::array::from_fn::<_, STEP, _>(|index| more[index] & mask[index]));
        for (sum, more) in bytemuck::cast_slice_mut::<_, u8>(sums).iter_mut().zip(more) {
            *sum = sum.saturating_add(more);
        }
    }
}
