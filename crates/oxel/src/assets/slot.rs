//! Where a decoded asset is kept.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::file::{read_file, unreadable, unusable};
use super::source::{Bundle, Source};
use crate::base::error::Error;

/// What an asset is once decoded.
pub trait Decode: Sized + Send + Sync + 'static {
    /// What to call it in a message.
    const NOUN: &'static str;

    /// Reads the bytes of a file. `source` is where they are from, for a file that names others.
    fn decode(bytes: &[u8], source: &Source) -> Result<Self, impl Display>;
}

/// What a handle points to. It lasts for ever, but what it has decoded can be freed.
pub struct Slot<T> {
    pub(crate) name: &'static str,
    source: Source,
    decoded: Mutex<Option<Arc<T>>>,
}

/// The slots of the files that have been loaded, by their full paths.
pub(crate) struct Files<T: 'static>(Mutex<BTreeMap<PathBuf, &'static Slot<T>>>);

impl<T: Decode> Slot<T> {
    /// The slot of a file inside the program.
    pub const fn embedded(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, source: Source::Embedded(bytes), decoded: Mutex::new(None) }
    }

    /// The slot of a file that is inside the program with those that it names.
    pub const fn bundled(files: Bundle) -> Self {
        Self { name: files[0].0, source: Source::Bundled(files), decoded: Mutex::new(None) }
    }

    /// The slot of a file that comes with Oxel.
    pub(crate) const fn built_in(name: &'static str, bytes: fn() -> &'static [u8]) -> Self {
        Self { name, source: Source::BuiltIn(bytes), decoded: Mutex::new(None) }
    }

    /// The decoded asset, which is decoded now if need be.
    pub(crate) fn get(&self) -> Result<Arc<T>, Error> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(decoded) = &*decoded {
            return Ok(decoded.clone());
        }
        let fresh = match &self.source {
            Source::Embedded(bytes) => decode(self.name, bytes, &self.source)?,
            Source::Bundled(files) => decode(self.name, files[0].1, &self.source)?,
            Source::BuiltIn(bytes) => decode(self.name, bytes(), &self.source)?,
            Source::File(path) => decode(self.name, &read_file(T::NOUN, path)?, &self.source)?,
            Source::Memory => {
                return Err(unusable(
                    T::NOUN,
                    self.name,
                    "it was unloaded and has no file to come back from; make it again",
                ));
            }
        };
        Ok(decoded.insert(Arc::new(fresh)).clone())
    }

    pub(crate) fn is_loaded(&self) -> bool {
        self.decoded.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    pub(crate) fn unload(&self) {
        self.decoded.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub(crate) fn leak(name: &str, source: Source, decoded: Arc<T>) -> &'static Self {
        Box::leak(Box::new(Self { name: name.to_owned().leak(), source, decoded: Mutex::new(Some(decoded)) }))
    }
}

impl<T: Decode> Files<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The slot of a file, with its contents decoded.
    pub fn load(&self, path: &Path) -> Result<&'static Slot<T>, Error> {
        let full = path.canonicalize().map_err(|cause| unreadable(T::NOUN, path, &cause))?;
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&slot) = slots.get(&full) {
            return slot.get().map(|_| slot);
        }
        let (name, source) = (path.to_string_lossy(), Source::File(full.clone()));
        let decoded = decode(&name, &read_file(T::NOUN, path)?, &source)?;
        let slot = Slot::leak(&name, source, Arc::new(decoded));
        slots.insert(full, slot);
        Ok(slot)
    }
}

fn decode<T: Decode>(name: &str, bytes: &[u8], source: &Source) -> Result<T, Error> {
    T::decode(bytes, source).map_err(|cause| unusable(T::NOUN, name, cause))
}
