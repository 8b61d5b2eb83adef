//! `<nav-grid>`: paths round the colliders of the world. `oxel-nav` finds them.

pub(crate) mod frame;
pub(crate) mod tag;
