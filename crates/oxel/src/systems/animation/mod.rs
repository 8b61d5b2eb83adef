//! What changes over game time: timers, tweens and animation players.

mod awaiting;
pub(crate) mod hooks;
pub(crate) mod keyframes;
pub(crate) mod player;
pub(crate) mod timer;
pub(crate) mod tween;
mod tween_registry;
