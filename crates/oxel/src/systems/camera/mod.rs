//! Cameras, and where the world is on screen.

pub(crate) mod screen;
pub(crate) mod state;
pub(crate) mod tag;
pub(crate) mod view;
