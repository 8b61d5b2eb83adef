//! Ties scopes to nodes: the hooks of a component end when its last root node does.

use oxel_reactive::Scope;
use slotmap::SecondaryMap;

use super::context::Contexts;
use crate::markup::element::Named;
use crate::markup::mount::Roots;
use crate::tree::{NodeId, Tree};

struct Holding {
    /// The component's.
    name: Option<Named>,
    contexts: Contexts,
    /// Last first, so that dead ones can be dropped from the end.
    roots: Roots,
    living: usize,
}

#[derive(Default)]
pub(crate) struct Holdings {
    by_scope: SecondaryMap<Scope, Holding>,
    /// Stopped, and waiting to be freed with the dead nodes.
    ended: Vec<Scope>,
    /// The roots that callbacks have spawned in this frame.
    pub spawned: Vec<NodeId>,
}

impl Holdings {
    /// Starts the record of a scope whose roots are not known yet.
    pub fn open(&mut self, scope: Scope, name: Option<Named>, contexts: Contexts) {
        self.by_scope.insert(scope, Holding { name, contexts, roots: Roots::new(), living: 0 });
    }

    pub fn close(&mut self, scope: Scope) {
        self.by_scope.remove(scope);
    }

    /// Gives a scope its roots. Says whether any is alive; if not, the scope has ended.
    pub fn hold(&mut self, scope: Scope, roots: &[NodeId], tree: &mut Tree) -> bool {
        let holding = &mut self.by_scope[scope];
        holding.roots.extend(roots.iter().rev().copied().filter(|&root| tree.is_alive(root)));
        holding.living = holding.roots.len();
        holding.roots.iter().for_each(|&root| tree.info[root].holders.push(scope));
        if holding.living == 0 {
            self.ended.push(scope);
        }
        holding.living > 0
    }

    /// Notes that one of a scope's roots has died, and says whether that was the last.
    pub fn release(&mut self, scope: Scope) -> bool {
        let Some(holding) = self.by_scope.get_mut(scope) else { return false };
        holding.living -= 1;
        if holding.living == 0 {
            self.ended.push(scope);
        }
        holding.living == 0
    }

    /// Has a stopped scope freed with the dead nodes.
    pub fn retire(&mut self, scope: Option<Scope>) {
        self.ended.extend(scope);
    }

    pub fn pop_ended(&mut self) -> Option<Scope> {
        self.ended.pop().inspect(|&scope| self.close(scope))
    }

    pub fn name(&self, scope: Scope) -> Option<&'static str> {
        self.named(scope).map(|(name, _)| name)
    }

    pub fn named(&self, scope: Scope) -> Option<Named> {
        self.by_scope.get(scope)?.name
    }

    pub fn contexts(&self, scope: Scope) -> Option<&Contexts> {
        self.by_scope.get(scope).map(|holding| &holding.contexts)
    }

    /// Its first root, which may have died.
    pub fn last_known_root(&self, scope: Scope) -> Option<NodeId> {
        self.by_scope.get(scope)?.roots.last().copied()
    }

    pub fn first_root(&mut self, scope: Scope, tree: &Tree) -> Option<NodeId> {
        let roots = &mut self.by_scope.get_mut(scope)?.roots;
        while roots.last().is_some_and(|&root| !tree.is_alive(root)) {
            roots.pop();
        }
        roots.last().copied()
    }
}
