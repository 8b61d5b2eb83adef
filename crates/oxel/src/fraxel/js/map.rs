//! Maps, records and sets, which keep the order of insertion.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::array::Array;
use super::convert::ToText;

/// JavaScript's `Map`, and a `Record`. Its clones share its entries, and are all that is equal to it.
///
/// A string or a number is found by its hash, and any other key by comparing it with each.
pub struct Map<K, V>(Rc<RefCell<Entries<K, V>>>);

struct Entries<K, V> {
    /// By a serial number, so that a walk can go on while entries come and go.
    in_order: BTreeMap<u64, (K, V)>,
    by_hash: FxHashMap<u64, SmallVec<[u64; 1]>>,
    next_serial: u64,
}

fn hash_of(key: &dyn Any) -> u64 {
    let of_text = key.downcast_ref::<String>().map(|text| FxBuildHasher.hash_one(text));
    // Adding zero makes -0 into 0.
    of_text.or_else(|| key.downcast_ref::<f64>().map(|number| (number + 0.0).to_bits())).unwrap_or(0)
}

impl<K: PartialEq + 'static, V> Entries<K, V> {
    fn serial_of(&self, key: &K) -> Option<u64> {
        self.by_hash.get(&hash_of(key))?.iter().copied().find(|serial| self.in_order[serial].0 == *key)
    }
}

impl<K, V> Map<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self(Rc::new(RefCell::new(Entries {
            in_order: BTreeMap::new(),
            by_hash: FxHashMap::default(),
            next_serial: 0,
        })))
    }

    /// How many entries it has.
    pub fn size(&self) -> f64 {
        self.0.borrow().in_order.len() as f64
    }

    /// Removes every entry.
    pub fn clear(&self) {
        let mut entries = self.0.borrow_mut();
        entries.in_order.clear();
        entries.by_hash.clear();
    }
}

impl<K: Clone + PartialEq + 'static, V: Clone> Map<K, V> {
    /// The value of a key.
    pub fn get(&self, key: impl Into<K>) -> Option<V> {
        let entries = self.0.borrow();
        entries.serial_of(&key.into()).map(|serial| entries.in_order[&serial].1.clone())
    }

    /// Whether a key has a value.
    pub fn has(&self, key: impl Into<K>) -> bool {
        self.0.borrow().serial_of(&key.into()).is_some()
    }

    /// Gives a key a value. A key that it has keeps its place.
    pub fn set(&self, key: impl Into<K>, value: V) {
        let (key, entries) = (key.into(), &mut *self.0.borrow_mut());
        let serial = entries.serial_of(&key).unwrap_or_else(|| {
            entries.next_serial += 1;
            entries.by_hash.entry(hash_of(&key)).or_default().push(entries.next_serial);
            entries.next_serial
        });
        entries.in_order.insert(serial, (key, value));
    }

    /// Removes a key, and says whether it was there.
    pub fn delete(&self, key: impl Into<K>) -> bool {
        let (key, entries) = (key.into(), &mut *self.0.borrow_mut());
        let Some(serial) = entries.serial_of(&key) else { return false };
        let others = entries.by_hash.remove(&hash_of(&key)).into_iter().flatten().filter(|&other| other != serial);
        let others: SmallVec<_> = others.collect();
        entries.by_hash.extend((!others.is_empty()).then(|| (hash_of(&key), others)));
        entries.in_order.remove(&serial).is_some()
    }

    /// Its entries, each read when its turn comes.
    pub fn iter(&self) -> impl Iterator<Item = (K, V)> + use<K, V> {
        let (map, mut next) = (self.clone(), 0);
        std::iter::from_fn(move || {
            let entries = map.0.borrow();
            let (serial, entry) = entries.in_order.range(next..).next()?;
            next = serial + 1;
            Some(entry.clone())
        })
    }

    /// A new array of its entries.
    pub fn entries(&self) -> Array<(K, V)> {
        self.iter().collect()
    }

    /// A new array of its keys.
    pub fn keys(&self) -> Array<K> {
        self.iter().map(|(key, _)| key).collect()
    }

    /// A new array of its values.
    pub fn values(&self) -> Array<V> {
        self.iter().map(|(_, value)| value).collect()
    }
}

impl<K: Clone + PartialEq + ToText + 'static, V: Clone> Map<K, V> {
    /// A copy in the order of an object's keys: first those that are whole numbers from 0, rising, and then the others.
    pub fn as_object(&self) -> Self {
        let mut entries: Vec<(K, V)> = self.iter().collect();
        entries.sort_by_cached_key(|(key, _)| {
            let text = key.to_text();
            text.parse::<u32>().ok().filter(|index| index.to_string() == text).map_or(u64::MAX, u64::from)
        });
        entries.into_iter().collect()
    }
}

impl<K: Clone + PartialEq + 'static, V: Clone> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let map = Self::new();
        entries.into_iter().for_each(|(key, value)| map.set(key, value));
        map
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> Clone for Map<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, V> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.try_borrow_mut() {
            Ok(entries) => f.debug_map().entries(entries.in_order.values().map(|(key, value)| (key, value))).finish(),
            Err(_) => f.write_str("[Circular]"),
        }
    }
}

/// JavaScript's `Set`: the keys of a [`Map`].
#[derive(Clone, Debug, PartialEq)]
pub struct Set<T>(Map<T, ()>);

impl<T> Set<T> {
    /// An empty set.
    pub fn new() -> Self {
        Self(Map::new())
    }

    /// How many items it has.
    pub fn size(&self) -> f64 {
        self.0.size()
    }

    /// Removes every item.
    pub fn clear(&self) {
        self.0.clear();
    }
}

impl<T: Clone + PartialEq + 'static> Set<T> {
    /// Whether it has an item.
    pub fn has(&self, item: impl Into<T>) -> bool {
        self.0.has(item)
    }

    /// Adds an item, unless it has it.
    pub fn add(&self, item: impl Into<T>) {
        self.0.set(item, ());
    }

    /// Removes an item, and says whether it was there.
    pub fn delete(&self, item: impl Into<T>) -> bool {
        self.0.delete(item)
    }

    /// Its items, each read when its turn comes.
    pub fn iter(&self) -> impl Iterator<Item = T> + use<T> {
        self.0.iter().map(|(item, ())| item)
    }

    /// A new array of its items.
    pub fn values(&self) -> Array<T> {
        self.0.keys()
    }
}

impl<T: Clone + PartialEq + 'static> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().map(|item| (item, ())).collect())
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self::new()
    }
}
