//! From a file's bytes to its samples.
//!
//! The file is read twice. The first pass only counts, so that one too long is refused at once and
//! the samples of any other are allocated once.

use std::io::{ErrorKind, Read};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP2, CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Probe;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::container::Stream;
use super::error::{ClipError, MAX_SAMPLES};
use super::formats::ClipFormats;
use super::interpolate::sample_at;

const MAX_RATE: u32 = 768_000;

/// Floating-point samples may pass full scale, but one beyond this would hush the whole mix.
const MAX_LEVEL: f32 = 16.0;

/// An MP3 that was cut or joined has a few frames in a row that cannot be decoded. More is lost sound.
const MAX_BAD_MP3_FRAMES: u32 = 8;

/// The samples of a file, and how many of them make a second.
pub(super) fn decode(file: &[u8], formats: ClipFormats) -> Result<(Vec<Frame>, u32), ClipError> {
    let stream = Stream::find(file)?;
    let (probe, codecs) = formats.readers();
    let (length, rate) = measure(Reader::open(&stream, &probe)?)?;
    let mut frames = Vec::new();
    reserve(&mut frames, length, rate)?;

    let mut reader = Reader::open(&stream, &probe)?;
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
    Ok((frames, rate))
}

/// How many samples all links make, an MP3's padding included, and at what rate: the highest of any link.
fn measure(mut reader: Reader<'_>) -> Result<(usize, u32), ClipError> {
    let mut seconds = 0.0;
    let mut rate = 0;
    while let Some(link) = reader.next_link()? {
        rate = rate.max(link.rate);
        let mut samples = 0.0;
        while let Some(packet) = reader.next_packet(&link)? {
            samples += link.samples_in(&packet) as f64;
            if samples > MAX_SAMPLES as f64 {
                return Err(ClipError::TooLong { rate });
            }
        }
        seconds += samples / f64::from(link.rate);
    }
    Ok(((seconds * f64::from(rate)).round() as usize, rate))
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
    let mut decoder = codecs.make_audio_decoder(&link.codec, &Default::default())?;
    let is_mp3 = link.codec.codec == CODEC_ID_MP3;
    let start = frames.len();
    let mut planes: Vec<Vec<f32>> = Vec::new();
    let mut bad_frames = 0;
    while let Some(mut packet) = reader.next_packet(link)? {
        if is_mp3 {
            // All that follows the stated length counts as padding, though it may be a second file joined to the first.
            packet.trim_end = Duration::ZERO;
        }
        match decoder.decode(&packet) {
            Ok(decoded) => decoded.copy_to_vecs_planar(&mut planes),
            Err(_) if is_mp3 && bad_frames < MAX_BAD_MP3_FRAMES => {
                bad_frames += 1;
                continue;
            }
            Err(error) => {
                let seconds = (frames.len() - start) as f64 / f64::from(link.rate);
                return Err(ClipError::Damaged(format!("at {seconds:.1} s: {error}")));
            }
        }
        bad_frames = 0;
        let ([left @ right] | [left, right]) = &planes[..] else { return Err(ClipError::BadChannels(planes.len())) };
        reserve(frames, left.len(), link.rate)?;
        frames.extend(left.iter().zip(right).map(|(&left, &right)| Frame::new(bounded(left), bounded(right))));
    }
    if let Some(stated) = link.stated_length.filter(|_| is_mp3)
        && (frames.len() - start).saturating_sub(stated) <= link.padding
    {
        frames.truncate(start.saturating_add(stated));
    }
    Ok(())
}

fn bounded(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-MAX_LEVEL, MAX_LEVEL) } else { 0.0 }
}

/// A stretch with one format. A chained Ogg has several, one after another, and any other file has one.
struct Link {
    track: u32,
    codec: AudioCodecParameters,
    rate: u32,
    /// In samples, if the header gives it.
    stated_length: Option<usize>,
    /// The samples that the encoder added after that length.
    padding: usize,
}

impl Link {
    /// The most samples that [`decode_link`] takes from a packet.
    fn samples_in(&self, packet: &Packet) -> u64 {
        // An MP3's padding is decoded too, and Symphonia's code and docs differ on whether `dur` counts it.
        // But all frames have one length: MPEG-1, which has the rates from 32 kHz up, has twice that of the others.
        match self.codec.codec {
            CODEC_ID_MP3 if self.rate >= 32_000 => 1152,
            CODEC_ID_MP3 => 576,
            _ => packet.dur.get(),
        }
    }
}

/// Gives a file's links, and the packets of each.
struct Reader<'a> {
    format: Box<dyn FormatReader + 'a>,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    fn open(stream: &'a Stream<'_>, probe: &Probe) -> Result<Self, ClipError> {
        // Where it can seek, Symphonia guesses an MP3's length from its first frames, and cuts it there.
        let source = ReadOnlySource::new(stream.header.as_slice().chain(stream.body));
        let source = MediaSourceStream::new(Box::new(source), Default::default());
        let format =
            probe.probe(&Default::default(), source, Default::default(), Default::default()).map_err(|error| {
                match error {
                    Error::Unsupported(_) if stream.header.is_empty() => ClipError::UnknownFormat,
                    Error::Unsupported(what) => ClipError::Unsupported(format!("a rare kind of WAV ({what})")),
                    other => other.into(),
                }
            })?;
        Ok(Self { format, has_ended: false })
    }

    /// Call it first, and again whenever a link has no more packets.
    fn next_link(&mut self) -> Result<Option<Link>, ClipError> {
        if self.has_ended {
            return Ok(None);
        }
        let track = self.format.default_track(TrackType::Audio).ok_or(ClipError::UnknownFormat)?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else { return Err(ClipError::UnknownFormat) };
        match codec.codec {
            CODEC_ID_OPUS => return Err(ClipError::Unsupported("an Opus file".to_owned())),
            CODEC_ID_FLAC => return Err(ClipError::Unsupported("a FLAC file".to_owned())),
            CODEC_ID_MP2 => return Err(ClipError::Unsupported("an MP2 file".to_owned())),
            _ => {}
        }
        let rate = codec.sample_rate.unwrap_or(0);
        if !(1..=MAX_RATE).contains(&rate) {
            return Err(ClipError::BadRate(rate));
        }
        Ok(Some(Link {
            track: track.id,
            codec: codec.clone(),
            rate,
            stated_length: track.num_frames.and_then(|length| length.try_into().ok()),
            padding: track.padding.unwrap_or(0) as usize,
        }))
    }

    /// `None` at the end of the link.
    fn next_packet(&mut self, link: &Link) -> Result<Option<Packet>, ClipError> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == link.track => return Ok(Some(packet)),
                Ok(Some(_)) => {}
                Ok(None) => {
                    self.has_ended = true;
                    return Ok(None);
                }
                Err(Error::ResetRequired) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }
}

impl From<Error> for ClipError {
    fn from(error: Error) -> Self {
        Self::Damaged(match error {
            Error::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => "its end is missing".to_owned(),
            other => other.to_string(),
        })
    }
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
