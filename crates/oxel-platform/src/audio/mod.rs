//! Sound: Symphonia decodes it, and kira mixes it into a device or into memory.

mod clip;
mod container;
mod decode;
mod error;
mod interpolate;
mod limiter;
mod mixer;
mod voice;

pub use clip::Clip;
pub use error::ClipError;
pub use mixer::{DeviceError, MAX_VOICES, Mixer, SAMPLE_RATE};
pub use voice::{Controls, Cue, Voice};
