//! Sounds.

use std::sync::Arc;

use oxel_platform::{Clip, ClipFormats};

use super::copies::Copies;
use super::handle::asset;
use super::slot::Decode;
use super::source::Source;
use crate::base::error::Error;

asset! {
    /// A WAV, OGG Vorbis or MP3 sound, which an `<audio-player>` plays. One of more than 30 seconds is
    /// streamed, and any other kept decoded, at 8 bytes a sample.
    ///
    /// Embed one with [`sound!`](crate::sound), or read one with [`load_sound`].
    Sound(Clip),
    /// Reads a sound file now.
    load_sound
}

/// Embeds a sound in the program: `const JUMP: Sound = sound!("assets/jump.wav");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error.
#[macro_export]
macro_rules! sound {
    ($path:literal) => {
        $crate::__embed!(Sound, SoundSlot, $path, $crate::__private::Decode::decode, |_, _| {
            $crate::__private::decode_clip(BYTES, const { $crate::__private::ClipFormats::of(BYTES) })
        })
    };
}

impl Decode for Clip {
    const NOUN: &'static str = "sound";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, String> {
        Clip::open(&bytes, ClipFormats::ALL, || Arc::new(bytes.to_vec())).map_err(|cause| cause.to_string())
    }

    /// What is no plain file is left to the usual way, which says what is wrong with it.
    #[cfg(not(target_family = "wasm"))]
    fn open(path: &std::path::Path) -> Option<Result<Self, String>> {
        let file = Arc::new(path.is_file().then(|| oxel_platform::OpenFile::new(path))?.ok()?);
        Some(Clip::open(&*file, ClipFormats::ALL, || file.clone()).map_err(|cause| cause.to_string()))
    }
}

/// Decodes a sound that is embedded.
pub fn decode_clip(bytes: &'static [u8], formats: ClipFormats) -> Result<Clip, String> {
    Clip::open(&bytes, formats, || Arc::new(bytes)).map_err(|cause| cause.to_string())
}

/// One sample of [`Sound::from_samples`]: an `f32` for mono, or `[left, right]`.
pub trait Sample: sealed::Sample {}

mod sealed {
    pub trait Sample: Copy {
        fn left_and_right(self) -> [f32; 2];
    }
}

impl Sample for f32 {}
impl Sample for [f32; 2] {}

impl sealed::Sample for f32 {
    fn left_and_right(self) -> [f32; 2] {
        [self; 2]
    }
}

impl sealed::Sample for [f32; 2] {
    fn left_and_right(self) -> [f32; 2] {
        self
    }
}

impl Sound {
    /// A sound from samples between -1 and 1, of which `rate` make a second.
    ///
    /// It is kept until [`unload`](Self::unload), and the same samples given again share its memory.
    pub fn from_samples(rate: u32, samples: &[impl Sample]) -> Result<Self, Error> {
        static COPIES: Copies<Clip> = Copies::new();
        let frames = || samples.iter().map(|sample| sample.left_and_right());
        let bytes: Vec<u8> = frames().flatten().flat_map(f32::to_le_bytes).collect();
        COPIES.slot("from_samples", &bytes, rate.into(), || Clip::from_samples(rate, frames())).map(Self::embedded)
    }

    /// How many seconds it lasts; zero if it cannot be decoded.
    pub fn duration(self) -> f32 {
        self.clip().map_or(0.0, |clip| clip.duration() as f32)
    }

    pub(crate) fn clip(self) -> Result<Arc<Clip>, Error> {
        self.0.get()
    }
}
