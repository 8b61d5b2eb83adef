//! Ownership: a scope ends its effects, its cleanups and the scopes below it together.

use std::cell::Cell;
use std::mem::take;

use crate::current::untrack;
use crate::graph::{Graph, Origin, Scope, Stage, count_work, with_graph};

type Cleanups = Vec<Box<dyn FnOnce()>>;

/// The values of an ended scope are given up once so many generations of what it spawned have not used them.
const MAX_UNUSED_GENERATIONS: u32 = 16;

thread_local! {
    static STOPS: Cell<u64> = const { Cell::new(0) };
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

pub(crate) fn count_stop() {
    STOPS.set(STOPS.get() + 1);
}

impl Scope {
    /// Makes `child` end when this scope does, and no longer with any other.
    pub fn adopt(self, child: Self) {
        match with_graph(|graph| graph.add_child(self, child)) {
            Stage::Running | Stage::Released => {}
            Stage::Stopped => child.stop(),
            Stage::Disposed => child.dispose(),
        }
    }

    /// Makes it no longer end with the scope that adopted it.
    pub fn detach(self) {
        with_graph(|graph| graph.scopes.get_mut(self).map(|data| take(&mut data.parent)));
    }

    /// Takes over all that `other` owns, and disposes it.
    pub fn absorb(self, other: Self) {
        if !self.is_running() {
            return self.adopt(other);
        }
        with_graph(|graph| {
            let children = graph.children_of(other);
            children.into_iter().for_each(|child| _ = graph.add_child(self, child));
            let Some(data) = graph.scopes.get_mut(other) else { return };
            let (nodes, cleanups, old_maker) = (take(&mut data.nodes), take(&mut data.cleanups), data.maker);
            nodes.iter().for_each(|&key| graph.nodes[key].owner = self);
            graph.scopes[self].nodes.extend(nodes);
            graph.scopes[self].cleanups.extend(cleanups);
            // What retains `other` must still reach the values.
            graph.scopes[other].maker = graph.retain_nearest(self);
            graph.release(old_maker);
        });
        other.dispose();
    }

    /// Where its newest value or effect was made.
    pub fn last_origin(self) -> Option<Origin> {
        with_graph(|graph| graph.scopes.get(self)?.last_origin)
    }

    /// Counts the scopes that this thread has stopped. While that stays the same, a running one is still running.
    #[inline]
    pub fn stop_count() -> u64 {
        STOPS.get()
    }

    /// Ends its effects and computeds, then stops the scopes that it owns, then runs its cleanups, the last added first.
    pub fn stop(self) {
        self.end_inside_out(Self::end_reactions, |scope, cleanups| {
            scope.run(|| cleanups.into_iter().rev().for_each(|cleanup| cleanup()));
        });
    }

    /// Stops it and gives up its values. Repeating this is harmless.
    pub fn dispose(self) {
        let open = |scope: Self| {
            scope.stop();
            with_graph(|graph| {
                let data = graph.scopes.get_mut(scope).filter(|data| data.stage < Stage::Disposed)?;
                data.stage = Stage::Disposed;
                Some((graph.children_of(scope), ()))
            })
        };
        self.end_inside_out(open, |scope, ()| with_graph(|graph| graph.retire(scope)));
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
            let data = graph.scopes.get_mut(self).filter(|data| data.stage < Stage::Stopped)?;
            data.stage = Stage::Stopped;
            count_stop();
            let cleanups = take(&mut data.cleanups);
            let reactions: Vec<_> =
                data.nodes.iter().filter_map(|&key| graph.nodes.get_mut(key)?.reaction.take()).collect();
            reactions.iter().filter_map(|reaction| reaction.inner).for_each(|inner| _ = graph.add_child(self, inner));
            Some((reactions, graph.children_of(self), cleanups))
        })?;
        Some((children, cleanups))
    }
}

impl Graph {
    fn children_of(&self, parent: Scope) -> Vec<Scope> {
        let children = self.scopes.get(parent).into_iter().flat_map(|data| &data.children).copied();
        children.filter(|&child| self.is_child(parent, child)).collect()
    }

    fn is_child(&self, parent: Scope, child: Scope) -> bool {
        self.scopes.get(child).is_some_and(|data| data.parent == parent)
    }

    /// Gives the parent's stage.
    fn add_child(&mut self, parent: Scope, child: Scope) -> Stage {
        let Some(data) = self.scopes.get_mut(parent) else { return Stage::Disposed };
        let (stage, mut children) = (data.stage, take(&mut data.children));
        // Those that have left are dropped only when the list would have to grow.
        if children.len() == children.capacity() {
            children.retain(|&other| self.is_child(parent, other));
            children.reserve(children.len());
        }
        children.push(child);
        self.scopes[parent].children = children;
        if let Some(data) = self.scopes.get_mut(child) {
            data.parent = parent;
        }
        stage
    }

    /// Frees a disposed scope now if it has no values and nothing retains it, and otherwise leaves that for later.
    fn retire(&mut self, scope: Scope) {
        let Some(data) = self.scopes.get(scope) else { return };
        if data.retain_count == 0 {
            if data.nodes.iter().any(|&key| self.nodes[key].value.is_some()) {
                return self.ended.push(scope);
            }
            let data = self.scopes.remove(scope).expect("it was just read");
            data.nodes.into_iter().for_each(|key| _ = self.nodes.remove(key));
            return self.release(data.maker);
        }
        self.drop_unused_makers(scope);
    }

    /// Otherwise a wave that spawns the next and then ends would keep the values of all waves.
    fn drop_unused_makers(&mut self, mut scope: Scope) {
        /// A long chain that ends all at once would otherwise be walked whole for each of its scopes.
        const MAX_DROPS: usize = 64;

        let (generation, mut drops) = (self.scopes[scope].generation, 0);
        while drops < MAX_DROPS
            && let maker = self.scopes[scope].maker
            && let Some(data) = self.scopes.get(maker).filter(|data| data.stage > Stage::Running)
        {
            count_work();
            if generation.saturating_sub(data.used_by_generation.unwrap_or(data.generation)) > MAX_UNUSED_GENERATIONS {
                self.scopes[scope].maker = self.retain_nearest(data.maker);
                self.release(maker);
                drops += 1;
            } else {
                scope = maker;
            }
        }
    }
}
