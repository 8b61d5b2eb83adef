//! Leaves the outlines that a game does not need out of a built-in font.
//!
//! Every glyph keeps its number, its width and its kerning. So text is laid out as it is natively, and a replay plays
//! the same, even where a letter is missing. The engine draws such a letter as a box, and warns of it.

use std::collections::{BTreeSet, HashSet};

use read_fonts::collections::IntSet;
use read_fonts::tables::glyf::Glyph;
use read_fonts::types::GlyphId;
use read_fonts::{FontRef, TableProvider};
use unicode_script::{Script, UnicodeScript};

use crate::report::Outcome;
use crate::ship::package::BuiltInFont;

/// It has a bit for each glyph that is left out. `oxel-render` reads it.
const LEFT_OUT_TABLE: [u8; 4] = *b"Oxel";

/// What only other programs read. The copyright notice is among the licences, and the kerning is also in GPOS.
const UNUSED_TABLES: [&[u8; 4]; 5] = [b"name", b"post", b"kern", b"MATH", b"FFTM"];

/// What the engine asks its page for.
pub fn key(font: BuiltInFont) -> &'static str {
    match font {
        BuiltInFont::SansSerif => "sans-serif",
        BuiltInFont::Bold => "bold",
        BuiltInFont::Serif => "serif",
        BuiltInFont::Monospace => "monospace",
    }
}

fn whole(font: BuiltInFont) -> &'static [u8] {
    match font {
        BuiltInFont::SansSerif => dejavu::sans::regular(),
        BuiltInFont::Bold => dejavu::sans::bold(),
        BuiltInFont::Serif => dejavu::serif::regular(),
        BuiltInFont::Monospace => dejavu::sans_mono::regular(),
    }
}

/// Letters that are kept or left out together.
#[derive(PartialEq, Eq, Hash)]
enum Set {
    /// The Latin letters of Europe's languages, their accents, and punctuation. A player's name may hold any.
    Always,
    Script(Script),
    /// Symbols, by their code without its last bits.
    Neighbours(u32),
}

fn set_of(letter: char) -> Set {
    match (u32::from(letter), letter.script()) {
        (0..=0x17f | 0x218..=0x21b | 0x300..=0x328 | 0x2000..=0x203a | 0x20ac | 0xfb00..=0xfb06 | 0xfffd, _) => {
            Set::Always
        }
        // Arabic's marks and signs are shared with other scripts, and would count as none.
        (0x600..=0x6ff, _) => Set::Script(Script::Arabic),
        (code, Script::Common | Script::Inherited | Script::Unknown) => Set::Neighbours(code >> 7),
        (_, script) => Set::Script(script),
    }
}

/// A font file with the outlines of `letters`, and of all that belong with them.
pub fn trimmed(font: BuiltInFont, letters: &BTreeSet<char>) -> Outcome<Vec<u8>> {
    let font = FontRef::new(whole(font))?;
    let (is_kept, loca, glyf) = (kept_glyphs(&font, letters)?, font.loca(None)?, font.glyf()?);
    let (mut outlines, mut offsets) = (Vec::new(), Vec::new());
    for (glyph, &is_kept) in is_kept.iter().enumerate() {
        offsets.extend((outlines.len() as u32).to_be_bytes());
        if let (true, Some(start), Some(end)) = (is_kept, loca.get_raw(glyph), loca.get_raw(glyph + 1)) {
            outlines.extend(&glyf.offset_data().as_bytes()[start as usize..end as usize]);
        }
    }
    offsets.extend((outlines.len() as u32).to_be_bytes());
    let left_out =
        is_kept.chunks(8).map(|eight| eight.iter().rev().fold(0, |bits, &is_kept| bits << 1 | u8::from(!is_kept)));

    let mut tables = vec![(LEFT_OUT_TABLE, left_out.collect()), (*b"glyf", outlines), (*b"loca", offsets)];
    for record in font.table_directory.table_records() {
        let name = record.tag().to_be_bytes();
        if !UNUSED_TABLES.contains(&&name) && tables.iter().all(|(known, _)| *known != name) {
            tables.extend(font.table_data(record.tag()).map(|table| (name, table.as_bytes().to_vec())));
        }
    }
    Ok(font_file(tables))
}

/// Whether each glyph is needed: for a letter, for a ligature or another form of those, or as a part of any.
fn kept_glyphs(font: &FontRef<'_>, letters: &BTreeSet<char>) -> Outcome<Vec<bool>> {
    let sets: HashSet<Set> = letters.iter().copied().map(set_of).chain([Set::Always]).collect();
    let (_, _, charmap) = font.cmap()?.best_subtable().ok_or("a built-in font has no map of letters")?;
    let wanted =
        charmap.iter().filter(|&(code, _)| char::from_u32(code).is_some_and(|letter| sets.contains(&set_of(letter))));
    let mut glyphs: IntSet<GlyphId> = wanted.map(|(_, glyph)| glyph).chain([GlyphId::NOTDEF]).collect();
    font.gsub()?.closure_glyphs(&IntSet::all(), &mut glyphs)?;

    let (mut is_kept, mut waiting) = (vec![false; font.maxp()?.num_glyphs().into()], Vec::from_iter(glyphs.iter()));
    let (loca, glyf) = (font.loca(None)?, font.glyf()?);
    while let Some(glyph) = waiting.pop() {
        is_kept[glyph.to_u32() as usize] = true;
        if let Some(Glyph::Composite(parts)) = loca.get(glyph, &glyf).and_then(|found| found.into_glyph()) {
            waiting.extend(parts.components().map(|part| part.glyph));
        }
    }
    Ok(is_kept)
}

/// A TrueType file of some tables.
fn font_file(mut tables: Vec<([u8; 4], Vec<u8>)>) -> Vec<u8> {
    tables.sort();
    let (count, power) = (tables.len() as u16, tables.len().ilog2() as u16);
    // Its version, and then the numbers for a binary search of the tables.
    let mut file = [1, 0, count, 16 << power, power, 16 * count - (16 << power)].map(u16::to_be_bytes).concat();
    let mut bodies = Vec::new();
    for (name, mut table) in tables {
        let (offset, length) = (12 + 16 * usize::from(count) + bodies.len(), table.len());
        table.resize(length.next_multiple_of(4), 0);
        let checksum = table.as_chunks().0.iter().copied().map(u32::from_be_bytes).fold(0, u32::wrapping_add);
        file.extend(
            [name, checksum.to_be_bytes(), (offset as u32).to_be_bytes(), (length as u32).to_be_bytes()].as_flattened(),
        );
        bodies.extend(table);
    }
    [file, bodies].concat()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Affine2, Vec2};
    use oxel_render::{Face, TextAlign, TextLayout, TextRun, TextStyle, Typeface};

    use super::*;

    const FONTS: [BuiltInFont; 4] =
        [BuiltInFont::SansSerif, BuiltInFont::Bold, BuiltInFont::Serif, BuiltInFont::Monospace];

    /// The size of a text, its pixels, and its first missing letter.
    fn shown(file: Vec<u8>, text: &str) -> (Vec2, Vec<Vec<u8>>, Option<char>) {
        let faces = [Face { typeface: Arc::new(Typeface::new(file).unwrap()), weight: 400 }].into();
        let style = TextStyle { line_height: 1.2, align: TextAlign::Start, max_width: None };
        let layout = TextLayout::new(text.to_owned(), [TextRun { end: text.len(), size: 15.0, faces }].into(), style);
        let layers = layout.rasterize(
            layout.region_to_draw(1.0, Affine2::IDENTITY, Vec2::splat(2000.0), 0.0),
            1.0,
            None,
            usize::MAX,
        );
        let pixels = layers.iter().map(|layer| layer.raster.bitmap.to_rgba()).collect();
        (layout.size(), pixels, layout.missing_letter().map(|(letter, _)| letter))
    }

    #[test]
    fn one_letter_brings_its_script_and_each_pixel_is_as_with_the_whole_font() {
        let texts = [
            ("", "Office AV 0123 Zoë Łódź – “€” ne\u{301}e É"),
            ("ệ", "Tiếng Việt ơ"),
            ("ж", "Съешь ещё"),
            ("α", "Ωμέγα"),
            ("ب", "السَّلام عليكم، لا"),
            ("→", "←↑↓"),
        ];
        for (font, (hint, text)) in FONTS.into_iter().flat_map(|font| texts.map(|text| (font, text))) {
            let trimmed = trimmed(font, &hint.chars().collect()).unwrap();
            assert!(trimmed.len() < whole(font).len() * 2 / 3);
            assert!(shown(trimmed, text) == shown(whole(font).to_vec(), text), "{font:?}: {text}");
        }
    }

    #[test]
    fn a_letter_that_is_left_out_is_reported_and_takes_the_same_room() {
        let font = BuiltInFont::SansSerif;
        let [trimmed, whole] =
            [trimmed(font, &BTreeSet::new()).unwrap(), whole(font).to_vec()].map(|file| shown(file, "a Ж"));
        assert_eq!((trimmed.0, trimmed.2, whole.2), (whole.0, Some('Ж'), None));
    }
}
