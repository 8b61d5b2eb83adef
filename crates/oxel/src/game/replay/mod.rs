//! Recording a game's input, and playing it back to the same state.

pub(crate) mod file;
mod format;
#[cfg(feature = "window")]
pub(crate) mod journal;
mod play;
pub(crate) mod playback;
pub(crate) mod recorder;
