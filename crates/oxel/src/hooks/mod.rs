//! Hooks: what a component calls to get state, nodes and callbacks that end when it does. It knows nothing of any
//! one tag, nor of input.

pub(crate) mod context;
pub(crate) mod derived;
pub(crate) mod events;
pub(crate) mod handle;
pub(crate) mod nodes;
pub(crate) mod script;
pub(crate) mod shared;
pub(crate) mod state;
pub(crate) mod task;
pub(crate) mod trigger;
pub(crate) mod waiting;
