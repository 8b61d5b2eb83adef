//! Keeps signals and saves in step, and those who read a save up to date.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use oxel_geometry::CompactSort;
use oxel_reactive::{Scope, Signal, create_signal, flush, is_tracking, is_updating, untrack};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::place::{DUTIES, Duties, EarlyUse};
use super::store::{Content, Store};
use crate::base::error::{Error, Origin};
use crate::base::outside::{Surroundings, look_again_later, surroundings};
use crate::base::warnings::warn;
use crate::world::call_context::current_context;
use crate::world::runtime::try_with_runtime;

/// A signal from `use_saved`, whatever its type.
pub(super) struct SavedSignal {
    pub signal: Box<dyn Any>,
    pub origin: Origin,
    /// Gives the signal what is saved, or else its default.
    pub load: Box<dyn Fn()>,
    pub encode: Box<dyn Fn() -> Result<Value, String>>,
    /// What it held when it was last loaded or saved.
    pub known: RefCell<Option<Value>>,
}

#[derive(Default)]
pub(super) struct Saving {
    pub store: Store,
    pub signals: FxHashMap<String, Rc<SavedSignal>>,
    /// The keys of the signals that have been written to.
    pub changed: FxHashSet<String>,
    /// For those who follow one key, or with `None` the list of all.
    readers: FxHashMap<Option<String>, Signal<()>>,
    early_uses: Vec<EarlyUse>,
    /// What those have written.
    early_writes: Vec<(String, Value)>,
}

thread_local! {
    static SAVING: RefCell<Option<Saving>> = const { RefCell::new(None) };
}

/// No code of the game may run in `use_saving`.
pub(super) fn with_saving<R>(use_saving: impl FnOnce(&mut Saving) -> R) -> R {
    SAVING.with_borrow_mut(|saving| {
        use_saving(saving.get_or_insert_with(|| {
            DUTIES.set(Some(Duties {
                end_frame,
                finish,
                forget: || drop(SAVING.try_with(RefCell::take)),
                early_uses,
                settle_early_writes,
            }));
            look_again_later(look_again);
            Saving::default()
        }))
    })
}

/// Readies the store for a call of `Saves`.
pub(super) fn begin_call(origin: Origin) {
    note_use(origin, None);
    save_changed_signals();
}

/// With the key of a signal, or none for a call of `Saves`.
pub(super) fn note_use(origin: Origin, signal: Option<&str>) {
    if matches!(surroundings(), Surroundings::Unknown) {
        let context = try_with_runtime(|_| ()).map(|()| current_context());
        let early = EarlyUse { context, origin, untouched_signal: signal.map(str::to_owned) };
        with_saving(|saving| saving.early_uses.push(early));
    }
}

/// Subscribes the running effect to one key, or with `None` to the list of all.
pub(super) fn follow(key: Option<&str>) {
    if is_tracking() {
        let make = || Scope::fallback().run(|| create_signal(()));
        with_saving(|saving| *saving.readers.entry(key.map(str::to_owned)).or_insert_with(make)).get();
    }
}

/// Changes a save by `change`, and tells those who follow it.
pub(super) fn change_save<R>(key: &str, change: impl FnOnce(&mut Store) -> R) -> R {
    let (result, readers) = with_saving(|Saving { store, readers, .. }| {
        let existed = store.exists(key);
        let result = change(store);
        let of_list = readers.get(&None).filter(|_| store.exists(key) != existed);
        (result, [readers.get(&Some(key.to_owned())).copied(), of_list.copied()])
    });
    readers.into_iter().flatten().for_each(|reader| reader.update(|()| {}));
    result
}

/// Gives the signal of a key, if there is one, what is saved now.
pub(super) fn reload_signal(key: &str) {
    with_saving(|saving| saving.signals.get(key).cloned()).inspect(|saved| saved.reload());
}

pub(super) fn content_of(key: &str) -> Content {
    with_saving(|saving| saving.store.content(key))
}

impl SavedSignal {
    pub fn reload(&self) {
        untrack(|| {
            (self.load)();
            self.known.replace((self.encode)().ok());
        });
    }

    fn save(&self, key: &str) {
        match untrack(&self.encode) {
            Ok(value) if self.known.replace(Some(value.clone())).as_ref() != Some(&value) => {
                change_save(key, |store| store.put_later(key, Some(value)));
            }
            Ok(_) => {}
            Err(cause) => warn(self.origin, format!("{key:?} cannot be saved: {cause} (at {})", self.origin)),
        }
    }
}

fn save_changed_signals() {
    // A signal cannot be read from inside its own `update`.
    if is_updating() {
        return;
    }
    flush();
    loop {
        let keys = with_saving(|saving| in_order(saving.changed.drain().map(|key| (key, ()))));
        if keys.is_empty() {
            return;
        }
        for (key, ()) in keys {
            with_saving(|saving| saving.signals.get(&key).cloned()).inspect(|saved| saved.save(&key));
        }
    }
}

/// That of a hash map differs between platforms.
fn in_order<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(entries);
    entries.compact_sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

fn end_frame() {
    save_changed_signals();
    _ = with_saving(|saving| saving.store.report_failures(false));
}

fn finish() -> Result<(), Error> {
    save_changed_signals();
    with_saving(|saving| saving.store.report_failures(true))
}

fn early_uses() -> Vec<EarlyUse> {
    save_changed_signals();
    with_saving(|Saving { early_uses, store, .. }| {
        early_uses.iter_mut().for_each(|early| _ = early.untouched_signal.take_if(|key| store.exists(key)));
        early_uses.clone()
    })
}

fn look_again() -> bool {
    let was_wrong = with_saving(|saving| {
        let (was_wrong, written) = saving.store.look_again();
        saving.early_writes = written;
        was_wrong
    });
    if was_wrong {
        reload_all();
    }
    was_wrong
}

fn settle_early_writes(starts_over: bool) {
    flush();
    with_saving(|Saving { store, signals, changed, early_uses, early_writes, .. }| {
        let (uses, writes) = (std::mem::take(early_uses), std::mem::take(early_writes));
        if starts_over {
            // Their defaults may be wrong too.
            signals.retain(|key, _| {
                uses.iter().any(|early| early.context.is_none() && early.untouched_signal.as_ref() == Some(key))
            });
            changed.clear();
        } else {
            writes.into_iter().for_each(|(key, value)| store.put_later(&key, Some(value)));
        }
    });
    if starts_over {
        reload_all();
    }
}

fn reload_all() {
    let (signals, readers) = with_saving(|saving| (saving.signals.clone(), saving.readers.clone()));
    in_order(signals).iter().for_each(|(_, saved)| saved.reload());
    in_order(readers).iter().for_each(|(_, reader)| reader.update(|()| {}));
}
