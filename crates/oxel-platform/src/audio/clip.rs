//! A sound in memory.

use kira::Frame;

/// The most samples that each channel of a clip may have. They take 2 GiB.
pub(super) const MAX_SAMPLES: usize = 1 << 28;

/// Why some bytes are not a sound.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ClipError {
    #[error("it is not a WAV, OGG Vorbis or MP3 file; save it as one of those")]
    UnknownFormat,
    #[error("it is {0}, which is not supported; save it as plain WAV, OGG Vorbis or MP3")]
    Unsupported(String),
    #[error("it is damaged ({0}); save it again as WAV, OGG Vorbis or MP3")]
    Damaged(String),
    #[error("it has {0} channels; save it with one or two")]
    BadChannels(usize),
    #[error("its sample rate is {0} Hz; save it at 768,000 Hz or less")]
    BadRate(u32),
    #[error(
        "it lasts more than {} minutes, which is the most at {rate} Hz; split it, or save it at a lower sample rate",
        MAX_SAMPLES / 60 / *rate as usize
    )]
    TooLong { rate: u32 },
    #[error("there is no memory for the {mebibytes} MiB that it takes; shorten it, or unload other assets")]
    OutOfMemory { mebibytes: usize },
}

/// A decoded sound. It has at least one sample.
pub struct Clip {
    pub(super) frames: Vec<Frame>,
    /// Samples a second.
    pub(super) rate: u32,
    peak: f32,
}

impl Clip {
    /// Decodes all of a WAV, OGG Vorbis or MP3 file.
    pub fn decode(bytes: &[u8]) -> Result<Self, ClipError> {
        // The decoders assert on some damaged headers.
        let (frames, rate) = std::panic::catch_unwind(|| super::decode::decode(bytes))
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

/// The sound at a position that counts samples and may lie between two. A loop's ends are each other's neighbours.
#[inline]
pub(super) fn sample_at(frames: &[Frame], position: f64, is_looping: bool) -> Frame {
    let index = position as usize;
    let [previous, current, next, after_next] = match frames.get(index.wrapping_sub(1)..index + 3) {
        Some(&[previous, current, next, after_next]) => [previous, current, next, after_next],
        _ => [-1, 0, 1, 2].map(|offset| {
            let index = index as isize + offset;
            let length = frames.len() as isize;
            frames[if is_looping { index.rem_euclid(length) } else { index.clamp(0, length - 1) } as usize]
        }),
    };
    kira::interpolate_frame(previous, current, next, after_next, (position - index as f64) as f32)
}
