//! From a file's bytes to its samples.
//!
//! The file is read twice. The first pass only counts, so that one too long is refused at once and
//! the samples of any other are allocated once.

use kira::Frame;
use symphonia::core::codecs::registry::CodecRegistry;

use super::bytes::Bytes;
use super::container::Payload;
use super::error::{ClipError, MAX_SAMPLES};
use super::formats::ClipFormats;
use super::interpolate::sample_at;
use super::packets::{Decoder, Link, Reader};

/// An MP3 that was cut or joined has a few frames in a row that cannot be decoded. More is lost sound.
const MAX_BAD_MP3_FRAMES: u32 = 8;

/// What an MP3 decodes to past its end, before that is cut off.
const MOST_PADDING: usize = 4096;

/// What the first pass finds.
pub(super) struct Extent {
    /// The samples of all links.
    pub length: usize,
    /// The highest of any link.
    pub rate: u32,
    pub links: usize,
}

/// All the samples of a file.
pub(super) fn decode(
    file: &dyn Bytes,
    payload: &Payload,
    formats: ClipFormats,
    extent: &Extent,
) -> Result<Vec<Frame>, ClipError> {
    let ((probe, codecs), mut frames, rate) = (formats.readers(), Vec::new(), extent.rate);
    reserve(&mut frames, MAX_SAMPLES.min(extent.length + MOST_PADDING), rate)?;
    let mut reader = Reader::open(file, payload, &probe)?;
    while let Some(link) = reader.next_link()? {
        if link.rate == rate {
            decode_link(&mut reader, &link, &codecs, &mut frames)?;
        } else {
            let mut slower = Vec::new();
            decode_link(&mut reader, &link, &codecs, &mut slower)?;
            let stride = f64::from(link.rate) / f64::from(rate);
            let count = (slower.len() as f64 / stride) as usize;
            reserve(&mut frames, count, rate)?;
            frames.extend((0..count).map(|index| sample_at(&slower, index as f64 * stride, false)));
        }
    }
    Ok(frames)
}

pub(super) fn measure(file: &dyn Bytes, payload: &Payload, formats: ClipFormats) -> Result<Extent, ClipError> {
    let mut reader = Reader::open(file, payload, &formats.readers().0)?;
    let (mut seconds, mut rate, mut links) = (0.0, 0, 0);
    while let Some(link) = reader.next_link()? {
        rate = rate.max(link.rate);
        let mut samples = 0_u64;
        while let Some(packet) = reader.next_packet(&link)? {
            samples = samples.saturating_add(link.samples_in(&packet));
            if samples > MAX_SAMPLES as u64 {
                return Err(ClipError::TooLong { rate });
            }
        }
        seconds += link.without_padding(samples as usize) as f64 / f64::from(link.rate);
        links += 1;
    }
    let length = (seconds * f64::from(rate)).round() as usize;
    if length > MAX_SAMPLES { Err(ClipError::TooLong { rate }) } else { Ok(Extent { length, rate, links }) }
}

/// Makes room for `more` samples, or says why there is none.
fn reserve(frames: &mut Vec<Frame>, more: usize, rate: u32) -> Result<(), ClipError> {
    let length = frames.len().saturating_add(more);
    if length > MAX_SAMPLES {
        return Err(ClipError::TooLong { rate });
    }
    if length <= frames.capacity() {
        return Ok(());
    }
    // Where the count fell short, a `Vec` left to itself would double.
    let room = more.max(frames.len() / 16).min(MAX_SAMPLES - frames.len());
    frames
        .try_reserve_exact(room)
        .map_err(|_| ClipError::OutOfMemory { mebibytes: (length * size_of::<Frame>()) >> 20 })
}

fn decode_link(
    reader: &mut Reader<'_>,
    link: &Link,
    codecs: &CodecRegistry,
    frames: &mut Vec<Frame>,
) -> Result<(), ClipError> {
    let (mut decoder, start, mut bad_frames) = (Decoder::new(link, codecs)?, frames.len(), 0);
    while let Some(packet) = reader.next_packet(link)? {
        match decoder.decode(&packet) {
            Ok(()) => bad_frames = 0,
            Err(_) if link.is_mp3() && bad_frames < MAX_BAD_MP3_FRAMES => {
                bad_frames += 1;
                continue;
            }
            Err(error) => {
                let seconds = (frames.len() - start) as f64 / f64::from(link.rate);
                return Err(ClipError::Damaged(format!("at {seconds:.1} s: {error}")));
            }
        }
        let decoded = decoder.frames()?;
        reserve(frames, decoded.len(), link.rate)?;
        frames.extend(decoded);
    }
    frames.truncate(start + link.without_padding(frames.len() - start));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_past_the_count_take_little_more_room_and_seldom_move() {
        let (mut frames, mut moves) = (vec![Frame::ZERO; 1 << 16], 0);
        while frames.len() < 1 << 20 {
            let before = frames.capacity();
            reserve(&mut frames, 576, 48_000).unwrap();
            frames.extend([Frame::ZERO; 576]);
            moves += usize::from(frames.capacity() != before);
            assert!(frames.capacity() < frames.len() * 11 / 10, "{} for {}", frames.capacity(), frames.len());
        }
        assert!(moves < 50, "{moves}");
    }
}
