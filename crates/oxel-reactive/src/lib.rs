//! Signals, computeds, effects and the scopes that own them.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! All state is per thread, and handles are `Copy` keys into it. No borrow of that state is held
//! while a caller's closure runs or is dropped, so such code may use any of it.

mod computed;
mod effect;
mod graph;
mod scope;
mod signal;

pub use computed::{Computed, create_computed};
pub use effect::{Notifier, Timing, create_effect, run_effects, start_effect, take_runaways};
pub use graph::{after_update, batch, is_tracking, untrack};
pub use scope::{Scope, on_cleanup, reset};
pub use signal::{Signal, create_signal};
