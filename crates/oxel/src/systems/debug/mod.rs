//! The debug view: what the other systems hold, drawn over the game.

mod marks;
pub(crate) mod timings;
pub(crate) mod view;
