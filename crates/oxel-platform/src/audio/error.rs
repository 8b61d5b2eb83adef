//! Why a sound cannot be loaded.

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
