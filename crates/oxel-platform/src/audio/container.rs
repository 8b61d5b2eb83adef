//! Finds the sound in a file. Players forgive loose lengths and large tags, and Symphonia does not.

use std::ops::Range;

use super::ClipError;
use super::bytes::Bytes;

/// A writer that cannot go back to fill in a length leaves zero there, or at least this.
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;

/// Some writers count the header into the length of the samples.
const LENGTH_SLACK: u64 = 64;

/// No format of a WAV takes more bytes to describe.
const MAX_FORMAT_LENGTH: u64 = 1 << 17;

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

/// What Symphonia is to read: `header`, and then a part of the file.
#[derive(Clone)]
pub(super) struct Payload {
    pub header: Vec<u8>,
    pub body: Range<u64>,
}

impl Payload {
    pub fn find(file: &dyn Bytes) -> Result<Self, ClipError> {
        let start = after_leading_tags(file);
        let has_mark = |at: usize, mark: &[u8]| array::<4>(file, start + at as u64).is_some_and(|found| found == mark);
        if let Some((.., name)) = OTHER_FORMATS.iter().find(|(at, mark, _)| has_mark(*at, mark)) {
            return Err(ClipError::Unsupported((*name).to_owned()));
        }
        if has_mark(0, b"RIFF") && has_mark(8, b"WAVE") {
            return Self::of_wav(file, start);
        }
        let end = if has_mark(0, b"OggS") { file.size() } else { before_trailing_tags(file, start) };
        Ok(Self { header: Vec::new(), body: start..end })
    }

    /// The format and the samples of a WAV, under a header whose lengths are right.
    fn of_wav(file: &dyn Bytes, start: u64) -> Result<Self, ClipError> {
        let missing = |part| ClipError::Damaged(format!("its {part} missing"));
        let format = chunk(file, start, b"fmt ").filter(|&(_, length)| length <= MAX_FORMAT_LENGTH);
        let (format_start, format_length) = format.ok_or_else(|| missing("format is"))?;
        let mut format = vec![0; format_length.next_multiple_of(2) as usize];
        file.read_at(format_start, &mut format).map_err(|_| missing("format is"))?;
        let (samples, stated) = chunk(file, start, b"data").ok_or_else(|| missing("samples are"))?;

        let rest = file.size() - samples;
        let has_true_riff_length = length_at(file, start + 4) == Some(file.size() - start - 8);
        let is_unknown = stated >= UNKNOWN_LENGTH || (stated == 0 && !has_true_riff_length);
        if !is_unknown && stated > rest + LENGTH_SLACK {
            return Err(missing("end is"));
        }
        let length = if is_unknown { rest } else { stated.min(rest) };
        let header = [
            b"RIFF\xff\xff\xff\xffWAVEfmt ".as_slice(),
            &(format_length as u32).to_le_bytes(),
            &format,
            b"data",
            &u32::try_from(length).unwrap_or(u32::MAX).to_le_bytes(),
        ];
        Ok(Self { header: header.concat(), body: samples..samples + length })
    }
}

/// Where the contents of a WAV's chunk start, and the length that it states.
fn chunk(file: &dyn Bytes, start: u64, name: &[u8; 4]) -> Option<(u64, u64)> {
    let mut place = start + 12;
    loop {
        let (found, length) = (array(file, place)?, length_at(file, place + 4)?);
        if found == *name {
            return Some((place + 8, length));
        }
        place += 8 + length.next_multiple_of(2);
    }
}

fn array<const N: usize>(file: &dyn Bytes, place: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.read_at(place, &mut bytes).ok().map(|()| bytes)
}

/// Four bytes, the lowest first.
fn length_at(file: &dyn Bytes, place: u64) -> Option<u64> {
    array(file, place).map(|bytes| u32::from_le_bytes(bytes).into())
}

/// Skips ID3v2 tags unread, so that neither their size nor a flaw in them matters.
fn after_leading_tags(file: &dyn Bytes) -> u64 {
    let mut start = 0;
    while let Some([b'I', b'D', b'3', _, _, _, length @ ..]) = array::<10>(file, start)
        && let end = start + 10 + length.iter().fold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f))
        && end <= file.size()
    {
        start = end;
    }
    start
}

/// Cuts off an ID3v1 tag and an APE tag, whose cover art could pass for MP3 frames.
fn before_trailing_tags(file: &dyn Bytes, start: u64) -> u64 {
    let tag_at = |end: u64, length: u64, mark: &[u8]| {
        end.checked_sub(length)
            .filter(|&place| place >= start && array::<8>(file, place).is_some_and(|found| found.starts_with(mark)))
    };
    let end = tag_at(file.size(), 128, b"TAG").unwrap_or(file.size());
    let ape_length = tag_at(end, 32, b"APETAGEX").and_then(|footer| length_at(file, footer + 12));
    end.saturating_sub(ape_length.unwrap_or(0)).max(start)
}
