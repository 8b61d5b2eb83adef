//! The code that is running on this thread: who subscribes to what it reads, and who owns what it creates.

use std::cell::Cell;
use std::thread::LocalKey;

use crate::graph::{Key, Node, Origin, Scope, Stage, with_graph};

/// What kind of code a scope is being collected from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Collecting {
    /// Code whose creations simply belong to that scope.
    Plain,
    /// One call of a callback, whose caller decides afterwards who gets what it created.
    Callback,
}

/// It is written for each callback, which is quicker without padding.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Owner {
    /// The thread's fallback scope.
    Fallback,
    /// A scope that is made only if something needs an owner.
    Lazy {
        maker: Scope,
        collecting: Collecting,
    },
    Scope(Scope, Collecting),
}

thread_local! {
    static READER: Cell<Option<Key>> = const { Cell::new(None) };
    static OWNER: Cell<Owner> = const { Cell::new(Owner::Fallback) };
    static FALLBACK: Cell<Option<Scope>> = const { Cell::new(None) };
}

/// Runs `body` with a thread-local set to `value`, and restores it even on a panic.
#[inline]
pub(crate) fn with_value<T: Copy, R>(cell: &'static LocalKey<Cell<T>>, value: T, body: impl FnOnce() -> R) -> R {
    struct Restore<T: Copy + 'static>(&'static LocalKey<Cell<T>>, T);
    impl<T: Copy> Drop for Restore<T> {
        #[inline]
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    let _restore = Restore(cell, cell.replace(value));
    body()
}

/// Whether a read made now would subscribe an effect or a computed.
#[inline]
pub fn is_tracking() -> bool {
    READER.get().is_some()
}

/// Whether the running effect or computed has read a [`Watch`](crate::Watch) so far, itself or through a computed.
pub fn is_tracking_watch() -> bool {
    READER.get().is_some_and(|key| with_graph(|graph| graph.reaction(key).is_some_and(|own| own.reads_watch)))
}

/// Runs `body` without subscribing to what it reads.
#[inline]
pub fn untrack<R>(body: impl FnOnce() -> R) -> R {
    with_value(&READER, None, body)
}

/// Runs `body`, and subscribes a reaction to what it reads.
pub(crate) fn as_reader<R>(reader: Key, body: impl FnOnce() -> R) -> R {
    with_value(&READER, Some(reader), body)
}

/// Subscribes the running effect or computed, if any, to a node.
#[inline]
pub(crate) fn track(key: Key) {
    if let Some(reader) = READER.get() {
        with_graph(|graph| graph.subscribe(reader, key));
    }
}

/// Adds a node to the graph, owned by the current scope.
pub(crate) fn own(mut node: Node, origin: Origin) -> Key {
    let owner = Some(Scope::current()).filter(|scope| scope.is_alive()).unwrap_or_else(Scope::fallback);
    with_graph(|graph| {
        if let Some(reaction) = &mut node.reaction {
            graph.births += 1;
            reaction.birth = graph.births;
        }
        let key = graph.nodes.insert(Node { owner, ..node });
        graph.scopes[owner].nodes.push(key);
        graph.scopes[owner].last_origin = Some(origin);
        key
    })
}

impl Scope {
    /// A scope that nothing owns. It [retains](Self::retain) its `maker`, whose values its closures may capture.
    pub fn create(maker: Self) -> Self {
        with_graph(|graph| graph.add_scope(maker))
    }

    /// The scope that owns what is created now.
    pub fn current() -> Self {
        match OWNER.get() {
            Owner::Scope(scope, _) => scope,
            Owner::Fallback => Self::fallback(),
            Owner::Lazy { maker, collecting } => {
                let scope = Self::create(maker);
                with_graph(|graph| graph.scopes[scope].is_of_call = collecting == Collecting::Callback);
                OWNER.set(Owner::Scope(scope, collecting));
                scope
            }
        }
    }

    /// The nearest scope whose values the running code can see. Unlike [`current`](Self::current), this makes none.
    pub fn visible() -> Self {
        match OWNER.get() {
            Owner::Scope(scope, _) | Owner::Lazy { maker: scope, .. } => scope,
            Owner::Fallback => Self::default(),
        }
    }

    /// The scope that owns what is created outside any other. Once disposed, a new one takes its place.
    pub fn fallback() -> Self {
        let scope = FALLBACK.get().filter(|scope| scope.is_alive());
        let scope = scope.unwrap_or_else(|| Self::create(Self::default()));
        FALLBACK.set(Some(scope));
        scope
    }

    /// Whether the current scope is that of one call of a callback.
    pub fn is_in_callback() -> bool {
        matches!(
            OWNER.get(),
            Owner::Scope(_, Collecting::Callback) | Owner::Lazy { collecting: Collecting::Callback, .. }
        )
    }

    /// The scope of the running callback, if that has created anything yet.
    pub(crate) fn of_callback() -> Option<Self> {
        if let Owner::Scope(scope, Collecting::Callback) = OWNER.get() { Some(scope) } else { None }
    }

    /// Runs `body`, and returns the scope that owns what it created, if it created anything.
    #[inline]
    pub fn collect<R>(maker: Self, collecting: Collecting, body: impl FnOnce() -> R) -> (R, Option<Self>) {
        with_value(&OWNER, Owner::Lazy { maker, collecting }, || {
            let result = body();
            (result, if let Owner::Scope(scope, _) = OWNER.get() { Some(scope) } else { None })
        })
    }

    /// Like [`collect`](Self::collect) for a callback, but quicker. It is only for use inside that, which restores
    /// the outer scope.
    #[inline]
    pub fn collect_next<R>(maker: Self, callback: impl FnOnce() -> R) -> (R, Option<Self>) {
        let lazy = Owner::Lazy { maker, collecting: Collecting::Callback };
        // Unlike `set`, this is inlined.
        OWNER.with(|owner| owner.set(lazy));
        let result = callback();
        let Owner::Scope(scope, _) = OWNER.get() else { return (result, None) };
        OWNER.set(lazy);
        (result, Some(scope))
    }

    /// Runs `body` untracked, as the owner of what it creates.
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        untrack(|| with_value(&OWNER, Owner::Scope(self, Collecting::Plain), body))
    }

    /// Whether it has been neither stopped nor disposed.
    #[inline]
    pub fn is_running(self) -> bool {
        with_graph(|graph| graph.scopes.get(self).is_some_and(|scope| scope.stage < Stage::Stopped))
    }

    /// Whether it has not been disposed.
    pub fn is_alive(self) -> bool {
        with_graph(|graph| graph.scopes.get(self).is_some_and(|scope| scope.stage < Stage::Disposed))
    }
}
