//! Assets that are made in memory.
//!
//! Their handles are `Copy` and last for ever, so nothing tells when the last one is gone. A scene
//! makes its assets again each time that it starts, and so equal ones share what was decoded. Each
//! keeps a slot of its own, and unloading one leaves the others whole.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::file::unusable;
use super::slot::{Decode, Slot};
use crate::base::error::Error;

/// What has been decoded from memory, by a hash of its bytes that is too long to collide by chance.
pub(crate) struct Copies<T>(Mutex<FxHashMap<u128, Weak<T>>>);

impl<T: Decode> Copies<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// A new slot for what `decode` makes of `bytes`. `layout` stands for all else that the result depends on.
    pub fn slot<E: Display>(
        &self,
        name: &str,
        bytes: &[u8],
        layout: u64,
        decode: impl FnOnce() -> Result<T, E>,
    ) -> Result<&'static Slot<T>, Error> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = xxh3_128_with_seed(bytes, layout);
        let known = lock().get(&key).and_then(Weak::upgrade);
        if let Some(decoded) = known {
            return Ok(Slot::leak(name, None, decoded));
        }
        let decoded = Arc::new(decode().map_err(|cause| unusable(T::NOUN, name, cause))?);
        let mut copies = lock();
        if copies.len() == copies.capacity() {
            copies.retain(|_, copy| copy.strong_count() > 0);
            let kept = copies.len();
            copies.reserve(kept);
        }
        copies.insert(key, Arc::downgrade(&decoded));
        Ok(Slot::leak(name, None, decoded))
    }
}
