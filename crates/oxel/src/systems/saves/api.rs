//! [`use_saved`] and [`Saves`].

use std::any::type_name;
use std::panic::Location;
use std::rc::Rc;

use oxel_reactive::{Scope, SetSignal, Signal, Timing, create_signal, start_effect, untrack};
use serde_core::Serialize;
use serde_core::de::DeserializeOwned;
use serde_json::Value;

use super::format::{Decoded, decode, encode};
use super::saved::{SavedSignal, begin_call, change_save, content_of, follow, note_use, reload_signal, with_saving};
use super::store::{Content, unreadable};
use crate::base::error::{Error, ErrorKind};
use crate::base::warnings::warn;
use crate::world::runtime::with_runtime;

/// A signal that is saved as it changes, and has the same value in the next run. Until its first change it has what
/// `default` gives. Any text is a key, and one key is one signal for the whole game.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// let best = use_saved("best", || 0u32);
/// best.set(best.get().max(120));
/// assert_eq!(use_saved("best", || 0u32).get(), 120);
/// ```
///
/// A field that the type has gained since the save was made comes from `default`. A save that cannot be read gives the
/// default and a warning, and is kept.
#[track_caller]
pub fn use_saved<T: Serialize + DeserializeOwned + 'static>(key: &str, default: impl FnOnce() -> T) -> Signal<T> {
    let origin = Location::caller();
    note_use(origin, Some(key));
    if let Some(saved) = with_saving(|saving| saving.signals.get(key).cloned()) {
        return saved.signal.downcast_ref().copied().unwrap_or_else(|| {
            let message = format!(
                "{key:?} is used as a `{}` at {origin} and as another type at {}, so here it is not saved; \
                 give both the same type, or each its own key",
                type_name::<T>(),
                saved.origin
            );
            warn(origin, message);
            create_signal(default())
        });
    }
    let default = untrack(default);
    let (default_json, own_key) = (encode(&default), key.to_owned());
    let signal = Scope::fallback().run(|| create_signal(default));
    let load = move || {
        let default_json = default_json.as_ref().ok();
        let stored = read::<T>(&own_key, default_json.unwrap_or(&Value::Null));
        let stored = stored.inspect_err(|error| warn(origin, format!("{error} (at {origin})"))).ok().flatten();
        let default = || Some(decode(default_json?.clone(), &Value::Null).ok()?.value);
        // On the first call it has its default as the game made it.
        let is_first = with_saving(|saving| saving.signals[&own_key].known.borrow().is_none());
        stored.or_else(|| default().filter(|_| !is_first)).into_iter().for_each(|value| SetSignal::set(signal, value));
    };
    let encode = Box::new(move || signal.with(encode));
    let saved =
        Rc::new(SavedSignal { signal: Box::new(signal), origin, load: Box::new(load), encode, known: None.into() });
    with_saving(|saving| saving.signals.insert(key.to_owned(), saved.clone()));
    saved.reload();
    let (key, mut is_first) = (key.to_owned(), true);
    let note_change = move || {
        signal.with(|_| {});
        if !std::mem::take(&mut is_first) {
            with_saving(|saving| saving.changed.insert(key.clone()));
        }
    };
    Scope::fallback().run(|| start_effect(Timing::Binding, origin, note_change));
    signal
}

/// The saves of the game, for a save point or a list of slots. Its questions are reactive.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// Saves::write("slot-1", &("cave", vec2(40.0, 96.0)))?;
///
/// let (room, position): (String, Vec2) = Saves::read("slot-1")?;
/// assert_eq!(Saves::list(), ["slot-1"]);
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
///
/// Each method does if there is no game yet, as it is then not known where the saves are. Call them in a component.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saves;

impl Saves {
    /// Saves a value of any serde type under a key, which may be any text. It is on the disk when this returns.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or holds what JSON cannot. The old save is then as it was.
    #[track_caller]
    pub fn write<T: Serialize + ?Sized>(key: &str, value: &T) -> Result<(), Error> {
        let refuse = |cause| Error::new(ErrorKind::BadValue, format!("{key:?} cannot be saved: {cause}"));
        put(key, Some(encode(value).map_err(refuse)?))
    }

    /// The value that is saved under a key. Give a field that the type has gained `#[serde(default)]`.
    ///
    /// # Errors
    ///
    /// If there is none, or it is damaged, of another type or from a later version of the game.
    #[track_caller]
    pub fn read<T: DeserializeOwned>(key: &str) -> Result<T, Error> {
        begin();
        follow(Some(key));
        let missing = || Error::new(ErrorKind::File, format!("there is no save {key:?}; ask `Saves::exists` first"));
        read(key, &Value::Null)?.ok_or_else(missing)
    }

    /// Whether anything is saved under a key, even if it cannot be read.
    #[track_caller]
    pub fn exists(key: &str) -> bool {
        begin();
        follow(None);
        with_saving(|saving| saving.store.exists(key))
    }

    /// Deletes a save, if there is one. A signal from [`use_saved`] goes back to its default.
    ///
    /// # Errors
    ///
    /// If its file cannot be deleted.
    #[track_caller]
    pub fn remove(key: &str) -> Result<(), Error> {
        put(key, None)
    }

    /// The keys of all saves, in order.
    #[track_caller]
    pub fn list() -> Vec<String> {
        begin();
        follow(None);
        with_saving(|saving| saving.store.keys())
    }
}

#[track_caller]
fn begin() {
    with_runtime(|_| ());
    begin_call(Location::caller());
}

#[track_caller]
fn put(key: &str, value: Option<Value>) -> Result<(), Error> {
    begin();
    change_save(key, |store| store.put_now(key, value)).inspect(|()| reload_signal(key))
}

fn read<T: DeserializeOwned>(key: &str, default: &Value) -> Result<Option<T>, Error> {
    let decoded = match content_of(key) {
        Content::Missing => return Ok(None),
        Content::Value(json) => decode(json, default),
        Content::Unusable(cause) => Err(cause),
    };
    match decoded {
        Ok(Decoded { value, unknown_fields }) => {
            with_saving(|saving| saving.store.note_read(key, unknown_fields));
            Ok(Some(value))
        }
        Err(cause) => {
            with_saving(|saving| saving.store.note_refused(key));
            Err(unreadable(key, &cause))
        }
    }
}
