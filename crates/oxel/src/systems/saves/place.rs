//! Where a game's saves go, and what its frame and its end owe to them. A game that has none links no more than this.

use std::cell::RefCell;
use std::path::PathBuf;

use crate::base::error::{Error, Origin};
use crate::world::subscriber::CallContext;

#[derive(Clone, Default)]
pub(crate) struct SavePlace {
    /// The `saveName`.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only a window has the player's saves"))]
    pub name: Option<String>,
    pub folder: Option<PathBuf>,
    /// The `saveVersion`.
    pub version: u32,
}

/// The first use of a save sets these.
#[derive(Clone, Copy)]
pub(super) struct Duties {
    pub end_frame: fn(),
    pub finish: fn() -> Result<(), Error>,
    pub forget: fn(),
}

thread_local! {
    pub(super) static PLACE: RefCell<SavePlace> = RefCell::default();
    pub(super) static DUTIES: RefCell<Option<Duties>> = const { RefCell::new(None) };
    /// The calls of `Saves` that came before the place was known, if they were given a wrong answer.
    pub(super) static MISLED: RefCell<Vec<(CallContext, Origin)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn set_save_place(place: SavePlace) {
    PLACE.set(place);
}

pub(crate) fn take_misled_calls() -> Vec<(CallContext, Origin)> {
    MISLED.take()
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
    DUTIES.try_with(RefCell::take).ok().flatten().inspect(|duties| (duties.forget)());
}
