//! A game as a whole: starting it, its frames, and the two ways to run it.

pub(crate) mod control;
mod draw;
mod frame;
mod gif;
pub(crate) mod headless;
#[cfg(feature = "audio")]
mod listen;
pub(crate) mod screen;
pub(crate) mod seeding;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod stage;
pub(crate) mod state_hash;
pub(crate) mod tags;
pub(crate) mod timings;
#[cfg(feature = "window")]
mod window;
