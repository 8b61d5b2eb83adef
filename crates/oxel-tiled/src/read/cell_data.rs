//! Decodes the cells of a tile layer.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use oxel_documents::Element;
use ruzstd::decoding::StreamingDecoder;

use super::attributes::{Attributes, parse_id};

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64,
}

#[derive(Clone, Copy)]
enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

/// The `count` cells in `part`, which is the element `data` itself or a chunk of it. No more than that are decoded.
pub(super) fn cells<'a>(data: &Element, part: &'a Element, count: u64) -> Result<Cow<'a, [u32]>, String> {
    // One cell more is enough to tell that there are too many.
    let most = count + 1;
    let cells: Cow<'_, [u32]> = match data
        .one_of("encoding", &[("csv", Encoding::Csv), ("base64", Encoding::Base64)])?
    {
        None => Cow::Borrowed(&part.cells),
        Some(Encoding::Csv) => {
            // Other editors end each row with a comma, or none of them.
            let words = part.text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            let bad = |word| part.error(format_args!("\"{word:.20}\" is no tile's number; save it again from Tiled"));
            words.take(most as usize).map(|word| parse_id(word).ok_or_else(|| bad(word))).collect::<Result<_, _>>()?
        }
        Some(Encoding::Base64) => {
            bytes(data, part, 4 * most)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    let found = match cells.len() as u64 {
        found if found == count => return Ok(cells),
        found if found < count => found.to_string(),
        _ => "more".to_owned(),
    };
    Err(part.error(format_args!("its size asks for {count} cells, and its data has {found}; save it again from Tiled")))
}

/// The bytes that the Base64 in `part` stands for, up to `limit` of them.
pub(super) fn bytes(data: &Element, part: &Element, limit: u64) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::error::Error| {
        part.error(format_args!("the data is damaged ({cause}); save it again from Tiled"))
    };
    let text: String = part.text.split_whitespace().collect();
    let packed = STANDARD_NO_PAD.decode(text.trim_end_matches('=')).map_err(|cause| damaged(&cause))?;
    let compressions = [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let reader: Box<dyn Read> = match data.one_of("compression", &compressions)? {
        None => Box::new(&packed[..]),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(&packed[..])),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(&packed[..])),
        Some(Compression::Zstd) => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}
