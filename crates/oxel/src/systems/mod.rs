//! One folder for each subject, with its state, tags, events and hooks. Each may use those that are listed before it
//! in docs/architecture.md.

pub(crate) mod animation;
#[cfg(feature = "audio")]
pub(crate) mod audio;
pub(crate) mod camera;
pub(crate) mod debug;
pub(crate) mod drawing;
pub(crate) mod input;
pub(crate) mod layout;
pub(crate) mod lighting;
pub(crate) mod navigation;
pub(crate) mod particles;
pub(crate) mod physics;
pub(crate) mod picture;
pub(crate) mod pointer;
pub(crate) mod saves;
pub(crate) mod text;
pub(crate) mod tiles;
#[cfg(feature = "translation")]
pub(crate) mod translation;
pub(crate) mod ui;
