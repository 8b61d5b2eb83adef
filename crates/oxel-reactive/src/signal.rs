//! A value that tells its readers when it changes.

use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::rc::Rc;

use crate::graph::{Key, Node, Origin, hold, notify, track, untrack, with_graph};
use crate::scope::own;

/// A value that effects, computeds and props follow. Make one with `use_signal`.
///
/// The handle is `Copy`; the value lives as long as the component that made it. After that,
/// writes do nothing and reads panic, but for [`try_get`](Self::try_get).
pub struct Signal<T> {
    pub(crate) key: Key,
    origin: Origin,
    value: PhantomData<*mut T>,
}

pub(crate) struct Slot<T> {
    pub value: RefCell<T>,
    /// Where the borrow that is under way began.
    borrower: Cell<Origin>,
}

/// Makes a signal in the current scope.
#[track_caller]
pub fn create_signal<T: 'static>(value: T) -> Signal<T> {
    Signal::in_node(Node::default(), Slot::new(value))
}

impl<T> Slot<T> {
    #[track_caller]
    pub fn new(value: T) -> Rc<Self> {
        Rc::new(Self { value: RefCell::new(value), borrower: Cell::new(Location::caller()) })
    }

    #[track_caller]
    fn refuse(&self) -> ! {
        panic!(
            "a `{}` was used at {} from inside its own `update` or `with` at {}; use the value that the closure is given",
            type_name::<T>(),
            Location::caller(),
            self.borrower.get(),
        )
    }
}

impl<T: 'static> Signal<T> {
    #[track_caller]
    pub(crate) fn in_node(node: Node, slot: Rc<Slot<T>>) -> Self {
        Self { key: own(Node { value: Some(slot), ..node }), origin: Location::caller(), value: PhantomData }
    }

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
        let slot = self.live_slot();
        let Ok(value) = slot.value.try_borrow() else { slot.refuse() };
        untrack(|| value.clone())
    }

    /// Like [`get`](Self::get), but `None` once the signal's component is gone.
    #[track_caller]
    pub fn try_get(self) -> Option<T>
    where
        T: Clone,
    {
        if self.is_alive() { Some(self.get()) } else { None }
    }

    /// Reads the value in place, and subscribes as [`get`](Self::get) does.
    #[track_caller]
    pub fn with<R>(self, read: impl FnOnce(&T) -> R) -> R {
        let slot = self.live_slot();
        let Ok(value) = slot.value.try_borrow() else { slot.refuse() };
        slot.borrower.set(Location::caller());
        track(self.key);
        read(&value)
    }

    /// Replaces the value and tells its readers, unless it is equal to the old one.
    #[track_caller]
    pub fn set(self, value: T)
    where
        T: PartialEq,
    {
        let Some(slot) = self.slot() else { return };
        let Ok(mut current) = slot.value.try_borrow_mut() else { slot.refuse() };
        if *current != value {
            let _old = std::mem::replace(&mut *current, value);
            drop(current);
            notify(self.key);
        }
    }

    /// Changes the value in place and always tells its readers, once `change` has returned.
    ///
    /// # Panics
    ///
    /// If `change` uses this same signal.
    #[track_caller]
    pub fn update(self, change: impl FnOnce(&mut T)) {
        self.try_update(change);
    }

    /// Like [`update`](Self::update), but returns what `change` does; `None` once the signal's component is gone.
    #[track_caller]
    pub fn try_update<R>(self, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (slot, caller) = (self.slot()?, Location::caller());
        if slot.value.try_borrow_mut().is_err() {
            slot.refuse();
        }
        Some(hold(self.key, || {
            slot.borrower.set(caller);
            notify(self.key);
            change(&mut slot.value.borrow_mut())
        }))
    }

    /// Whether the value can still be read.
    pub fn is_alive(self) -> bool {
        with_graph(|graph| graph.nodes.contains_key(self.key))
    }

    fn slot(self) -> Option<Rc<Slot<T>>> {
        with_graph(|graph| graph.nodes.get(self.key)?.value.clone()?.downcast().ok())
    }

    #[track_caller]
    fn live_slot(self) -> Rc<Slot<T>> {
        let Some(slot) = self.slot() else {
            panic!(
                "the `{}` made at {} was read at {}, after its component or game had ended; \
                 read it with `try_get`, or make it in a component that lives longer",
                type_name::<T>(),
                self.origin,
                Location::caller(),
            )
        };
        slot
    }
}

impl<T> Clone for Signal<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Signal<T> {}

/// Two handles are equal when they name the same signal.
impl<T> PartialEq for Signal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Signal<T> {}

impl<T> fmt::Debug for Signal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signal<{}>({})", type_name::<T>(), self.origin)
    }
}
