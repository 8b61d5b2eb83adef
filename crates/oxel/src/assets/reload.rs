//! Follows the files of a game that is being edited, and decodes its assets anew when those change.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use oxel_live::{Stamp, Watch};

use crate::base::error::Error;

/// An asset's slot, whatever it holds.
pub(super) trait Reload: Sync {
    /// After an error it holds what it did.
    fn reload(&'static self) -> Result<Change, Error>;
}

/// How far a change of files reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// Nodes can take the new asset in place of the old.
    InPlace,
    /// The game's own code has worked with what has changed, and so must run again.
    NeedsReplay,
}

#[derive(Default)]
struct Followed {
    watch: Watch,
    /// Each with the files that it was decoded from.
    assets: Vec<(&'static dyn Reload, BTreeSet<PathBuf>)>,
    /// Those that the game has read for itself.
    plain: BTreeSet<PathBuf>,
}

/// Assets are shared by all threads.
static FOLLOWED: OnceLock<Mutex<Followed>> = OnceLock::new();

thread_local! {
    /// The files of each asset that is being decoded.
    static READS: RefCell<Vec<BTreeSet<PathBuf>>> = const { RefCell::new(Vec::new()) };
}

/// From here on, embedded assets are read from their files too.
pub(crate) fn follow_files() {
    FOLLOWED.get_or_init(Mutex::default);
}

pub(crate) fn is_following_files() -> bool {
    FOLLOWED.get().is_some()
}

/// Decodes anew what has changed since the last time. Gives what came of each asset and each plain file.
pub(crate) fn reload_changed() -> Vec<Result<Change, Error>> {
    let (assets, has_plain) = with_followed(|Followed { watch, assets, plain }| {
        let changed = watch.look();
        let assets = assets.iter().filter(|(_, files)| !files.is_disjoint(&changed)).map(|&(asset, _)| asset);
        (Vec::from_iter(assets), !plain.is_disjoint(&changed))
    })
    .unwrap_or_default();
    assets.into_iter().map(Reload::reload).chain(has_plain.then_some(Ok(Change::NeedsReplay))).collect()
}

/// A game that has written a file which it also reads would write it again in each replay, and so ask for the next.
pub(crate) fn accept_plain_files() {
    with_followed(|Followed { watch, plain, .. }| plain.iter().for_each(|path| watch.accept(path)));
}

/// Call it before the file is read, so that a write in between counts as a change.
pub(super) fn note_read(path: &Path) {
    with_followed(|followed| {
        followed.watch.add(path.to_owned(), Stamp::of(path));
        READS.with_borrow_mut(|reads| reads.last_mut().unwrap_or(&mut followed.plain).insert(path.to_owned()));
    });
}

/// Gathers the files that are read as long as it lasts.
pub(super) struct Reads(());

impl Reads {
    pub fn starting_with(own: &Path) -> Self {
        READS.with_borrow_mut(|reads| reads.push(BTreeSet::new()));
        note_read(own);
        Self(())
    }

    /// Has an asset reloaded when any of them changes.
    pub fn belong_to(self, asset: &'static dyn Reload) {
        let files = READS.with_borrow_mut(|reads| reads.last_mut().map(std::mem::take)).unwrap_or_default();
        with_followed(|Followed { assets, .. }| {
            match assets.iter_mut().find(|(known, _)| std::ptr::addr_eq(*known, asset)) {
                Some((_, known)) => known.extend(files),
                None => assets.push((asset, files)),
            }
        });
    }
}

impl Drop for Reads {
    fn drop(&mut self) {
        READS.with_borrow_mut(Vec::pop);
    }
}

fn with_followed<R>(use_followed: impl FnOnce(&mut Followed) -> R) -> Option<R> {
    Some(use_followed(&mut FOLLOWED.get()?.lock().unwrap_or_else(PoisonError::into_inner)))
}
