//! Signals, computeds, effects and the scopes that own them.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! All state is per thread, and handles are `Copy` keys into it. No borrow of that state is held
//! while a caller's closure runs or is dropped, so such code may use any of it.
//!
//! A write only marks its readers as stale. They run at the next [`flush`], or when one of them is read.

mod computed;
mod current;
mod effect;
mod graph;
mod lifetime;
mod scheduler;
mod scope;
mod signal;
mod update;
mod watch;

pub use computed::{Computed, create_computed, read_computed_at};
pub use current::{Collecting, is_tracking, is_tracking_watch, untrack};
pub use effect::{create_effect, start_effect};
pub use graph::{Scope, Timing, Writes, work_count};
pub use lifetime::{Retained, free_ended_values, reset};
pub use scheduler::{
    end_phase, flush, flush_once_for, hold_structure, is_flush_due, is_flushing, is_structure_stale, run_effects,
    take_runaways, when_drained,
};
pub use scope::on_cleanup;
pub use signal::{SetSignal, Signal, create_signal, read_signal_at};
pub use update::{after_update, is_updating};
pub use watch::Watch;
