//! Textures, fonts and sounds: `Copy` handles that need no game and are shared by all threads.

pub(crate) mod batch;
mod copies;
pub(crate) mod font;
#[cfg(feature = "audio")]
pub(crate) mod sound;
mod source;
pub(crate) mod texture;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use self::copies::Copies;
use self::source::Bundle;
pub(crate) use self::source::Source;
use crate::{Error, ErrorKind};

/// The largest file that is read as an asset.
const MAX_FILE_BYTES: u64 = 256 << 20;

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

    fn leak(name: &str, source: Source, decoded: Arc<T>) -> &'static Self {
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

/// The bytes of a file that is to be a `noun`.
pub(crate) fn read_file(noun: &str, path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata().map_err(|cause| unreadable(noun, path, &cause))?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(unusable(
            noun,
            &path.to_string_lossy(),
            format_args!("it is not a file of at most {} MiB; name one that is", MAX_FILE_BYTES >> 20),
        ));
    }
    std::fs::read(path).map_err(|cause| unreadable(noun, path, &cause))
}

fn unreadable(noun: &str, path: &Path, cause: &std::io::Error) -> Error {
    let start = std::env::current_dir().ok().filter(|_| path.is_relative());
    let start = start.map(|folder| format!(", which starts at {}", folder.display())).unwrap_or_default();
    unusable(noun, &path.to_string_lossy(), format_args!("{cause}; check the path{start}"))
}

pub(crate) fn unusable(noun: &str, name: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::File, format!("the {noun} \"{name}\" cannot be used: {cause}"))
}

/// Defines the handle of an asset that decodes to `$decoded`, and the function that loads one from a file.
macro_rules! asset {
    ($(#[$doc:meta])* $handle:ident($decoded:ty), $(#[$load_doc:meta])* $load:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $handle(&'static $crate::assets::Slot<$decoded>);

        $(#[$load_doc])*
        ///
        /// A relative path starts at the working directory. Loading a file again gives the same handle, at no cost.
        pub fn $load(path: impl AsRef<std::path::Path>) -> Result<$handle, $crate::Error> {
            static FILES: $crate::assets::Files<$decoded> = $crate::assets::Files::new();
            FILES.load(path.as_ref()).map($handle)
        }

        impl $handle {
            #[doc(hidden)]
            pub const fn embedded(slot: &'static $crate::assets::Slot<$decoded>) -> Self {
                Self(slot)
            }

            /// Decodes the contents of a file. `name` is what messages call it.
            ///
            /// It is kept until [`unload`](Self::unload), and the same bytes given again share its memory.
            pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, $crate::Error> {
                static COPIES: $crate::assets::Copies<$decoded> = $crate::assets::Copies::new();
                let decode = || <$decoded as $crate::assets::Decode>::decode(bytes, &$crate::assets::Source::Memory);
                COPIES.slot(name, bytes, 0, decode).map(Self)
            }

            /// The path or the name that it was given.
            pub fn name(self) -> &'static str {
                self.0.name
            }

            /// Decodes it now, if it is not decoded, rather than when a node first needs it.
            pub fn load(self) -> Result<(), $crate::Error> {
                self.0.get().map(drop)
            }

            /// Whether it is decoded.
            pub fn is_loaded(self) -> bool {
                self.0.is_loaded()
            }

            /// Frees what was decoded, once no node uses it. One that has a file, or is embedded,
            /// is decoded again when it is next needed.
            pub fn unload(self) {
                self.0.unload();
            }
        }

        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self.0, state);
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.name()).finish()
            }
        }

        impl $crate::markup::rules::Rule for $handle {}
    };
}
pub(crate) use asset;

#[doc(hidden)]
#[macro_export]
macro_rules! __embed {
    ($handle:ident, $slot:ident, $path:literal) => {{
        static SLOT: $crate::__private::$slot = $crate::__private::$slot::embedded(
            $path,
            ::core::include_bytes!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", $path)),
        );
        $crate::$handle::embedded(&SLOT)
    }};
}
