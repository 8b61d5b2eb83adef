//! Sound: the `<audio-player>`, and the mixing of each frame.

pub(crate) mod events;
pub(crate) mod frame;
pub(crate) mod output;
pub(crate) mod playback;
pub(crate) mod player;
