//! What a JPEG's markers say, where its decoder does not tell.

const START_OF_SCAN: u8 = 0xda;

/// The file from each marker on, up to where the pixels begin.
fn segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(bytes.get(2..), |rest| match **rest {
        [0xff, 0xff, ..] => rest.get(1..),
        [0xff, marker, high, low, ..] if marker != START_OF_SCAN => {
            Some(rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default())
        }
        _ => None,
    })
}

/// Whether the pixels are followed by the end marker. The decoder would fill what is missing with grey.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    // The segments before the pixels may hold a thumbnail with an end marker of its own.
    segments(bytes).last().is_some_and(|pixels| pixels.windows(2).any(|pair| pair == [0xff, 0xd9]))
}

/// The name of its variant, with its article, if the decoder cannot read that.
pub(crate) fn unsupported_variant(bytes: &[u8]) -> Option<&'static str> {
    // The marker that starts a frame says how it is coded. Its length and the bits of a sample follow.
    segments(bytes).find_map(|segment| match segment {
        [0xff, 0xc1 | 0xc2, _, _, 12, ..] => Some("a 12-bit JPEG"),
        [0xff, 0xc3 | 0xcb, ..] => Some("a lossless JPEG"),
        [0xff, 0xc5..=0xc7 | 0xcd..=0xcf | 0xde, ..] => Some("a hierarchical JPEG"),
        [0xff, 0xc9 | 0xca, ..] => Some("an arithmetic-coded JPEG"),
        [0xff, 0xf7, ..] => Some("a JPEG-LS image"),
        _ => None,
    })
}
