//! A game as a whole: starting it, the order of a frame, the two ways to run it, and replays.

pub(crate) mod batch;
pub(crate) mod control;
#[cfg(feature = "window")]
mod crash;
pub(crate) mod create;
pub(crate) mod display;
mod frame;
mod fullscreen_key;
mod gif;
pub(crate) mod headless;
#[cfg(feature = "audio")]
mod listen;
mod output;
pub(crate) mod random;
mod renderer;
pub(crate) mod replay;
pub(crate) mod scenes;
mod seeding;
mod session;
mod settings;
mod state;
mod state_hash;
pub(crate) mod tag;
mod timings;
#[cfg(feature = "window")]
mod window;
