//! A sound in memory.

use kira::Frame;

use super::ClipError;
use super::formats::ClipFormats;

/// A decoded sound. It has at least one sample.
pub struct Clip {
    pub(super) frames: Vec<Frame>,
    /// Samples a second.
    pub(super) rate: u32,
    pub(super) peak: f32,
}

impl Clip {
    /// Decodes all of a file.
    pub fn decode(bytes: &[u8], formats: ClipFormats) -> Result<Self, ClipError> {
        // The decoders assert on some damaged headers.
        let (frames, rate) = std::panic::catch_unwind(|| super::decode::decode(bytes, formats))
            .map_err(|_| ClipError::Damaged("its header makes no sense".to_owned()))??;
        if frames.is_empty() {
            return Err(ClipError::Damaged("it has no samples".to_owned()));
        }
        let peak = frames.iter().map(|frame| frame.left.abs().max(frame.right.abs())).fold(0.0, f32::max);
        Ok(Self { frames, rate, peak })
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }

    /// The size of its largest sample; full scale is 1.
    pub fn peak(&self) -> f32 {
        self.peak
    }
}
