//! A sound that is ready to play.

use std::sync::Arc;

use kira::Frame;

use super::ClipError;
use super::bytes::Bytes;
use super::container::Payload;
use super::decode::{decode, measure};
use super::error::MAX_SAMPLES;
use super::formats::ClipFormats;
use super::packets::{MAX_RATE, bounded};
use super::stream::Encoded;

/// A sound of more seconds than this is decoded as it plays.
const MAX_DECODED_SECONDS: usize = 30;

/// A sound. It has at least one sample.
pub struct Clip {
    pub(super) samples: Samples,
    /// Samples a second.
    pub(super) rate: u32,
    pub(super) peak: f32,
}

pub(super) enum Samples {
    Decoded(Vec<Frame>),
    Streamed(Encoded),
}

impl Clip {
    /// Reads a file. If that is long, `keep` gives its bytes for good.
    pub fn open(
        file: &dyn Bytes,
        formats: ClipFormats,
        keep: impl FnOnce() -> Arc<dyn Bytes>,
    ) -> Result<Self, ClipError> {
        let open = std::panic::AssertUnwindSafe(|| {
            let payload = Payload::find(file)?;
            let extent = measure(file, &payload, formats)?;
            if extent.links > 1 || extent.length <= MAX_DECODED_SECONDS * extent.rate as usize {
                return Self::of_frames(decode(file, &payload, formats, &extent)?, extent.rate);
            }
            let encoded = Encoded { bytes: keep(), payload, formats, length: extent.length };
            encoded.check().map(|()| Self { samples: Samples::Streamed(encoded), rate: extent.rate, peak: 1.0 })
        });
        // The decoders assert on some damaged headers.
        std::panic::catch_unwind(open).map_err(|_| ClipError::Damaged("its header makes no sense".to_owned()))?
    }

    /// From left and right samples, of which `rate` make a second.
    pub fn from_samples(rate: u32, samples: impl ExactSizeIterator<Item = [f32; 2]>) -> Result<Self, ClipError> {
        if !(1..=MAX_RATE).contains(&rate) {
            return Err(ClipError::BadRate(rate));
        }
        if samples.len() > MAX_SAMPLES {
            return Err(ClipError::TooLong { rate });
        }
        Self::of_frames(samples.map(bounded).collect(), rate)
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.length() as f64 / f64::from(self.rate)
    }

    /// The size of its largest sample; full scale is 1, which is also taken for one that is streamed.
    pub fn peak(&self) -> f32 {
        self.peak
    }

    pub(super) fn length(&self) -> usize {
        match &self.samples {
            Samples::Decoded(frames) => frames.len(),
            Samples::Streamed(encoded) => encoded.length,
        }
    }

    fn of_frames(frames: Vec<Frame>, rate: u32) -> Result<Self, ClipError> {
        if frames.is_empty() {
            return Err(ClipError::Damaged("it has no samples".to_owned()));
        }
        let peak = frames.iter().map(|frame| frame.left.abs().max(frame.right.abs())).fold(0.0, f32::max);
        Ok(Self { samples: Samples::Decoded(frames), rate, peak })
    }
}
