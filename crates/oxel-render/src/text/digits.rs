//! Numbers are the text that changes most often, and in most fonts they need no shaping.

use swash::shape::ShapeContext;
use swash::{FontRef, GlyphId};

/// The glyph of each digit, and its advance in the font's units.
pub(super) struct PlainDigits {
    glyphs: [(GlyphId, f32); 10],
    units_per_em: f32,
}

impl PlainDigits {
    /// `None` if the font lacks a digit, or kerns, joins or replaces any beside another.
    pub fn of(font: FontRef<'_>) -> Option<Self> {
        let (charmap, metrics) = (font.charmap(), font.glyph_metrics(&[]));
        let ids: [GlyphId; 10] = std::array::from_fn(|digit| charmap.map(b'0' + digit as u8));
        let glyphs = ids.map(|id| (id, metrics.advance_width(id)));

        let every_pair: String = (0..100).map(|pair| format!("{pair:02}")).collect();
        let (mut context, mut shaped) = (ShapeContext::new(), Vec::new());
        let mut shaper = context.builder(font).build();
        shaper.add_str(&every_pair);
        shaper.shape_with(|cluster| {
            shaped.extend(cluster.glyphs.iter().map(|glyph| ((glyph.id, glyph.advance), glyph.x, glyph.y)));
        });
        let unshaped = every_pair.bytes().map(|digit| (glyphs[usize::from(digit - b'0')], 0.0, 0.0));
        let is_plain = !ids.contains(&0) && shaped.into_iter().eq(unshaped);
        is_plain.then(|| Self { glyphs, units_per_em: metrics.units_per_em().into() })
    }

    /// The glyph of an ASCII digit, and its advance at so many pixels per em.
    pub fn glyph(&self, digit: u8, size: f32) -> (GlyphId, f32) {
        let (id, advance) = self.glyphs[usize::from(digit - b'0')];
        (id, advance * (size / self.units_per_em))
    }
}
