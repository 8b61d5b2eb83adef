//! Checks the text that holds a tile layer's cells. The `tiled` crate trusts it to fill the layer,
//! and would inflate it without end.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::Refusable;

/// What the editor calls the setting.
const REMEDY: &str = "set the map's Tile Layer Format to CSV, or to Base64 with zlib or gzip";

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64,
    Zlib,
    Gzip,
}

impl Encoding {
    pub fn new(encoding: Option<&str>, compression: Option<&str>) -> Refusable<Self> {
        match (encoding, compression) {
            (Some("csv"), None) => Ok(Self::Csv),
            (Some("base64"), None) => Ok(Self::Base64),
            (Some("base64"), Some("zlib")) => Ok(Self::Zlib),
            (Some("base64"), Some("gzip")) => Ok(Self::Gzip),
            (_, Some(other)) => Err(format!("{other} compression is not supported; {REMEDY}")),
            (other, None) => Err(format!("the {} layer format is not supported; {REMEDY}", other.unwrap_or("XML"))),
        }
    }

    /// Checks that `text`, which has no white space at its ends, holds `count` cells that each pass `check`.
    pub fn check(self, text: &str, count: u64, check: impl Fn(u32) -> Refusable) -> Refusable {
        let mut found = 0;
        let mut cell = |gid| {
            found += 1;
            check(gid)
        };
        if let Self::Csv = self {
            for word in text.split(',').map(str::trim) {
                cell(
                    word.parse()
                        .map_err(|_| format!("\"{word:.20}\" is no tile's number; save it again from Tiled"))?,
                )?;
            }
        } else {
            let bytes = self.unpack(text, 4 * (count + 1))?;
            bytes.as_chunks().0.iter().try_for_each(|&gid| cell(u32::from_le_bytes(gid)))?;
        }
        if found == count {
            return Ok(());
        }
        let found = if found > count { "more".to_owned() } else { found.to_string() };
        Err(format!("a layer's size asks for {count} cells, and its data has {found}; save it again from Tiled"))
    }

    /// At most the first `limit` bytes.
    fn unpack(self, text: &str, limit: u64) -> Refusable<Vec<u8>> {
        let damaged =
            |cause: &dyn std::error::Error| format!("a layer's data is damaged ({cause}); save it again from Tiled");
        let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
        let reader: Box<dyn Read> = match self {
            Self::Zlib => Box::new(ZlibDecoder::new(&packed[..])),
            Self::Gzip => Box::new(GzDecoder::new(&packed[..])),
            Self::Csv | Self::Base64 => Box::new(&packed[..]),
        };
        let mut bytes = Vec::new();
        reader.take(limit).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        Ok(bytes)
    }
}
