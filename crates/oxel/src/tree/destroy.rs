//! The end of a node, in two steps: it dies at once, and is freed after the next collision pass.

use oxel_physics::prefetch;
use oxel_reactive::{Scope, after_update};
use smallvec::SmallVec;

use super::{Life, NodeId};
use crate::events::Destroyed;
use crate::hooks::events::emit;
use crate::runtime::{Runtime, change_runtime, with_runtime};

/// What a destruction leaves to do outside the borrow, as it runs a game's code.
#[derive(Default)]
struct Farewells {
    listening: SmallVec<[NodeId; 2]>,
    ended: SmallVec<[Scope; 2]>,
}

/// Kills a node and all below it, unless it is dead already.
pub(crate) fn destroy(top: NodeId) {
    let Farewells { listening, ended } = change_runtime(|runtime| runtime.kill(top));
    if !listening.is_empty() || !ended.is_empty() {
        after_update(move || {
            listening.into_iter().for_each(|id| emit::<Destroyed>(id, ()));
            ended.into_iter().for_each(Scope::stop);
        });
    }
}

/// Frees the dead, and the scopes that ended with them.
pub(crate) fn free_the_dead() {
    while let Some(scope) = with_runtime(|runtime| runtime.holdings.pop_ended()) {
        scope.dispose();
    }
    // Dropping a node's closures or disposing its scope could destroy more; those wait their turn.
    let mut dead = with_runtime(|runtime| {
        runtime.settle();
        std::mem::take(&mut runtime.dead)
    });
    while let Some(id) = dead.pop() {
        let info = with_runtime(|runtime| {
            if let [.., later, _, _, _] = dead[..] {
                runtime.tree.info.get(later).and_then(|info| info.kind.as_deref()).map(prefetch);
            }
            runtime.watches.forget(id);
            runtime.tree.free(id)
        });
        if let Some(scope) = info.and_then(|info| info.scope) {
            scope.dispose();
        }
    }
    with_runtime(|runtime| {
        dead.append(&mut runtime.dead);
        runtime.dead = dead;
    });
}

impl Runtime {
    fn kill(&mut self, top: NodeId) -> Farewells {
        let mut farewells = Farewells::default();
        if !self.tree.is_alive(top) {
            return farewells;
        }
        self.settle();
        let (start, released) = (self.dead.len(), self.tree.moved_by(top));
        self.dead.extend(self.tree.subtree(top));
        self.tree.unlink(top);
        for index in start..self.dead.len() {
            let id = self.dead[index];
            let was_started = std::mem::replace(&mut self.tree[id].life, Life::Dead) == Life::Alive;
            if was_started && self.listens::<Destroyed>(id) {
                farewells.listening.push(id);
            }
            let info = &self.tree.info[id];
            farewells.ended.extend(info.scope);
            farewells.ended.extend(info.holders.iter().copied().filter(|&scope| self.holdings.release(scope)));
            self.watches.touch(id);
        }
        // Children first, so that a body has no colliders left to let go of.
        for index in (start..self.dead.len()).rev() {
            let id = self.dead[index];
            self.with_kind(id, |kind, runtime| kind.leave(runtime, id));
        }
        if released != top {
            _ = self.refresh(released);
        }
        if let Some(parent) = self.tree[top].parent {
            self.watches.touch(parent);
        }
        farewells
    }
}
