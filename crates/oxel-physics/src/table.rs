//! Arrays that are indexed by one type of id.
//!
//! The ids carry no generation, as the passes over all colliders cannot afford to check one.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

/// A place in a [`Table`].
pub(crate) trait Id: Copy {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! id_type {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl $crate::table::Id for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id_type;

/// Hands out ids, the last one freed first, so that tables stay small and warm.
pub(crate) struct IdPool<I> {
    free: Vec<I>,
    end: usize,
}

impl<I> Default for IdPool<I> {
    fn default() -> Self {
        Self { free: Vec::new(), end: 0 }
    }
}

impl<I: Id> IdPool<I> {
    #[inline]
    pub fn take(&mut self) -> I {
        self.free.pop().unwrap_or_else(|| {
            self.end += 1;
            I::at(self.end - 1)
        })
    }

    #[inline]
    pub fn release(&mut self, id: I) {
        self.free.push(id);
    }

    /// Resets the pool after the caller has renumbered the ids in use to be the lowest ones.
    pub fn compact(&mut self) {
        self.end = self.in_use();
        self.free.clear();
    }

    pub fn in_use(&self) -> usize {
        self.end - self.free.len()
    }
}

pub(crate) struct Table<I, T> {
    rows: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    /// Sets a row that exists, or the one after the last.
    #[inline]
    pub fn put(&mut self, id: I, row: T) {
        if id.index() == self.rows.len() {
            self.make_room(id);
            self.rows.push(row);
        } else {
            self[id] = row;
        }
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.rows.get(id.index())
    }

    #[inline]
    pub fn rows(&self, indices: Range<usize>) -> &[T] {
        &self.rows[indices]
    }

    /// A row of a table that only some ids use.
    #[inline]
    pub fn get_or_default(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if id.index() >= self.rows.len() {
            self.make_room(id);
            self.rows.resize_with(id.index() + 1, T::default);
        }
        &mut self[id]
    }

    pub fn swap_or_default(&mut self, a: I, b: I)
    where
        T: Default,
    {
        self.get_or_default(I::at(a.index().max(b.index())));
        self.swap(a, b);
    }

    pub fn swap(&mut self, a: I, b: I) {
        self.rows.swap(a.index(), b.index());
    }

    pub fn truncate(&mut self, len: usize) {
        self.rows.truncate(len);
    }

    /// Grows by a sixteenth, as doubling would leave much of a large table unused.
    fn make_room(&mut self, id: I) {
        if id.index() >= self.rows.capacity() {
            self.rows.reserve_exact(id.index() + id.index() / 16 + 64 - self.rows.len());
        }
    }

    /// Counts the rows of freed ids too.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.rows.iter().enumerate().map(|(index, row)| (I::at(index), row))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.rows[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()]
    }
}
