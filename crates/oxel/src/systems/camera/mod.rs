//! Cameras and viewports, and where the world is on screen.

pub(crate) mod handles;
pub(crate) mod parallax;
pub(crate) mod rig;
pub(crate) mod screen;
pub(crate) mod state;
pub(crate) mod tag;
pub(crate) mod view;
pub(crate) mod viewport;
