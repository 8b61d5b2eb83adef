//! Textures, fonts and sounds: `Copy` handles that need no game and are shared by all threads.

pub(crate) mod atlas;
pub(crate) mod copies;
pub(crate) mod file;
pub(crate) mod font;
pub(crate) mod handle;
#[cfg(feature = "dev")]
pub(crate) mod reload;
pub(crate) mod sheet;
pub(crate) mod slot;
#[cfg(feature = "audio")]
pub(crate) mod sound;
pub(crate) mod source;
pub(crate) mod texture;
