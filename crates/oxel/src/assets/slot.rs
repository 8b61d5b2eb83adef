//! Where a decoded asset is kept.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::file::{locate, read_file, unusable};
#[cfg(feature = "dev")]
use super::reload::{Change, Reads, Reload, is_following_files};
use super::source::{Bundle, Identity, Source};
use crate::base::error::Error;

/// What an asset is once decoded.
pub trait Decode: Sized + Send + Sync + 'static {
    /// What to call it in a message.
    const NOUN: &'static str;

    /// Reads the bytes of a file. `source` is where they are from, for a file that names others.
    fn decode(bytes: &[u8], source: &Source) -> Result<Self, String>;

    /// Opens a file on the disk, if it has a better way than to read all of that.
    fn open(_path: &Path) -> Option<Result<Self, String>> {
        None
    }

    /// Whether it can take the place of what its file held before, in a game that is running.
    #[cfg(feature = "dev")]
    fn can_replace(&self, _old: &Self) -> bool {
        true
    }
}

/// Reads an asset from its file, or from inside the program. `read` gives all its bytes.
fn load<T: Decode>(
    name: &str,
    source: &Source,
    decode: Decoder<T>,
    read: impl FnOnce() -> Result<Cow<'static, [u8]>, Error>,
) -> Result<T, Error> {
    let opened = if let Source::File(path) = source { T::open(path) } else { None };
    opened.map_or_else(|| Ok(decode(&read()?, source)), Ok)?.map_err(|cause| unusable(T::NOUN, name, cause))
}

/// [`Decode::decode`], or a function like it for fewer formats. A program carries only the decoders that its slots name.
pub type Decoder<T> = fn(&[u8], &Source) -> Result<T, String>;

/// What a handle points to. It lasts for ever, but what it has decoded can be freed.
pub struct Slot<T> {
    pub(crate) name: &'static str,
    /// What it is decoded from again, and by what. `None` for one that was made in memory.
    origin: Option<(Source, Decoder<T>)>,
    /// The file that an embedded one was made from, and what decodes whatever that may come to hold.
    #[cfg(feature = "dev")]
    on_disk: Option<(&'static str, Decoder<T>)>,
    decoded: Mutex<Option<Arc<T>>>,
    /// How often it has been given back to a [`Pool`], which tells the handles of earlier assets from the present one.
    returns: AtomicU32,
}

/// What a handle holds.
pub(crate) struct SlotRef<T: 'static> {
    slot: &'static Slot<T>,
    returns: u32,
}

impl<T> Clone for SlotRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for SlotRef<T> {}

/// Slots for assets that end, to be used again.
pub(crate) struct Pool<T: 'static>(Mutex<Vec<&'static Slot<T>>>);

/// The slots of the files that have been loaded, by their full paths.
pub(crate) struct Files<T: 'static>(Mutex<BTreeMap<PathBuf, &'static Slot<T>>>);

/// The slots of files that other assets name. Each is read when it is first needed.
pub(crate) struct NamedFiles<T: 'static>(Mutex<BTreeMap<Identity, &'static Slot<T>>>);

impl<T: Decode> Slot<T> {
    /// The slot of a file inside the program.
    pub const fn embedded(name: &'static str, bytes: &'static [u8], decoder: Decoder<T>) -> Self {
        Self::new(name, Source::Embedded(bytes), decoder)
    }

    /// The slot of a file that is inside the program with those that it names.
    pub const fn bundled(files: Bundle, decoder: Decoder<T>) -> Self {
        Self::new(files[0].0, Source::Bundled(files, 0), decoder)
    }

    pub(crate) const fn new(name: &'static str, source: Source, decoder: Decoder<T>) -> Self {
        Self {
            name,
            origin: Some((source, decoder)),
            #[cfg(feature = "dev")]
            on_disk: None,
            decoded: Mutex::new(None),
            returns: AtomicU32::new(0),
        }
    }

    /// The decoded asset, which is decoded now if need be.
    pub(crate) fn get(&'static self) -> Result<Arc<T>, Error> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(decoded) = &*decoded {
            return Ok(decoded.clone());
        }
        #[cfg(feature = "dev")]
        if let Some(Ok(fresh)) = self.read_from_disk() {
            return Ok(decoded.insert(Arc::new(fresh)).clone());
        }
        let cannot = |cause| unusable(T::NOUN, self.name, cause);
        let unloaded = || cannot("it was unloaded and has no file to come back from; make it again".to_owned());
        let (source, decode) = self.origin.as_ref().ok_or_else(unloaded)?;
        let fresh = load(self.name, source, *decode, || source.read(T::NOUN))?;
        Ok(decoded.insert(Arc::new(fresh)).clone())
    }

    fn replace(&self, decoded: Option<Arc<T>>) {
        *self.decoded.lock().unwrap_or_else(PoisonError::into_inner) = decoded;
    }

    pub(crate) fn leak(name: &str, origin: Option<(Source, Decoder<T>)>, decoded: Arc<T>) -> &'static Self {
        Box::leak(Box::new(Self {
            name: name.to_owned().leak(),
            origin,
            #[cfg(feature = "dev")]
            on_disk: None,
            decoded: Mutex::new(Some(decoded)),
            returns: AtomicU32::new(0),
        }))
    }
}

#[cfg(feature = "dev")]
impl<T: Decode> Slot<T> {
    /// Tells an embedded one where its file is.
    pub const fn on_disk(mut self, path: &'static str, decoder: Decoder<T>) -> Self {
        self.on_disk = Some((path, decoder));
        self
    }

    /// `None` if it has no file, or the game is not being edited.
    fn read_from_disk(&'static self) -> Option<Result<T, Error>> {
        let (path, decode) = match (self.on_disk, self.origin.as_ref().filter(|_| is_following_files())?) {
            (Some((path, decode)), _) => (Path::new(path), decode),
            (None, (Source::File(path), decode)) => (&**path, *decode),
            (None, _) => return None,
        };
        let (reads, source) = (Reads::starting_with(path), Source::File(path.to_owned()));
        let decoded = source.read(T::NOUN).map(|bytes| decode(&bytes, &source));
        reads.belong_to(self);
        Some(decoded.and_then(|decoded| decoded.map_err(|cause| unusable(T::NOUN, self.name, cause))))
    }
}

#[cfg(feature = "dev")]
impl<T: Decode> Reload for Slot<T> {
    fn reload(&'static self) -> Result<Change, Error> {
        let Some(fresh) = self.read_from_disk().transpose()?.map(Arc::new) else { return Ok(Change::InPlace) };
        let old = self.decoded.lock().unwrap_or_else(PoisonError::into_inner).replace(fresh.clone());
        Ok(if old.is_none_or(|old| fresh.can_replace(&old)) { Change::InPlace } else { Change::NeedsReplay })
    }
}

impl<T: Decode> SlotRef<T> {
    /// For a slot that is in no pool.
    pub const fn new(slot: &'static Slot<T>) -> Self {
        Self { slot, returns: 0 }
    }

    pub fn name(self) -> &'static str {
        self.slot.name
    }

    /// Tells it from any other.
    pub fn identity(self) -> (*const Slot<T>, u32) {
        (self.slot, self.returns)
    }

    pub fn get(self) -> Result<Arc<T>, Error> {
        let decoded = self.slot.get();
        let cause = "it has ended with the component that made it; make it in one that lasts as long as it is used";
        if self.is_current() { decoded } else { Err(unusable(T::NOUN, self.name(), cause)) }
    }

    pub fn is_loaded(self) -> bool {
        self.slot.decoded.lock().unwrap_or_else(PoisonError::into_inner).is_some() && self.is_current()
    }

    pub fn unload(self) {
        if self.is_current() {
            self.slot.replace(None);
        }
    }

    /// Whether an edit to its file has put something else in the place of what it gave.
    pub fn has_replaced(self, _earlier: &Arc<T>) -> bool {
        #[cfg(feature = "dev")]
        if is_following_files() && self.is_current() {
            let decoded = self.slot.decoded.lock().unwrap_or_else(PoisonError::into_inner);
            return decoded.as_ref().is_some_and(|now| !Arc::ptr_eq(now, _earlier));
        }
        false
    }

    fn is_current(self) -> bool {
        self.slot.returns.load(Ordering::Acquire) == self.returns
    }
}

impl<T: Decode> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// A slot for an asset that has no file. All of one pool have the same name.
    pub fn take(&self, name: &str, decoded: T) -> SlotRef<T> {
        let (decoded, free) = (Arc::new(decoded), self.0.lock().unwrap_or_else(PoisonError::into_inner).pop());
        let slot = free.inspect(|slot| slot.replace(Some(decoded.clone())));
        let slot = slot.unwrap_or_else(|| Slot::leak(name, None, decoded));
        SlotRef { slot, returns: slot.returns.load(Ordering::Acquire) }
    }

    /// Ends an asset. What uses it already keeps what it has.
    pub fn give_back(&self, SlotRef { slot, .. }: SlotRef<T>) {
        slot.returns.fetch_add(1, Ordering::Release);
        slot.replace(None);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(slot);
    }
}

impl<T: Decode> Files<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The slot of a file, with its contents decoded.
    pub fn load(&self, path: &Path, decode: Decoder<T>) -> Result<&'static Slot<T>, Error> {
        let (found, full) = locate(T::NOUN, path)?;
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&slot) = slots.get(&full) {
            return slot.get().map(|_| slot);
        }
        let (name, source) = (path.to_string_lossy(), Source::File(full.clone()));
        #[cfg(feature = "dev")]
        let reads = Reads::starting_with(&full);
        let decoded = load(&name, &source, decode, || read_file(T::NOUN, &found).map(Cow::Owned))?;
        let slot = Slot::leak(&name, Some((source, decode)), Arc::new(decoded));
        #[cfg(feature = "dev")]
        reads.belong_to(slot);
        slots.insert(full, slot);
        Ok(slot)
    }
}

impl<T: Decode> NamedFiles<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn slot(&self, name: &str, source: Source) -> &'static Slot<T> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots
            .entry(source.identity())
            .or_insert_with(|| Box::leak(Box::new(Slot::new(name.to_owned().leak(), source, T::decode))))
    }
}
