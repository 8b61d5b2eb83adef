//! Keeps signals and saves in step, and those who read a save up to date.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use oxel_reactive::{Scope, Signal, create_signal, flush, is_tracking, is_updating, untrack};
use serde_json::Value;

use super::place::{DUTIES, Duties, MISLED};
use super::store::{Content, Store};
use crate::base::error::{Error, Origin};
use crate::base::outside::{Surroundings, look_again_later, surroundings};
use crate::base::warnings::warn;
use crate::world::call_context::current_context;
use crate::world::subscriber::CallContext;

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
    pub signals: BTreeMap<String, Rc<SavedSignal>>,
    /// The keys of the signals that have been written to.
    pub changed: BTreeSet<String>,
    /// For those who follow one key, or with `None` the list of all.
    readers: BTreeMap<Option<String>, Signal<()>>,
    /// The calls of `Saves` while it is not known where the saves are.
    early_calls: Vec<(CallContext, Origin)>,
}

thread_local! {
    static SAVING: RefCell<Option<Saving>> = const { RefCell::new(None) };
}

/// No code of the game may run in `use_saving`.
pub(super) fn with_saving<R>(use_saving: impl FnOnce(&mut Saving) -> R) -> R {
    SAVING.with_borrow_mut(|saving| {
        use_saving(saving.get_or_insert_with(|| {
            DUTIES.set(Some(Duties { end_frame, finish, forget: || drop(SAVING.try_with(RefCell::take)) }));
            look_again_later(look_again);
            Saving::default()
        }))
    })
}

/// Readies the store for a call of `Saves`.
pub(super) fn begin_call(origin: Origin) {
    if matches!(surroundings(), Surroundings::Unknown) {
        with_saving(|saving| saving.early_calls.push((current_context(), origin)));
    }
    save_changed_signals();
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
    while let Some((key, saved)) = with_saving(|saving| {
        let key = saving.changed.pop_first()?;
        saving.signals.get(&key).map(|saved| (key, saved.clone()))
    }) {
        saved.save(&key);
    }
}

fn end_frame() {
    save_changed_signals();
    _ = with_saving(|saving| saving.store.report_failures(false));
}

fn finish() -> Result<(), Error> {
    save_changed_signals();
    with_saving(|saving| saving.store.report_failures(true))
}

fn look_again() -> bool {
    let (was_wrong, early_calls) =
        with_saving(|saving| (saving.store.look_again(), std::mem::take(&mut saving.early_calls)));
    if was_wrong {
        MISLED.set(early_calls);
        let (signals, readers) = with_saving(|saving| (saving.signals.clone(), saving.readers.clone()));
        signals.values().for_each(|saved| saved.reload());
        readers.values().for_each(|reader| reader.update(|()| {}));
    }
    was_wrong
}
