//! A value that is worked out from others.

use std::fmt;
use std::panic::Location;

use crate::current::untrack;
use crate::graph::{Node, Origin, Role};
use crate::scheduler::{pull, refresh};
use crate::signal::{Signal, Slot};

/// A value that is worked out from others, once for any number of changes to them. Make one with `use_computed`.
///
/// Its own readers are told only when the result differs. The handle is `Copy`, and lives as a [`Signal`] does.
pub struct Computed<T>(Signal<Option<T>>);

/// Makes a computed in the current scope, and works out its first value.
#[track_caller]
pub fn create_computed<T: PartialEq + 'static>(mut compute: impl FnMut() -> T + 'static) -> Computed<T> {
    let slot = Slot::new(None);
    let target = slot.clone();
    let run = move || {
        let value = Some(compute());
        let has_changed = *target.value.borrow() != value;
        if has_changed {
            target.value.replace(value);
        }
        has_changed
    };
    let signal = Signal::in_node(Node::reacting(Role::Computed, Location::caller(), Box::new(run)), slot);
    refresh(signal.key);
    Computed(signal)
}

impl<T: 'static> Computed<T> {
    /// A copy of the value. Inside an effect, a computed or a prop's closure, this subscribes it.
    #[track_caller]
    pub fn get(self) -> T
    where
        T: Clone,
    {
        self.with(T::clone)
    }

    /// Like [`get`](Self::get), but subscribes nothing.
    #[track_caller]
    pub fn peek(self) -> T
    where
        T: Clone,
    {
        let caller = Location::caller();
        untrack(|| read_computed_at(self, caller, T::clone))
    }

    /// Like [`get`](Self::get), but `None` once the computed's component is gone.
    #[track_caller]
    pub fn try_get(self) -> Option<T>
    where
        T: Clone,
    {
        if self.0.is_alive() { Some(self.get()) } else { None }
    }

    /// Reads the value in place, and subscribes as [`get`](Self::get) does.
    #[track_caller]
    pub fn with<R>(self, read: impl FnOnce(&T) -> R) -> R {
        read_computed_at(self, Location::caller(), read)
    }
}

/// [`Computed::with`], on behalf of the code at `caller`.
pub fn read_computed_at<T: 'static, R>(computed: Computed<T>, caller: Origin, read: impl FnOnce(&T) -> R) -> R {
    pull(computed.0.key, caller);
    computed.0.read(caller, |value| read(value.as_ref().expect("a computed has run before its handle exists")))
}

impl<T> Clone for Computed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Computed<T> {}

/// Two handles are equal when they name the same computed.
impl<T> PartialEq for Computed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> fmt::Debug for Computed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Computed<{}>", std::any::type_name::<T>())
    }
}
