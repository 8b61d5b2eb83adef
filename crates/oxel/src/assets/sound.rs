//! Sounds.

use std::sync::Arc;

use oxel_platform::{Clip, ClipFormats};

use super::handle::asset;
use super::slot::Decode;
use super::source::Source;
use crate::base::error::Error;

asset! {
    /// A WAV, OGG Vorbis or MP3 sound, which an `<audio-player>` plays. It is kept decoded, at 8 bytes a sample.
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
        $crate::__embed!(Sound, SoundSlot, $path, |bytes, _| {
            $crate::__private::decode_clip(bytes, const { $crate::__private::ClipFormats::of(BYTES) })
        })
    };
}

impl Decode for Clip {
    const NOUN: &'static str = "sound";

    fn decode(bytes: &[u8], _: &Source) -> Result<Self, String> {
        decode_clip(bytes, ClipFormats::ALL)
    }
}

/// Decodes a sound's file.
pub fn decode_clip(bytes: &[u8], formats: ClipFormats) -> Result<Clip, String> {
    Clip::decode(bytes, formats).map_err(|cause| cause.to_string())
}

impl Sound {
    /// How many seconds it lasts; zero if it cannot be decoded.
    pub fn duration(self) -> f32 {
        self.clip().map_or(0.0, |clip| clip.duration() as f32)
    }

    pub(crate) fn clip(self) -> Result<Arc<Clip>, Error> {
        self.0.get()
    }
}
