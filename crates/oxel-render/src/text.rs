//! Lays text out in lines and turns it into an image, through swash.

use std::cell::RefCell;

use glam::{Affine2, IVec2, Mat2, Vec2};
use swash::GlyphId;
use swash::scale::{Render, ScaleContext, Source};
use swash::shape::ShapeContext;
use swash::zeno::{Transform, Vector};

use crate::{Bitmap, Typeface};

/// Text is rasterised no larger than this, in pixels per em and pixels a side, and stretched beyond.
const MAX_RASTER_EM: f32 = 512.0;
const MAX_RASTER_SIDE: f32 = 4096.0;

/// No glyph of a usual font reaches further from its origin than this many ems.
const GLYPH_REACH: f32 = 2.0;

/// A glyph that is wider or taller than this many ems is damaged, and left out.
const MAX_GLYPH_EMS: f32 = 16.0;

thread_local! {
    static CONTEXTS: RefCell<(ShapeContext, ScaleContext)> = RefCell::default();
}

/// Where a line of text lies against its node's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextAlign {
    /// It starts there.
    #[default]
    Start,
    /// Its middle is there.
    Center,
    /// It ends there.
    End,
}

/// All that decides where glyphs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// Pixels per em.
    pub size: f32,
    /// The distance between baselines, in ems.
    pub line_height: f32,
    /// Where each line lies against x = 0.
    pub align: TextAlign,
    /// Lines break to stay within this many pixels.
    pub max_width: Option<f32>,
    /// Thickens the outlines, for a font that has no bold of its own.
    pub embolden: bool,
}

/// Glyphs in lines. The top of the first line is at y = 0.
#[derive(Debug)]
pub struct TextLayout {
    glyphs: Vec<(GlyphId, Vec2)>,
    style: TextStyle,
    size: Vec2,
    missing: Option<char>,
}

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

/// Glyphs that stay together, such as a letter and its accent.
struct Cluster {
    glyphs: Vec<(GlyphId, Vec2)>,
    advance: f32,
    is_space: bool,
    /// A letter of it that the font has no glyph for.
    missing: Option<char>,
}

impl Typeface {
    fn shape(&self, text: &str, size: f32) -> Vec<Cluster> {
        let mut clusters = Vec::new();
        CONTEXTS.with_borrow_mut(|(context, _)| {
            let mut shaper = context.builder(self.font()).size(size).build();
            shaper.add_str(text);
            shaper.shape_with(|shaped| {
                let letters = &text[shaped.source.to_range()];
                let mut cluster =
                    Cluster { glyphs: Vec::new(), advance: 0.0, is_space: letters.starts_with(' '), missing: None };
                for glyph in shaped.glyphs {
                    if glyph.id == 0 {
                        cluster.missing = letters.chars().find(|&letter| self.font().charmap().map(letter) == 0);
                    }
                    cluster.glyphs.push((glyph.id, Vec2::new(cluster.advance + glyph.x, -glyph.y)));
                    cluster.advance += glyph.advance;
                }
                clusters.push(cluster);
            });
        });
        clusters
    }
}

impl TextLayout {
    /// Shapes text from left to right, breaking lines at `\n` and to fit the style's width.
    pub fn new(text: &str, typeface: &Typeface, style: TextStyle) -> Self {
        let mut layout = Self { glyphs: Vec::new(), style, size: Vec2::ZERO, missing: None };
        // To swash a size of zero means font units.
        if style.size <= 0.0 {
            return layout;
        }
        let metrics = typeface.font().metrics(&[]);
        // The em square starts at the top of the line, as on a canvas with a top baseline.
        let mut baseline = style.size * metrics.ascent / (metrics.ascent + metrics.descent);
        for paragraph in text.lines() {
            let clusters = typeface.shape(&paragraph.replace('\t', "    "), style.size);
            let mut rest = &clusters[..];
            loop {
                let (line, after) = break_line(rest, style.max_width.unwrap_or(f32::INFINITY));
                layout.add_line(line, baseline);
                baseline += style.size * style.line_height;
                rest = after;
                if rest.is_empty() {
                    break;
                }
            }
        }
        layout
    }

    /// The width of the longest line, and the height from the top of the first to the bottom of the last.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The first letter that the font has no glyph for.
    pub fn missing_letter(&self) -> Option<char> {
        self.missing
    }

    /// What to rasterise at the scale `wanted`. That is all of the text if it fits in one raster, and else
    /// what `transform` puts within `margin` pixels of a screen of this size.
    pub fn region_to_draw(&self, wanted: f32, transform: Affine2, screen: Vec2, margin: f32) -> TextRegion {
        let all = self.bounds();
        if self.raster_scale(wanted, all) >= wanted.min(MAX_RASTER_EM / self.style.size) {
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
        let side = (region.max - region.min).max_element() + self.style.size;
        wanted.min(MAX_RASTER_EM / self.style.size).min(MAX_RASTER_SIDE / side)
    }

    /// A region of the text in white at a [`raster_scale`](Self::raster_scale), and where its top-left pixel
    /// lies at that scale. A `turn`, which must not magnify, is applied to the outlines. `None` if nothing shows.
    pub fn rasterize(
        &self,
        typeface: &Typeface,
        region: TextRegion,
        scale: f32,
        turn: Option<Mat2>,
    ) -> Option<(Bitmap, IVec2)> {
        let em = self.style.size * scale;
        if em < 0.5 || em.is_nan() {
            return None;
        }
        let masks: Vec<_> = CONTEXTS.with_borrow_mut(|(_, context)| {
            let mut scaler = context.builder(typeface.font()).size(em).hint(turn.is_none()).build();
            let render = |&(glyph, at): &(GlyphId, Vec2)| {
                let bounds = scaler.scale_outline(glyph)?.bounds();
                if bounds.width().max(bounds.height()) > (MAX_GLYPH_EMS * em).min(MAX_RASTER_SIDE) {
                    return None;
                }
                // Hinting lines glyphs up with the rows; across, they keep their exact places.
                let at = at * scale;
                let at = turn.map_or(at.with_y(at.y.round()), |turn| turn * at);
                let (pixel, rest) = (at.floor(), at - at.floor());
                let mut render = Render::new(&[Source::Outline]);
                // In a font, y points up.
                render.offset(Vector::new(rest.x, -rest.y)).transform(turn.map(|turn| {
                    let [xx, xy, yx, yy] = turn.to_cols_array();
                    Transform::new(xx, -xy, -yx, yy, 0.0, 0.0)
                }));
                let mask =
                    render.embolden(if self.style.embolden { em / 32.0 } else { 0.0 }).render(&mut scaler, glyph)?;
                let corner = pixel.as_ivec2().saturating_add(IVec2::new(mask.placement.left, -mask.placement.top));
                let size = IVec2::new(mask.placement.width as i32, mask.placement.height as i32);
                (size.min_element() > 0).then_some((corner, size, mask.data))
            };
            let reach = GLYPH_REACH * self.style.size;
            let near = TextRegion { min: region.min - reach, max: region.max + reach };
            let is_near = |&&(_, at): &&(GlyphId, Vec2)| {
                region == self.bounds() || near.contains(TextRegion { min: at, max: at })
            };
            self.glyphs.iter().filter(is_near).filter_map(render).collect()
        });
        let min = masks.iter().map(|(corner, ..)| *corner).reduce(IVec2::min)?;
        let size =
            masks.iter().map(|(corner, size, _)| corner.saturating_add(*size)).reduce(IVec2::max)?.saturating_sub(min);
        if size.max_element() as f32 > 2.0 * MAX_RASTER_SIDE {
            return None;
        }
        let mut coverage = vec![0u8; size.element_product() as usize];
        for (corner, glyph_size, mask) in &masks {
            for (y, row) in (corner.y - min.y..).zip(mask.chunks(glyph_size.x as usize)) {
                let start = (y * size.x + corner.x - min.x) as usize;
                coverage[start..].iter_mut().zip(row).for_each(|(sum, &more)| *sum = sum.saturating_add(more));
            }
        }
        Some((
            Bitmap::from_pixels(size.as_uvec2(), coverage.into_iter().map(|alpha| u32::from(alpha) * 0x0101_0101)),
            min,
        ))
    }

    fn bounds(&self) -> TextRegion {
        let min = Vec2::new(self.line_start(self.size.x), 0.0);
        TextRegion { min, max: min + self.size }
    }

    fn line_start(&self, width: f32) -> f32 {
        match self.style.align {
            TextAlign::Start => 0.0,
            TextAlign::Center => (-0.5 * width).round(),
            TextAlign::End => -width,
        }
    }

    fn add_line(&mut self, line: &[Cluster], baseline: f32) {
        let width: f32 = line.iter().map(|cluster| cluster.advance).sum();
        let mut x = self.line_start(width);
        for cluster in line {
            self.glyphs.extend(cluster.glyphs.iter().map(|&(glyph, offset)| (glyph, offset + Vec2::new(x, baseline))));
            x += cluster.advance;
            self.missing = self.missing.or(cluster.missing);
        }
        let step = if self.size.y == 0.0 { 1.0 } else { self.style.line_height };
        self.size = Vec2::new(self.size.x.max(width), self.size.y + step * self.style.size);
    }
}

/// The first line and the rest. It breaks at a space if it can, and drops the spaces there.
fn break_line(clusters: &[Cluster], max_width: f32) -> (&[Cluster], &[Cluster]) {
    let mut width = 0.0;
    let overflow = clusters.iter().position(|cluster| {
        width += cluster.advance;
        width > max_width
    });
    let Some(overflow) = overflow else { return (clusters, &[]) };
    let word_end = clusters[..=overflow].windows(2).rposition(|pair| !pair[0].is_space && pair[1].is_space);
    let (line, rest) = clusters.split_at(word_end.map_or(overflow.max(1), |last| last + 1));
    (line, &rest[rest.iter().take_while(|cluster| cluster.is_space).count()..])
}
