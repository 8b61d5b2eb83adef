//! The end of a node, in two steps: it dies at once, and is freed after the next collision pass.

use oxel_physics::prefetch;
use oxel_reactive::{Scope, after_update, free_ended_values};
use smallvec::SmallVec;

use super::events::emit;
use super::lifecycle::Destroyed;
use super::runtime::{Runtime, with_runtime};
use super::watches::NodePart;
use crate::tree::node::{Life, NodeId};

/// What a destruction leaves to do outside the borrow, as it runs a game's code.
#[derive(Default)]
struct PendingTeardown {
    listening: SmallVec<[NodeId; 2]>,
    ended: SmallVec<[Scope; 2]>,
}

/// Kills a node and all below it, unless it is dead already.
pub(crate) fn destroy(top: NodeId) {
    let PendingTeardown { listening, ended } = with_runtime(|runtime| runtime.kill(top));
    if !listening.is_empty() || !ended.is_empty() {
        after_update(move || {
            listening.into_iter().for_each(|id| emit::<Destroyed>(id, ()));
            ended.iter().for_each(|scope| scope.refresh_computeds());
            ended.into_iter().for_each(Scope::stop);
        });
    }
}

/// Frees the dead, and the scopes that ended with them.
pub(crate) fn free_the_dead() {
    while let Some(scope) = with_runtime(|runtime| runtime.owners.pop_ended()) {
        scope.dispose();
    }
    // Dropping a node's closures or disposing its scope could destroy more; those wait their turn.
    let mut dead = with_runtime(|runtime| {
        runtime.flush_transforms();
        std::mem::take(&mut runtime.dead)
    });
    while let Some(id) = dead.pop() {
        let info = with_runtime(|runtime| {
            if let [.., later, _, _, _] = dead[..] {
                runtime.info.get(later).and_then(|info| info.kind.as_deref()).map(prefetch);
            }
            runtime.free_node(id)
        });
        if let Some(scope) = info.and_then(|info| info.scope) {
            scope.dispose();
        }
    }
    let is_paused = with_runtime(|runtime| {
        dead.append(&mut runtime.dead);
        runtime.dead = dead;
        runtime.time.frame.is_paused
    });
    free_ended_values(!is_paused);
}

impl Runtime {
    fn kill(&mut self, top: NodeId) -> PendingTeardown {
        let mut teardown = PendingTeardown::default();
        if !self.tree.is_alive(top) {
            return teardown;
        }
        self.note_change();
        self.owners.note_write(top);
        self.flush_transforms();
        let (start, released) = (self.dead.len(), self.tree.moved_by(top));
        self.dead.extend(self.tree.subtree(top));
        self.tree.unlink(top);
        for index in start..self.dead.len() {
            let id = self.dead[index];
            let was_started = std::mem::replace(&mut self.tree[id].life, Life::Dead) == Life::Alive;
            if was_started && self.listens::<Destroyed>(id) {
                teardown.listening.push(id);
            }
            let info = &self.info[id];
            teardown.ended.extend(info.scope);
            teardown.ended.extend(info.holders.iter().copied().filter(|&scope| self.owners.release(scope)));
            self.watches.touch_all_parts(id);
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
            self.watches.touch_part(parent, NodePart::Children);
        }
        teardown
    }
}
