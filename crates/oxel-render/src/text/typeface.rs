//! Opening a font file.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use swash::proxy::CharmapProxy;
use swash::{CacheKey, Charmap, FontRef, GlyphId, Setting};

use super::digits::PlainDigits;

const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"hhea", b"hmtx", b"cmap", b"maxp"];
const GLYPH_TABLES: [&[u8; 4]; 6] = [b"glyf", b"CFF ", b"CFF2", b"EBDT", b"CBDT", b"sbix"];
const COLOR_TABLES: [&[u8; 4]; 3] = [b"COLR", b"CBDT", b"sbix"];

/// Damage in these can keep the shaper busy for minutes. Other checksums are not looked at, since
/// fonts that work well often have them wrong.
const SHAPING_TABLES: [&[u8; 4]; 6] = [b"GDEF", b"GSUB", b"GPOS", b"morx", b"kerx", b"kern"];

/// `cargo oxel ship web` leaves outlines out of the built-in fonts. This table has a bit for each glyph, the lowest
/// first, which is set for those.
const LEFT_OUT_TABLE: &[u8; 4] = b"Oxel";

/// Why some bytes are not a font.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FontError {
    /// It is something else, or cut short.
    #[error("it is not a whole TrueType or OpenType font; use a .ttf or .otf file")]
    NotWhole,
    /// The table of this name does not match its checksum.
    #[error("its {0} table is damaged; get or export the font again")]
    Damaged(String),
    /// Its glyphs would all be blank.
    #[error("its colour glyphs are in the format COLRv1, which is not supported; use a COLRv0, CBDT or sbix version")]
    ColrV1,
}

/// A font file.
pub struct Typeface {
    data: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
    charmap: CharmapProxy,
    /// How far down its em square the baseline lies, from 0 to 1.
    pub(crate) baseline: f32,
    pub(crate) has_color: bool,
    has_weight_axis: bool,
    plain_digits: OnceLock<Option<PlainDigits>>,
    left_out: Vec<u8>,
}

/// A font at some weight.
#[derive(Clone)]
pub struct Face {
    /// The font.
    pub typeface: Arc<Typeface>,
    /// 400 is normal and 700 bold. A font that is not variable is thickened from [`BOLD`](Self::BOLD) up.
    pub weight: u16,
}

impl Face {
    /// The least weight that counts as bold.
    pub const BOLD: u16 = 600;

    pub(crate) fn variation(&self) -> Option<Setting<f32>> {
        self.typeface.has_weight_axis.then(|| ("wght", f32::from(self.weight)).into())
    }

    pub(crate) fn is_thickened(&self) -> bool {
        self.weight >= Self::BOLD && !self.typeface.has_weight_axis
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.typeface, &other.typeface) && self.weight == other.weight
    }
}

impl Typeface {
    /// Opens a TrueType or OpenType font, or the first of a collection.
    pub fn new(data: impl Into<Cow<'static, [u8]>>) -> Result<Self, FontError> {
        let data = data.into();
        let font = FontRef::from_index(&data, 0).ok_or(FontError::NotWhole)?;
        let tables = tables_of(font).ok_or(FontError::NotWhole)?;
        if let Some(table) = tables.iter().find(|table| SHAPING_TABLES.contains(&&table.name) && !table.is_intact()) {
            return Err(FontError::Damaged(table.name.escape_ascii().to_string()));
        }
        let has_table = |name: &[u8; 4]| font.table(swash::tag_from_bytes(name)).is_some();
        let is_whole = REQUIRED_TABLES.into_iter().all(has_table) && GLYPH_TABLES.into_iter().any(has_table);
        let metrics = font.metrics(&[]);
        if !is_whole || metrics.units_per_em == 0 || metrics.ascent + metrics.descent <= 0.0 {
            return Err(FontError::NotWhole);
        }
        // Version 1, with no glyphs of version 0 and no bitmaps to fall back on.
        if matches!(font.table(swash::tag_from_bytes(b"COLR")), Some([0, 1, 0, 0, ..]))
            && font.color_strikes().len() == 0
        {
            return Err(FontError::ColrV1);
        }
        Ok(Self {
            offset: font.offset,
            key: font.key,
            charmap: CharmapProxy::from_font(&font),
            baseline: metrics.ascent / (metrics.ascent + metrics.descent),
            has_color: COLOR_TABLES.into_iter().any(has_table),
            has_weight_axis: font.variations().find_by_tag(swash::tag_from_bytes(b"wght")).is_some(),
            plain_digits: OnceLock::new(),
            left_out: font.table(swash::tag_from_bytes(LEFT_OUT_TABLE)).unwrap_or_default().to_vec(),
            data,
        })
    }

    /// Whether the font has a letter, but its outline was left out when the game was shipped.
    pub fn has_left_out(&self, letter: char) -> bool {
        self.is_left_out(self.charmap().map(letter))
    }

    pub(super) fn is_left_out(&self, glyph: GlyphId) -> bool {
        self.left_out.get(usize::from(glyph / 8)).is_some_and(|bits| bits >> (glyph % 8) & 1 == 1)
    }

    pub(super) fn plain_digits(&self) -> Option<&PlainDigits> {
        self.plain_digits.get_or_init(|| PlainDigits::of(self.font()).filter(|_| !self.has_weight_axis)).as_ref()
    }

    pub(crate) fn charmap(&self) -> Charmap<'_> {
        self.charmap.materialize(&self.font())
    }

    pub(crate) fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.data, offset: self.offset, key: self.key }
    }
}

struct Table<'a> {
    name: [u8; 4],
    checksum: u32,
    bytes: &'a [u8],
}

/// `None` unless every table lies within the file.
fn tables_of(font: FontRef<'_>) -> Option<Vec<Table<'_>>> {
    let (header, records) = font.data.get(font.offset as usize..)?.split_first_chunk::<12>()?;
    let count = usize::from(u16::from_be_bytes([header[4], header[5]]));
    let table = |&[name, checksum, offset, length]: &[[u8; 4]; 4]| {
        let [checksum, offset, length] = [checksum, offset, length].map(u32::from_be_bytes);
        Some(Table { name, checksum, bytes: font.data.get(offset as usize..)?.get(..length as usize)? })
    };
    records.as_chunks().0.as_chunks().0.get(..count)?.iter().map(table).collect()
}

impl Table<'_> {
    fn is_intact(&self) -> bool {
        let word = |bytes: &[u8]| u32::from_be_bytes(std::array::from_fn(|index| *bytes.get(index).unwrap_or(&0)));
        self.bytes.chunks(4).map(word).fold(0, u32::wrapping_add) == self.checksum
    }
}
