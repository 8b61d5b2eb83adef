//! A file's packets, and the samples in each.

use std::io::{Cursor, ErrorKind, Read};
use std::ops::Deref;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP2, CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Probe;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::bytes::{Bytes, Section};
use super::container::Payload;
use super::error::ClipError;

pub(super) const MAX_RATE: u32 = 768_000;

/// Floating-point samples may pass full scale, but one beyond this would hush the whole mix.
const MAX_LEVEL: f32 = 16.0;

/// A stretch with one format. A chained Ogg has several, one after another, and any other file has one.
pub(super) struct Link {
    track: u32,
    codec: AudioCodecParameters,
    pub rate: u32,
    /// In samples, if the header gives it.
    stated_length: Option<usize>,
    /// The samples that the encoder added after that length.
    padding: usize,
}

impl Link {
    pub fn is_mp3(&self) -> bool {
        self.codec.codec == CODEC_ID_MP3
    }

    /// How many samples a packet decodes to.
    pub fn samples_in(&self, packet: &Packet) -> u64 {
        // An MP3's padding is decoded too, and Symphonia's code and docs differ on whether `dur` counts it.
        // But all frames have one length: MPEG-1, which has the rates from 32 kHz up, has twice that of the others.
        match self.codec.codec {
            CODEC_ID_MP3 => (if self.rate >= 32_000 { 1152_u64 } else { 576 }).saturating_sub(packet.trim_start.get()),
            _ => packet.dur.get(),
        }
    }

    /// How many of all its samples are sound, and not an MP3's padding.
    pub fn without_padding(&self, samples: usize) -> usize {
        let stated =
            self.stated_length.filter(|&stated| self.is_mp3() && samples.saturating_sub(stated) <= self.padding);
        stated.map_or(samples, |stated| stated.min(samples))
    }
}

/// Gives a file's links, and the packets of each.
pub(super) struct Reader<'a> {
    format: Box<dyn FormatReader + 'a>,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    pub fn open(
        bytes: impl Deref<Target: Bytes> + Send + Sync + 'a,
        payload: &Payload,
        probe: &Probe,
    ) -> Result<Self, ClipError> {
        // Where it can seek, Symphonia guesses an MP3's length from its first frames, and cuts it there.
        let source: Box<dyn Read + Send + Sync> =
            Box::new(Cursor::new(payload.header.clone()).chain(Section { bytes, rest: payload.body.clone() }));
        let source = ReadOnlySource::new(source);
        let source = MediaSourceStream::new(Box::new(source), Default::default());
        let format =
            probe.probe(&Default::default(), source, Default::default(), Default::default()).map_err(|error| {
                match error {
                    Error::Unsupported(_) if payload.header.is_empty() => ClipError::UnknownFormat,
                    Error::Unsupported(what) => ClipError::Unsupported(format!("a rare kind of WAV ({what})")),
                    other => other.into(),
                }
            })?;
        Ok(Self { format, has_ended: false })
    }

    /// Call it first, and again whenever a link has no more packets.
    pub fn next_link(&mut self) -> Result<Option<Link>, ClipError> {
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
    pub fn next_packet(&mut self, link: &Link) -> Result<Option<Packet>, ClipError> {
        loop {
            match self.format.next_packet() {
                Ok(Some(mut packet)) if packet.track_id == link.track => {
                    if link.is_mp3() {
                        // All after the stated length counts as padding, though it may be a second file joined to the first.
                        packet.trim_end = Duration::ZERO;
                    }
                    return Ok(Some(packet));
                }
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

/// Turns the packets of one link into samples.
pub(super) struct Decoder {
    decoder: Box<dyn AudioDecoder>,
    planes: Vec<Vec<f32>>,
}

impl Decoder {
    pub fn new(link: &Link, codecs: &CodecRegistry) -> Result<Self, ClipError> {
        Ok(Self { decoder: codecs.make_audio_decoder(&link.codec, &Default::default())?, planes: Vec::new() })
    }

    /// Its samples are then given by [`frames`](Self::frames).
    pub fn decode(&mut self, packet: &Packet) -> Result<(), Error> {
        self.decoder.decode(packet).map(|decoded| decoded.copy_to_vecs_planar(&mut self.planes))
    }

    pub fn frames(&self) -> Result<impl ExactSizeIterator<Item = Frame>, ClipError> {
        let ([left @ right] | [left, right]) = &self.planes[..] else {
            return Err(ClipError::BadChannels(self.planes.len()));
        };
        Ok(left.iter().zip(right).map(|(&left, &right)| bounded([left, right])))
    }

    /// For after packets were skipped.
    pub fn reset(&mut self) {
        self.decoder.reset();
    }
}

pub(super) fn bounded(samples: [f32; 2]) -> Frame {
    let [left, right] =
        samples.map(|sample| if sample.is_finite() { sample.clamp(-MAX_LEVEL, MAX_LEVEL) } else { 0.0 });
    Frame::new(left, right)
}
