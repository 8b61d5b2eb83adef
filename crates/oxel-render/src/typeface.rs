//! Opening a font file.

use std::borrow::Cow;

use swash::{CacheKey, FontRef};

const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"hhea", b"hmtx", b"cmap", b"maxp"];
const OUTLINE_TABLES: [&[u8; 4]; 3] = [b"glyf", b"CFF ", b"CFF2"];

/// Damage in these can keep the shaper busy for minutes. Other checksums are not looked at, since
/// fonts that work well often have them wrong.
const SHAPING_TABLES: [&[u8; 4]; 6] = [b"GDEF", b"GSUB", b"GPOS", b"morx", b"kerx", b"kern"];

/// Why some bytes are not a font.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FontError {
    /// It is something else, or cut short.
    #[error("it is not a whole TrueType or OpenType font; use a .ttf or .otf file")]
    NotWhole,
    /// The table of this name does not match its checksum.
    #[error("its {0} table is damaged; get or export the font again")]
    Damaged(String),
}

/// A font file.
#[derive(Debug)]
pub struct Typeface {
    data: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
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
        let is_whole = REQUIRED_TABLES.into_iter().all(has_table) && OUTLINE_TABLES.into_iter().any(has_table);
        let metrics = font.metrics(&[]);
        if !is_whole || metrics.units_per_em == 0 || metrics.ascent + metrics.descent <= 0.0 {
            return Err(FontError::NotWhole);
        }
        Ok(Self { offset: font.offset, key: font.key, data })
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
