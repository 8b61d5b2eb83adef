//! Ownership: a scope stops its effects and frees its signals together.

use std::cell::Cell;

use smallvec::SmallVec;

use crate::graph::{Key, Node, untrack, with_graph, with_value};

slotmap::new_key_type! {
    /// Owns signals, effects, cleanups and other scopes.
    ///
    /// It ends in two steps. [`stop`](Scope::stop) ends its effects and runs its cleanups, but its
    /// values stay readable, for callbacks that are still under way. [`dispose`](Scope::dispose) frees them.
    pub struct Scope;
}

type Cleanups = Vec<Box<dyn FnOnce()>>;

#[derive(Default)]
pub(crate) struct ScopeData {
    nodes: SmallVec<[Key; 2]>,
    children: Vec<Scope>,
    cleanups: Cleanups,
    is_stopped: bool,
}

#[derive(Clone, Copy)]
enum Owner {
    /// A scope that is made only if something needs an owner.
    Lazy,
    Scope(Scope),
    /// The thread's fallback scope.
    Fallback,
}

thread_local! {
    static OWNER: Cell<Owner> = const { Cell::new(Owner::Fallback) };
    static STOPS: Cell<u64> = const { Cell::new(0) };
    static FALLBACK: Cell<Option<Scope>> = const { Cell::new(None) };
}

/// Runs `cleanup` when the current scope stops, or before the running effect runs again.
pub fn on_cleanup(cleanup: impl FnOnce() + 'static) {
    let scope = Scope::current();
    if scope.is_running() {
        with_graph(|graph| graph.scopes[scope].cleanups.push(Box::new(cleanup)));
    } else {
        untrack(cleanup);
    }
}

#[inline]
pub(crate) fn with_lazy_scope<R>(body: impl FnOnce() -> R) -> (R, Option<Scope>) {
    with_value(&OWNER, Owner::Lazy, || {
        let result = body();
        (result, if let Owner::Scope(scope) = OWNER.get() { Some(scope) } else { None })
    })
}

/// Adds a node to the graph, owned by the current scope.
pub(crate) fn own(node: Node) -> Key {
    Scope::current().own(node)
}

impl Scope {
    /// A scope that nothing owns.
    pub fn create() -> Self {
        with_graph(|graph| graph.scopes.insert(ScopeData::default()))
    }

    /// The scope that owns what is created now.
    pub fn current() -> Self {
        match OWNER.get() {
            Owner::Scope(scope) => scope,
            Owner::Fallback => Self::fallback(),
            Owner::Lazy => {
                let scope = Self::create();
                OWNER.set(Owner::Scope(scope));
                scope
            }
        }
    }

    /// The scope that owns what is created outside any other. Once disposed, a new one takes its place.
    pub fn fallback() -> Self {
        let scope = FALLBACK.get().filter(|scope| scope.is_alive());
        let scope = scope.unwrap_or_else(Self::create);
        FALLBACK.set(Some(scope));
        scope
    }

    /// Runs `body` untracked, and returns the scope that owns what it created, if it created anything.
    #[inline]
    pub fn collect<R>(body: impl FnOnce() -> R) -> (R, Option<Self>) {
        untrack(|| with_lazy_scope(body))
    }

    /// Inside [`collect`](Self::collect): takes the scope of what was created so far, so that what follows gets another.
    #[inline]
    pub fn take_collected() -> Option<Self> {
        let Owner::Scope(scope) = OWNER.get() else { return None };
        OWNER.set(Owner::Lazy);
        Some(scope)
    }

    /// Like [`collect`](Self::collect), but reads still subscribe the running effect.
    pub fn collect_tracked<R>(body: impl FnOnce() -> R) -> (R, Option<Self>) {
        with_lazy_scope(body)
    }

    /// Runs `body` untracked, as the owner of what it creates.
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        untrack(|| with_value(&OWNER, Owner::Scope(self), body))
    }

    /// Makes `child` end when this scope does.
    pub fn adopt(self, child: Self) {
        let is_running = with_graph(|graph| {
            let scope = graph.scopes.get_mut(self)?;
            scope.children.push(child);
            Some(!scope.is_stopped)
        });
        match is_running {
            Some(true) => {}
            Some(false) => child.stop(),
            None => child.dispose(),
        }
    }

    /// Whether it has been neither stopped nor disposed.
    #[inline]
    pub fn is_running(self) -> bool {
        with_graph(|graph| graph.scopes.get(self).is_some_and(|scope| !scope.is_stopped))
    }

    /// Counts the scopes that this thread has stopped. While that stays the same, a running one is still running.
    #[inline]
    pub fn stop_count() -> u64 {
        STOPS.get()
    }

    /// Whether its values can still be read.
    pub fn is_alive(self) -> bool {
        with_graph(|graph| graph.scopes.contains_key(self))
    }

    /// Ends its effects and computeds, then stops the scopes that it owns, then runs its cleanups, the last added first.
    pub fn stop(self) {
        self.end_inside_out(Self::end_reactions, |scope, cleanups| {
            scope.run(|| cleanups.into_iter().rev().for_each(|cleanup| cleanup()));
        });
    }

    /// Stops it and frees its values. Repeating this is harmless.
    pub fn dispose(self) {
        let take_out = |scope: Self| {
            scope.stop();
            with_graph(|graph| graph.scopes.remove(scope)).map(|data| (data.children, data.nodes))
        };
        self.end_inside_out(take_out, |_, nodes| {
            for key in nodes {
                let node = with_graph(|graph| graph.nodes.remove(key));
                if let Some(inner) = node.and_then(|node| node.reaction?.inner) {
                    inner.dispose();
                }
            }
        });
    }

    /// Calls `open` on the way down, which gives a scope's children, and `close` on the way up.
    /// Callbacks that each set up the next make a chain of scopes that is deeper than the stack.
    fn end_inside_out<T>(self, open: impl Fn(Self) -> Option<(Vec<Self>, T)>, close: impl Fn(Self, T)) {
        let enter = |scope| open(scope).map(|(children, rest)| (scope, children.into_iter(), rest));
        let (mut current, mut outer) = (enter(self), Vec::new());
        while let Some((scope, mut children, rest)) = current {
            current = children.find_map(enter);
            if current.is_some() {
                outer.push((scope, children, rest));
            } else {
                close(scope, rest);
                current = outer.pop();
            }
        }
    }

    /// Marks a running scope as stopped, and gives its children and its cleanups.
    fn end_reactions(self) -> Option<(Vec<Self>, Cleanups)> {
        let (_reactions, children, cleanups) = with_graph(|graph| {
            let scope = graph.scopes.get_mut(self).filter(|scope| !scope.is_stopped)?;
            scope.is_stopped = true;
            STOPS.set(STOPS.get() + 1);
            let reactions: Vec<_> =
                scope.nodes.iter().filter_map(|&key| graph.nodes.get_mut(key)?.reaction.take()).collect();
            scope.children.extend(reactions.iter().filter_map(|reaction| reaction.inner));
            Some((reactions, scope.children.clone(), std::mem::take(&mut scope.cleanups)))
        })?;
        Some((children, cleanups))
    }

    /// How many scopes, signals and effects this thread holds, to check for leaks.
    pub fn object_count() -> usize {
        with_graph(|graph| graph.nodes.len() + graph.scopes.len())
    }

    fn own(self, mut node: Node) -> Key {
        let owner = if self.is_alive() { self } else { Self::fallback() };
        with_graph(|graph| {
            if let Some(reaction) = &mut node.reaction {
                graph.births += 1;
                reaction.birth = graph.births;
            }
            let key = graph.nodes.insert(node);
            graph.scopes[owner].nodes.push(key);
            key
        })
    }
}

/// Frees all that this thread holds, without running any cleanup. Old handles stay stale.
pub fn reset() {
    STOPS.set(STOPS.get() + 1);
    let leftovers = with_graph(|graph| {
        let nodes: Vec<_> = graph.nodes.drain().collect();
        (nodes, graph.scopes.drain().collect::<Vec<_>>(), graph.forget_pending())
    });
    drop(leftovers);
}
