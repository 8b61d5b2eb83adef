//! A value that tells its readers when it changes.

use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::rc::Rc;

use crate::current::{own, track, untrack};
use crate::graph::{Key, Node, Origin, Scope, with_graph};
use crate::scheduler::{
    FlushStamp, always_flush_for, flush, flush_before_borrow, flush_once_for, is_flush_due, is_structure_stale,
};
use crate::update::{is_updating, notify, while_borrowed};

/// A value that effects, computeds and props follow. Make one with `use_signal`.
///
/// The handle is `Copy`. The value belongs to the component that made it, and stays usable after that for what the
/// component spawned or started, and for whatever goes on reading it in each frame. Later than that, writes do
/// nothing and reads panic, but for [`try_get`](Self::try_get).
pub struct Signal<T> {
    pub(crate) key: Key,
    origin: Origin,
    value: PhantomData<*mut T>,
}

pub(crate) struct Slot<T> {
    pub value: RefCell<T>,
    /// Where the borrow that is under way began.
    borrower: Cell<Origin>,
    written: Cell<FlushStamp>,
}

/// Makes a signal in the current scope.
#[track_caller]
pub fn create_signal<T: 'static>(value: T) -> Signal<T> {
    Signal::in_node(Node::default(), Slot::new(value))
}

/// [`Signal::with`], on behalf of the code at `caller`.
pub fn read_signal_at<T: 'static, R>(signal: Signal<T>, caller: Origin, read: impl FnOnce(&T) -> R) -> R {
    signal.catch_up(Some(caller));
    signal.read(caller, read)
}

impl<T> Slot<T> {
    #[track_caller]
    pub fn new(value: T) -> Rc<Self> {
        Rc::new(Self { value: RefCell::new(value), borrower: Cell::new(Location::caller()), written: Cell::default() })
    }

    fn refuse(&self, caller: Origin) -> ! {
        panic!(
            "a `{}` was used at {caller} from inside its own `update` or `with` at {}; use the value that the closure is given",
            type_name::<T>(),
            self.borrower.get(),
        )
    }
}

impl<T: 'static> Signal<T> {
    #[track_caller]
    pub(crate) fn in_node(node: Node, slot: Rc<Slot<T>>) -> Self {
        let origin = Location::caller();
        Self { key: own(Node { value: Some(slot), ..node }, origin), origin, value: PhantomData }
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
        let caller = Location::caller();
        untrack(|| read_signal_at(self, caller, T::clone))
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
        read_signal_at(self, Location::caller(), read)
    }

    /// Changes the value in place and always tells its readers, once `change` has returned.
    ///
    /// # Panics
    ///
    /// If `change` uses this same signal.
    #[track_caller]
    pub fn update(self, change: impl FnOnce(&mut T)) {
        self.change(Location::caller(), change);
    }

    /// Like [`update`](Self::update), but returns what `change` does; `None` once the signal's component is gone.
    #[track_caller]
    pub fn try_update<R>(self, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        if self.is_alive() { self.change(Location::caller(), change) } else { None }
    }

    /// Whether the signal's component is still there.
    pub fn is_alive(self) -> bool {
        with_graph(|graph| graph.nodes.get(self.key).map(|node| node.owner)).is_some_and(Scope::is_alive)
    }

    pub(crate) fn read<R>(self, caller: Origin, read: impl FnOnce(&T) -> R) -> R {
        let slot = with_graph(|graph| {
            let node = graph.nodes.get_mut(self.key)?;
            node.read_in = Some(graph.epoch);
            let (value, owner) = (node.value.clone(), node.owner);
            graph.note_use(owner, Scope::visible());
            value?.downcast::<Slot<T>>().ok()
        });
        let Some(slot) = slot else {
            panic!(
                "the `{}` made at {} was read at {caller}, after its component or game had ended; \
                 read it with `try_get`, or make it in a component that lives longer",
                type_name::<T>(),
                self.origin,
            )
        };
        let Ok(value) = slot.value.try_borrow() else { slot.refuse(caller) };
        slot.borrower.set(caller);
        track(self.key);
        read(&value)
    }

    #[track_caller]
    fn replace_if(self, value: T, differ: impl FnOnce(&T, &T) -> bool) {
        self.catch_up(None);
        let Some(slot) = self.slot() else { return };
        let Ok(mut current) = slot.value.try_borrow_mut() else { slot.refuse(Location::caller()) };
        if differ(&current, &value) {
            let _old = std::mem::replace(&mut *current, value);
            drop(current);
            self.note_write(&slot);
        }
    }

    fn change<R>(self, caller: Origin, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        // Nothing can be flushed while the value is borrowed. So that comes first, if the closure has captured
        // anything, which might be a node or a computed.
        if size_of_val(&change) > 0 && !is_updating() {
            flush_before_borrow(self.key, caller);
        }
        self.catch_up(None);
        let slot = self.slot()?;
        if slot.value.try_borrow_mut().is_err() {
            slot.refuse(caller);
        }
        let (result, has_wanted_flush) = while_borrowed(self.key, || {
            slot.borrower.set(caller);
            self.note_write(&slot);
            change(&mut slot.value.borrow_mut())
        });
        if has_wanted_flush {
            always_flush_for(caller);
        }
        Some(result)
    }

    /// Flushes if what a stale structure effect mounts or ends is likely to write to this signal.
    ///
    /// That is so if it did last time. For a `reader` it is also tried once, unless the signal is a part of the burst
    /// itself: written already, or followed by what is stale.
    #[inline]
    fn catch_up(self, reader: Option<Origin>) {
        if !is_flush_due() || is_updating() || !is_structure_stale() {
            return;
        }
        let Some(written) = self.slot().map(|slot| slot.written.get()) else { return };
        if written.is_in_flush() {
            flush();
        } else if let Some(site) = reader
            && written != FlushStamp::now()
            && !with_graph(|graph| graph.has_stale_reader(self.key))
        {
            flush_once_for(site);
        }
    }

    fn note_write(self, slot: &Slot<T>) {
        let user = Scope::visible();
        let owner = with_graph(|graph| {
            let &Node { owner, ref readers, .. } = graph.nodes.get(self.key)?;
            // Marking its readers drops them, so this is what remembers that it has some.
            if !readers.is_empty() || FlushStamp::now().is_in_flush() {
                slot.written.set(FlushStamp::now());
            }
            if let Some((observed, writes)) = &mut graph.observed {
                writes.has_changed_other |= owner != *observed;
            }
            graph.note_use(owner, user);
            Some(owner)
        });
        if owner != Scope::of_callback() {
            Scope::note_handed_out::<T>();
        }
        notify(self.key);
    }

    fn slot(self) -> Option<Rc<Slot<T>>> {
        with_graph(|graph| graph.nodes.get(self.key)?.value.clone()?.downcast().ok())
    }
}

impl<T: PartialEq + 'static> Signal<T> {
    /// Replaces the value and tells its readers, unless it is equal to the old one.
    #[track_caller]
    pub fn set(self, value: T) {
        self.replace_if(value, T::ne);
    }
}

/// `set` for a [`Signal`] of a type without `PartialEq`. For any other, the signal's own method is chosen first.
pub trait SetSignal<T>: sealed::Sealed {
    /// Replaces the value and tells its readers.
    #[track_caller]
    fn set(self, value: T);
}

mod sealed {
    pub trait Sealed {}
    impl<T> Sealed for super::Signal<T> {}
}

impl<T: 'static> SetSignal<T> for Signal<T> {
    fn set(self, value: T) {
        self.replace_if(value, |_, _| true);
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
