//! The pointer over the world: clickables, draggables, drop areas, and the on-screen stick and buttons.

pub(crate) mod clickable;
pub(crate) mod dispatch;
pub(crate) mod drag;
pub(crate) mod draggable;
pub(crate) mod events;
pub(crate) mod handles;
pub(crate) mod hit_area;
pub(crate) mod hit_test;
pub(crate) mod routing;
pub(crate) mod state;
pub(crate) mod touch_controls;
