//! How long values stay readable after their scope has ended.
//!
//! Handles are `Copy`, so nobody knows which closures hold one. Two things stand in for that: a scope or a
//! [`Retained`] keeps the scope that made it, and a value stays while it goes on being read.

use std::mem::take;

use crate::graph::{Graph, Key, Origin, Scope, Stage, Writes, try_with_graph, with_graph};
use crate::scope::count_stop;

/// Keeps a scope's values readable, and those of its makers, until it is dropped.
#[derive(Debug, Default)]
pub struct Retained(Scope);

impl Retained {
    /// The scope that it keeps.
    pub fn scope(&self) -> Scope {
        self.0
    }
}

impl Drop for Retained {
    fn drop(&mut self) {
        if self.0 != Scope::default() {
            try_with_graph(|graph| graph.release(self.0));
        }
    }
}

impl Scope {
    /// Keeps the values that it has now readable.
    pub fn retain(self) -> Retained {
        Retained(with_graph(|graph| graph.retain_nearest(self)))
    }

    /// Has it disposed once nothing retains it. But if what retained it has never used its values, and older code
    /// [may have been given](Self::note_handed_out) one, they were meant for that, and `heir` absorbs them.
    pub fn dispose_when_released(self, heir: Self) {
        with_graph(|graph| {
            if let Some(data) = graph.scopes.get_mut(self).filter(|data| data.stage == Stage::Running) {
                data.stage = Stage::Released;
                data.heir = heir;
                graph.ended.push(self);
            }
        });
    }

    /// Notes that the running callback hands a `T` to older code. One that is large enough may hold a new handle.
    #[inline]
    pub fn note_handed_out<T>() {
        let is_large_enough = std::mem::needs_drop::<T>() || size_of::<T>() >= size_of::<(Key, Origin)>();
        if is_large_enough && let Some(callback) = Self::of_callback() {
            with_graph(|graph| graph.scopes.get_mut(callback).map(|data| data.may_have_shared_values = true));
        }
    }

    /// Runs `body`, and says whose signals it changed.
    pub fn observe_writes<R>(self, body: impl FnOnce() -> R) -> (R, Writes) {
        let outer = with_graph(|graph| graph.observed.replace((self, Writes::default())));
        let result = body();
        let observed = with_graph(|graph| std::mem::replace(&mut graph.observed, outer));
        (result, observed.unwrap_or_default().1)
    }

    /// How many scopes, signals and effects this thread holds, to check for leaks.
    pub fn object_count() -> usize {
        with_graph(|graph| graph.nodes.len() + graph.scopes.len())
    }
}

/// Frees the values of disposed scopes that nothing retains, subscribes to or has read lately.
///
/// Lately means since the last call that had `have_all_readers_run`. While some are held up, as in a pause, their
/// silence proves nothing.
pub fn free_ended_values(have_all_readers_run: bool) {
    let mut still_read = Vec::new();
    while let Some(scope) = with_graph(|graph| graph.ended.pop()) {
        let stage =
            with_graph(|graph| graph.scopes.get(scope).filter(|data| data.retain_count == 0).map(|data| data.stage));
        match stage {
            Some(Stage::Disposed) if with_graph(|graph| graph.is_still_read(scope, have_all_readers_run)) => {
                still_read.push(scope)
            }
            Some(Stage::Disposed) => drop(with_graph(|graph| graph.remove_scope(scope))),
            Some(_) => match with_graph(|graph| graph.heir_of(scope)) {
                Some(heir) => heir.absorb(scope),
                None => scope.dispose(),
            },
            None => {}
        }
    }
    still_read.sort_unstable();
    still_read.dedup();
    with_graph(|graph| {
        graph.ended.append(&mut still_read);
        graph.epoch = graph.epoch.wrapping_add(have_all_readers_run.into());
    });
}

impl Graph {
    fn is_still_read(&self, scope: Scope, have_all_readers_run: bool) -> bool {
        let is_recent = |epoch: u32| self.epoch.wrapping_sub(epoch) <= u32::from(!have_all_readers_run);
        self.scopes[scope].nodes.iter().any(|&key| self.nodes[key].read_in.is_some_and(is_recent) || self.is_read(key))
    }

    fn heir_of(&self, scope: Scope) -> Option<Scope> {
        let data = &self.scopes[scope];
        let is_running = self.scopes.get(data.heir).is_some_and(|heir| heir.stage < Stage::Stopped);
        (is_running && data.may_have_shared_values && data.used_by_generation.is_none() && !data.nodes.is_empty())
            .then_some(data.heir)
    }

    /// The values are returned, to be dropped outside the borrow.
    fn remove_scope(&mut self, scope: Scope) -> impl Sized + use<> {
        let data = self.scopes.remove(scope).unwrap_or_default();
        self.release(data.maker);
        data.nodes.into_iter().map(|key| self.nodes.remove(key)).collect::<smallvec::SmallVec<[_; 2]>>()
    }
}

/// Frees all that this thread holds, without running any cleanup. Old handles stay stale.
pub fn reset() {
    count_stop();
    let leftovers = with_graph(|graph| {
        let mut old = take(graph);
        // The maps themselves stay, as their generations are what tells old handles from new ones.
        let contents = (old.nodes.drain().collect::<Vec<_>>(), old.scopes.drain().collect::<Vec<_>>());
        graph.nodes = take(&mut old.nodes);
        graph.scopes = take(&mut old.scopes);
        graph.note_flushed();
        (contents, old)
    });
    drop(leftovers);
}
