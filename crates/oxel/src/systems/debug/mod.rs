//! The debug view: what the other systems hold, drawn over the game.

pub(crate) mod timings;
pub(crate) mod view;
