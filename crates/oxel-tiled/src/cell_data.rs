//! Checks the text that holds a tile layer's cells. The `tiled` crate assumes that there are as many
//! as the layer's size says, and would decompress any amount of data.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};

/// The advice for a format that is not supported, with the names that Tiled shows.
const REMEDY: &str = "set the map's Tile Layer Format to CSV, or to Base64 with zlib or gzip";

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Csv,
    Base64,
    Zlib,
    Gzip,
}

impl Encoding {
    pub fn new(encoding: Option<&str>, compression: Option<&str>) -> Result<Self, String> {
        match (encoding, compression) {
            (Some("csv"), None) => Ok(Self::Csv),
            (Some("base64"), None) => Ok(Self::Base64),
            (Some("base64"), Some("zlib")) => Ok(Self::Zlib),
            (Some("base64"), Some("gzip")) => Ok(Self::Gzip),
            (_, Some(other)) => Err(format!("{other} compression is not supported; {REMEDY}")),
            (other, None) => Err(format!("the {} layer format is not supported; {REMEDY}", other.unwrap_or("XML"))),
        }
    }

    /// Checks that `text`, which has no white space at its ends, holds `count` cells that each pass `check_cell`.
    pub fn check(self, text: &str, count: u64, check_cell: impl Fn(u32) -> Result<(), String>) -> Result<(), String> {
        let mut found = 0;
        let mut visit = |gid| {
            found += 1;
            check_cell(gid)
        };
        if let Self::Csv = self {
            for word in text.split(',').map(str::trim) {
                visit(
                    word.parse()
                        .map_err(|_| format!("\"{word:.20}\" is no tile's number; save it again from Tiled"))?,
                )?;
            }
        } else {
            // A cell is four bytes. One cell more than `count` is enough to tell that there are too many.
            let bytes = self.decode(text, 4 * (count + 1))?;
            bytes.as_chunks().0.iter().try_for_each(|&gid| visit(u32::from_le_bytes(gid)))?;
        }
        if found == count {
            return Ok(());
        }
        let found = if found > count { "more".to_owned() } else { found.to_string() };
        Err(format!("a layer's size asks for {count} cells, and its data has {found}; save it again from Tiled"))
    }

    /// Decodes Base64 and decompresses the result, stopping after `limit` bytes.
    fn decode(self, text: &str, limit: u64) -> Result<Vec<u8>, String> {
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
