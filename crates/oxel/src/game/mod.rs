//! A game as a whole: starting it, the order of a frame, the two ways to run it, and replays.

pub(crate) mod batch;
mod beginning;
pub(crate) mod control;
#[cfg(feature = "window")]
mod crash;
pub(crate) mod create;
#[cfg(feature = "dev")]
mod dev;
pub(crate) mod display;
mod entropy;
mod frame;
mod fullscreen_key;
mod gif;
pub(crate) mod headless;
pub(crate) mod headless_input;
mod headless_menus;
#[cfg(feature = "audio")]
mod listen;
pub(crate) mod loading;
mod output;
#[cfg(feature = "window")]
mod playing;
#[cfg(test)]
mod prop_tests;
pub(crate) mod random;
mod renderer;
pub(crate) mod replay;
pub(crate) mod scenes;
mod session;
mod settings;
mod state;
mod state_hash;
pub(crate) mod tag;
mod timings;
pub(crate) mod transition;
#[cfg(feature = "window")]
mod window;
