//! What a game knows of its saves. Each is read once, as a fact, and from then on only the game changes it.

use std::io;
use std::panic::Location;
use std::sync::Arc;

use oxel_geometry::CompactSort;
use oxel_platform::storage::{Storage, storage_in};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::format::{ENDING, file_name, is_plain, key_in_file, read_file, write_file};
use super::place::{IS_IN_DOUBT, PLACE, SavePlace};
use super::writer::{Job, Writer};
use crate::base::error::{Error, ErrorKind};
use crate::base::outside::{Surroundings, fact, is_repeating, surroundings};
use crate::base::warnings::warn;

/// The topics of the facts about what is saved: a value, why one is unusable, and the list of keys.
pub(crate) const VALUE_TOPIC: &str = "save";
pub(crate) const FAULT_TOPIC: &str = "bad-save";
pub(crate) const KEYS_TOPIC: &str = "saves";

const KEPT: &str = "Before anything replaces it, it is copied to a file beside it that ends in \".kept\"";

#[derive(Clone, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Missing,
    Value(Value),
    /// With what is wrong.
    Unusable(String),
}

/// What the file of a save holds, or what is wrong with it, if there is one.
pub(super) type Stored = Option<Result<Value, String>>;

#[derive(Default)]
struct Entry {
    content: Content,
    /// What replacing it would lose, if anything.
    loss: Option<Loss>,
    /// The JSON pointers of those that the last read has passed over.
    unknown_fields: Vec<String>,
}

enum Loss {
    Reported,
    Unreported(String),
}

#[derive(Default)]
pub(super) struct Store {
    entries: FxHashMap<String, Entry>,
    /// The keys that were there when they were first listed.
    listed: Option<Vec<String>>,
    /// It is opened by its first use. `Ok(None)` keeps all in memory.
    writer: Option<Result<Option<Writer>, String>>,
    /// How often the game has waited for a write.
    writes: u64,
    /// The keys of which a game that is being edited may know other than the disk does.
    #[cfg(feature = "dev")]
    pub adrift: std::collections::BTreeSet<String>,
}

pub(super) fn unreadable(key: &str, cause: &str) -> Error {
    Error::new(ErrorKind::File, format!("the save {key:?} cannot be read: {cause}. {KEPT}"))
}

fn unwritable(key: &str, cause: impl std::fmt::Display) -> String {
    format!("the save {key:?} cannot be written: {cause}; check that there is room, and that the game may write there")
}

impl Store {
    pub fn content(&mut self, key: &str) -> Content {
        self.entry(key).content.clone()
    }

    pub fn exists(&mut self, key: &str) -> bool {
        self.entry(key).content != Content::Missing
    }

    /// Notes that the game has been told that it cannot use a save.
    pub fn note_refused(&mut self, key: &str) {
        self.entry(key).loss = Some(Loss::Reported);
    }

    /// Notes that the game has read a save, but for some fields.
    pub fn note_read(&mut self, key: &str, unknown_fields: Vec<String>) {
        let entry = self.entry(key);
        entry.loss = None;
        entry.unknown_fields = unknown_fields;
    }

    /// In order.
    pub fn keys(&mut self) -> Vec<String> {
        if self.listed.is_none() {
            let found = fact(KEYS_TOPIC, "", || self.stored_keys().map(|keys| Value::from(keys).to_string()));
            let found: Value = found.and_then(|list| serde_json::from_str(&list).ok()).unwrap_or_default();
            let found = found.as_array().into_iter().flatten().filter_map(Value::as_str);
            self.listed = Some(found.map(str::to_owned).collect());
        }
        let unread = self.listed.iter().flatten().filter(|&key| !self.entries.contains_key(key));
        let known = self.entries.iter().filter(|(_, entry)| entry.content != Content::Missing).map(|(key, _)| key);
        let mut keys: Vec<String> = unread.chain(known).cloned().collect();
        keys.compact_sort_by(Ord::cmp);
        keys
    }

    /// Changes or removes a save, and waits for that. After an error it is as it was.
    #[track_caller]
    pub fn put_now(&mut self, key: &str, value: Option<Value>) -> Result<(), Error> {
        if IS_IN_DOUBT.get() {
            return Ok(());
        }
        let job = self.job(key, value.as_ref());
        #[cfg(feature = "dev")]
        let job = self.with_adrift_settled(key, job);
        self.writes += 1;
        let failure = fact("save-failed", &self.writes.to_string(), || match self.writer() {
            _ if is_repeating() => None,
            Ok(writer) => writer.as_ref()?.write_now(key, job).err().map(|cause| unwritable(key, cause)),
            Err(cause) => Some(unwritable(key, cause)),
        });
        failure.map_or(Ok(()), |message| Err(Error::new(ErrorKind::File, message)))?;
        self.replace(key, value);
        Ok(())
    }

    /// Likewise without waiting. The game has the new value whatever comes of that.
    #[track_caller]
    pub fn put_later(&mut self, key: &str, value: Option<Value>) {
        if IS_IN_DOUBT.get() {
            return;
        }
        let job = self.job(key, value.as_ref());
        #[cfg(feature = "dev")]
        let job = self.with_adrift_settled(key, job);
        if !is_repeating()
            && let Ok(Some(writer)) = self.writer()
        {
            writer.write_later(key, job);
        }
        self.replace(key, value);
    }

    /// Warns of the writes that have failed since the last time, and gives the first. With `waits`, all are done first.
    pub fn report_failures(&mut self, waits: bool) -> Result<(), Error> {
        let Some(Ok(Some(writer))) = &self.writer else { return Ok(()) };
        if waits {
            writer.finish();
        }
        for key in writer.take_clashes() {
            let message = format!(
                "the save {key:?} has been changed from outside, as by another copy of the game; that is replaced, and kept in a file that ends in \".kept\""
            );
            warn(Location::caller(), message);
        }
        let messages: Vec<String> = writer.take_failures().iter().map(|(key, cause)| unwritable(key, cause)).collect();
        messages.iter().for_each(|message| warn(Location::caller(), message.clone()));
        messages.into_iter().next().map_or(Ok(()), |message| Err(Error::new(ErrorKind::File, message)))
    }

    /// Turns to the true saves, for a game that has so far been told that there are none. Says whether that was wrong,
    /// and gives what the game has written meanwhile.
    pub fn look_again(&mut self) -> (bool, Vec<(String, Value)>) {
        let Self { entries, listed, .. } = std::mem::take(self);
        let was_wrong = entries.keys().any(|key| self.exists(key)) || (listed.is_some() && !self.keys().is_empty());
        let written = entries.into_iter().filter_map(|(key, entry)| match entry.content {
            Content::Value(value) => Some((key, value)),
            Content::Missing | Content::Unusable(_) => None,
        });
        (was_wrong, written.collect())
    }

    /// Each that has been read, with what it holds now.
    #[cfg(feature = "dev")]
    pub fn contents(&self) -> impl Iterator<Item = (String, Content)> {
        self.entries.iter().map(|(key, entry)| (key.clone(), entry.content.clone()))
    }

    fn job(&mut self, key: &str, value: Option<&Value>) -> Job {
        let Entry { loss, unknown_fields, .. } = self.entry(key);
        // A list of slots reads only a part of each, and yet the game knows the rest.
        if let Some(field) =
            unknown_fields.iter().find(|field| value.is_some_and(|value| value.pointer(field).is_none()))
        {
            let cause = format!("it has the field `{}`, which this version of the game does not know", &field[1..]);
            loss.get_or_insert(Loss::Unreported(cause));
        }
        Job {
            text: value.map(|value| write_file(key, game_version(), value)),
            keeps_old: self.entry(key).loss.is_some(),
        }
    }

    #[track_caller]
    fn replace(&mut self, key: &str, value: Option<Value>) {
        let new = Entry { content: value.map_or(Content::Missing, Content::Value), ..Entry::default() };
        if let Some(Loss::Unreported(cause)) = std::mem::replace(self.entry(key), new).loss {
            let message =
                format!("the save {key:?} is replaced, and kept in a file that ends in \".kept\", as {cause}");
            warn(Location::caller(), message);
        }
    }

    fn entry(&mut self, key: &str) -> &mut Entry {
        if !self.entries.contains_key(key) {
            let content = self.load(key);
            let loss =
                if let Content::Unusable(cause) = &content { Some(Loss::Unreported(cause.clone())) } else { None };
            self.entries.insert(key.to_owned(), Entry { content, loss, ..Entry::default() });
        }
        self.entries.get_mut(key).expect("it was just added")
    }

    fn load(&mut self, key: &str) -> Content {
        let read = self.stored(key);
        let json = fact(VALUE_TOPIC, key, || Some(read.as_ref()?.as_ref().ok()?.to_string()));
        let content = match json.and_then(|json| serde_json::from_str(&json).ok()) {
            Some(value) => Content::Value(value),
            None => fact(FAULT_TOPIC, key, || read.clone()?.err()).map_or(Content::Missing, Content::Unusable),
        };
        #[cfg(feature = "dev")]
        self.note_loaded(key, &content, read);
        content
    }

    pub fn stored(&mut self, key: &str) -> Stored {
        let bytes = self.writer().as_ref().ok()?.as_ref()?.read(key).transpose()?;
        Some(bytes.map_err(|cause| cause.to_string()).and_then(|bytes| read_file(&bytes, game_version())))
    }

    fn stored_keys(&mut self) -> Option<Vec<String>> {
        let storage = self.storage()?;
        let key_of = |name: String| match name.strip_suffix(ENDING)? {
            key if is_plain(key) => Some(key.to_owned()),
            _ => key_in_file(&storage.read(&name).ok()??).filter(|key| file_name(key) == name),
        };
        Some(storage.names().ok()?.into_iter().filter_map(key_of).collect())
    }

    fn storage(&mut self) -> Option<&dyn Storage> {
        Some(self.writer().as_ref().ok()?.as_ref()?.storage())
    }

    pub fn writer(&mut self) -> &mut Result<Option<Writer>, String> {
        self.writer.get_or_insert_with(|| {
            let storage = open(&PLACE.with_borrow(SavePlace::clone)).transpose().map_err(|cause| cause.to_string());
            if let Err(cause) = &storage {
                warn(Location::caller(), format!("nothing can be saved, as {cause}; values last until the game ends"));
            }
            storage.map(|storage| storage.map(Writer::new))
        })
    }
}

pub(super) fn game_version() -> u32 {
    PLACE.with_borrow(|place| place.version)
}

/// `None` keeps saves in memory.
fn open(place: &SavePlace) -> Option<io::Result<Arc<dyn Storage>>> {
    match (surroundings(), &place.folder) {
        (Surroundings::Unknown | Surroundings::Replay(_), _) => None,
        (_, Some(folder)) => Some(storage_in(folder)),
        #[cfg(feature = "window")]
        (Surroundings::Window, None) => {
            let name = place.name.clone().unwrap_or_else(oxel_platform::program_name);
            Some(oxel_platform::storage::storage_of_game(&super::format::plain_name(&name)))
        }
        (_, None) => None,
    }
}
