//! Sound: the `<audio-player>`, sounds without a node, buses, and the mixing of each frame.

pub(crate) mod buses;
pub(crate) mod events;
mod fade;
pub(crate) mod frame;
mod listener;
pub(crate) mod one_shot;
pub(crate) mod output;
pub(crate) mod playback;
pub(crate) mod player;
pub(crate) mod tag;
