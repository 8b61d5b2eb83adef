//! `<particles>`: many small things that are only seen, and are no nodes.

pub(crate) mod area;
pub(crate) mod draw;
pub(crate) mod emitter;
pub(crate) mod state;
pub(crate) mod values;
