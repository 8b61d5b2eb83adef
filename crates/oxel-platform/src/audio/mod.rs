//! Sound: Symphonia decodes it, and kira mixes it into a device or into memory.

mod bytes;
mod clip;
mod container;
mod decode;
mod device;
mod error;
mod formats;
mod interpolate;
mod limiter;
mod mixer;
mod packets;
mod source;
mod stream;
mod tape;
#[cfg(test)]
mod testing;
mod voice;

pub use bytes::{Bytes, OpenFile};
pub use clip::Clip;
pub use error::ClipError;
pub use formats::ClipFormats;
pub use mixer::{DeviceError, MAX_VOICES, Mixer};
pub use source::SAMPLE_RATE;
pub use tape::Tape;
pub use voice::{Controls, Cue, Voice};
