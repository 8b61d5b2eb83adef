//! Finds the sound in a file. Players forgive loose lengths and large tags, and Symphonia does not.

use super::ClipError;

/// A writer that cannot go back to fill in a length leaves zero there, or at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// Some writers count the header into the length of the samples.
const LENGTH_SLACK: usize = 64;

/// Where a format's mark stands, the mark, and the format's name. Bytes of these could pass for MP3 frames.
const OTHER_FORMATS: [(usize, &[u8], &str); 7] = [
    (0, b"fLaC", "a FLAC file"),
    (0, b"FORM", "an AIFF file"),
    (0, b"MThd", "a MIDI file"),
    (0, b"RF64", "an RF64 file"),
    (0, b"\x1a\x45\xdf\xa3", "a WebM or Matroska file"),
    (0, b"\x30\x26\xb2\x75", "a WMA file"),
    (4, b"ftyp", "an MP4 or M4A file"),
];

/// What Symphonia is to read: `header`, and then `body`.
pub(super) struct Stream<'a> {
    pub header: Vec<u8>,
    pub body: &'a [u8],
}

impl<'a> Stream<'a> {
    pub fn find(file: &'a [u8]) -> Result<Self, ClipError> {
        let file = without_leading_tags(file);
        let has_mark = |at: usize, mark: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if let Some((.., name)) = OTHER_FORMATS.iter().find(|(at, mark, _)| has_mark(*at, mark)) {
            return Err(ClipError::Unsupported((*name).to_owned()));
        }
        if has_mark(0, b"RIFF") && has_mark(8, b"WAVE") {
            return Self::of_wav(file);
        }
        Ok(Self { header: Vec::new(), body: if has_mark(0, b"OggS") { file } else { without_trailing_tags(file) } })
    }

    /// The format and the samples of a WAV, under a header whose lengths are right.
    fn of_wav(file: &'a [u8]) -> Result<Self, ClipError> {
        let missing = |part| ClipError::Damaged(format!("its {part} missing"));
        let (format_length, format) = chunk(file, b"fmt ").ok_or_else(|| missing("format is"))?;
        let format =
            format.get(..format_length.saturating_add(format_length % 2)).ok_or_else(|| missing("format is"))?;
        let (stated, rest) = chunk(file, b"data").ok_or_else(|| missing("samples are"))?;

        let riff_length = length_at(file, 4);
        let has_true_riff_length = riff_length == file.len() - 8;
        let is_unknown = stated >= UNKNOWN_LENGTH || (stated == 0 && !has_true_riff_length);
        if !is_unknown && stated > rest.len() + LENGTH_SLACK {
            return Err(missing("end is"));
        }
        let body = if is_unknown { rest } else { &rest[..stated.min(rest.len())] };
        let header = [
            b"RIFF\xff\xff\xff\xffWAVEfmt ".as_slice(),
            &(format_length as u32).to_le_bytes(),
            format,
            b"data",
            &u32::try_from(body.len()).unwrap_or(u32::MAX).to_le_bytes(),
        ];
        Ok(Self { header: header.concat(), body })
    }
}

/// The length that a WAV states for a chunk, and all of the file after that chunk's header.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<(usize, &'a [u8])> {
    let mut rest = file.get(12..)?;
    loop {
        let (header, content) = rest.split_first_chunk::<8>()?;
        let length = length_at(header, 4);
        if header.starts_with(name) {
            return Some((length, content));
        }
        rest = content.get(length.checked_next_multiple_of(2)?..)?;
    }
}

/// Four bytes, the lowest first.
fn length_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index])) as usize
}

/// Skips ID3v2 tags unread, so that neither their size nor a flaw in them matters.
fn without_leading_tags(mut file: &[u8]) -> &[u8] {
    while let Some(([b'I', b'D', b'3', _, _, _, length @ ..], rest)) = file.split_first_chunk::<10>()
        && let Some(rest) = rest.get(length.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f))..)
    {
        file = rest;
    }
    file
}

/// Cuts off an ID3v1 tag and an APE tag, whose cover art could pass for MP3 frames.
fn without_trailing_tags(mut file: &[u8]) -> &[u8] {
    if let Some((rest, [b'T', b'A', b'G', ..])) = file.split_last_chunk::<128>() {
        file = rest;
    }
    match file.last_chunk::<32>() {
        Some(footer) if footer.starts_with(b"APETAGEX") => &file[..file.len().saturating_sub(length_at(footer, 12))],
        _ => file,
    }
}
