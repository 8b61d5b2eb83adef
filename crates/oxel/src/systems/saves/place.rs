//! Where a game's saves go, and what its frame and its end owe to them. A game that has none links no more than this.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use crate::base::error::{Error, Origin};
use crate::world::subscriber::CallContext;

#[derive(Clone, Default)]
pub(crate) struct SavePlace {
    /// The `saveName`.
    pub name: Option<String>,
    pub folder: Option<PathBuf>,
    /// The `saveVersion`.
    pub version: u32,
}

/// A use of a save before it was known where they are, which has been told that there is none.
#[derive(Clone)]
pub(crate) struct EarlyUse {
    /// `None` before there was a game.
    pub context: Option<CallContext>,
    pub origin: Origin,
    /// The key of a signal, as long as that has not been changed. The true value can still take its place.
    pub untouched_signal: Option<String>,
}

/// The first use of a save sets these.
#[derive(Clone, Copy)]
pub(super) struct Duties {
    pub end_frame: fn(),
    pub finish: fn() -> Result<(), Error>,
    pub forget: fn(),
    pub early_uses: fn() -> Vec<EarlyUse>,
    /// With whether the scene starts over.
    pub settle_early_writes: fn(bool),
}

thread_local! {
    pub(super) static PLACE: RefCell<SavePlace> = RefCell::default();
    pub(super) static DUTIES: RefCell<Option<Duties>> = const { RefCell::new(None) };
    /// Writes are dropped, as they come from a mount that may have been misled.
    pub(super) static IS_IN_DOUBT: Cell<bool> = const { Cell::new(false) };
}

/// Nothing is written until [`settle_early_writes`].
pub(crate) fn set_save_place(place: SavePlace) {
    PLACE.set(place);
    IS_IN_DOUBT.set(true);
}

pub(crate) fn early_uses() -> Vec<EarlyUse> {
    DUTIES.with_borrow(|duties| *duties).map(|duties| (duties.early_uses)()).unwrap_or_default()
}

/// Keeps what the first mount has saved, or drops that and its signals if it `starts_over`. A later call does nothing.
pub(crate) fn settle_early_writes(starts_over: bool) {
    if IS_IN_DOUBT.replace(false) {
        DUTIES.with_borrow(|duties| *duties).inspect(|duties| (duties.settle_early_writes)(starts_over));
    }
}

/// Starts to write the values that have changed.
pub(crate) fn keep_saved_values() {
    DUTIES.with_borrow(|duties| *duties).inspect(|duties| (duties.end_frame)());
}

/// Waits until all values are written, and tells of one that cannot be.
pub(crate) fn finish_saves() -> Result<(), Error> {
    DUTIES.with_borrow(|duties| *duties).map_or(Ok(()), |duties| (duties.finish)())
}

/// For the end of a game. What is on its way to the disk still gets there.
pub(crate) fn forget_saves() {
    IS_IN_DOUBT.set(false);
    DUTIES.try_with(RefCell::take).ok().flatten().inspect(|duties| (duties.forget)());
}
