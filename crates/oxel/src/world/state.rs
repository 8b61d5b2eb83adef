//! Reading and changing the state of nodes, and passing a change on to their systems.

use std::any::Any;

use glam::UVec2;

use super::runtime::{Kind, NodeInfo, Runtime};
use crate::base::error::{Checked, Problem};
use crate::tree::moves::MoveKind;
use crate::tree::node::{Life, NodeId};
use crate::tree::pose::Pose;

impl Runtime {
    /// Makes an unbound node.
    pub fn reserve_node(&mut self) -> NodeId {
        let id = self.tree.reserve();
        self.info.insert(id, NodeInfo::default());
        id
    }

    /// Frees a node that is out of the tree. What is returned may hold a game's closures.
    pub fn free_node(&mut self, id: NodeId) -> Option<NodeInfo> {
        self.watches.forget(id);
        self.tree.free(id);
        self.info.remove(id)
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn is_started(&self, id: NodeId) -> bool {
        self.tree.life(id) == Some(Life::Alive)
    }

    /// The state of a node's tag, if it is of that kind.
    #[inline]
    pub fn state<K: Kind>(&self, id: NodeId) -> Option<&K> {
        (self.info.get(id)?.kind.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn state_mut<K: Kind>(&mut self, id: NodeId) -> Option<&mut K> {
        self.expect_state_change(id);
        (self.info.get_mut(id)?.kind.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// A node's state, for a change that alters neither its bounds nor its size.
    pub fn kind_untracked(&mut self, id: NodeId) -> Option<&mut dyn Kind> {
        self.info.get_mut(id)?.kind.as_deref_mut()
    }

    /// The state of a node that a typed handle names, and that is known to be bound.
    #[inline]
    pub fn state_of<K: Kind>(&mut self, id: NodeId) -> &mut K {
        self.state_mut(id).expect("a handle's type matches its node")
    }

    /// Calls a method of a node's kind, which gets the runtime too.
    pub fn with_kind<R>(&mut self, id: NodeId, call: impl FnOnce(&mut dyn Kind, &mut Self) -> R) -> R {
        self.expect_state_change(id);
        let mut kind = self.info[id].kind.take().expect("a bound node whose kind is not in use");
        let result = call(&mut *kind, self);
        self.info[id].kind = Some(kind);
        result
    }

    /// Like [`with_kind`](Self::with_kind), for a node that is known to have state of type `K`.
    pub fn with_state<K: Kind, R>(&mut self, id: NodeId, call: impl FnOnce(&mut K, &mut Self, NodeId) -> R) -> R {
        self.with_kind(id, |kind, runtime| {
            call((kind as &mut dyn Any).downcast_mut().expect("the node's own kind"), runtime, id)
        })
    }

    /// Sets one field of a node's state. If its system cannot take the value, the old one stays.
    pub fn store_prop<K: Kind, T>(&mut self, id: NodeId, field: fn(&mut K) -> &mut T, value: T) -> Checked {
        let swap = |runtime: &mut Self, value| std::mem::replace(field(runtime.state_of(id)), value);
        let old = swap(self, value);
        self.sync(id).inspect_err(|_| {
            swap(self, old);
            _ = self.sync(id);
        })
    }

    /// Passes a change of a node's state on. A node that is still being built does that later.
    pub fn sync(&mut self, id: NodeId) -> Checked {
        if !self.is_started(id) {
            return Ok(());
        }
        let dependents = self.with_kind(id, |kind, runtime| kind.sync(runtime, id).map(|()| kind.dependents()))?;
        dependents.into_iter().try_for_each(|top| self.refresh(top).map_err(|(_, problem)| problem))
    }

    /// Works out anew what each node of a subtree inherits, and syncs it. All nodes are dealt with
    /// even if one has a problem; the first is returned.
    pub fn refresh(&mut self, top: NodeId) -> Result<(), (NodeId, Problem)> {
        if !self.tree.is_alive(top) {
            return Ok(());
        }
        self.flush_transforms();
        let mut outcome = Ok(());
        let mut next = Some(top);
        while let Some(id) = next {
            let of_parent = self.tree[id].parent.map(|parent| self.tree[parent].pace).unwrap_or_default();
            let pace = self.info[id].own_pace.below(of_parent);
            if std::mem::replace(&mut self.tree[id].pace, pace) != pace {
                self.tree.invalidate_bounds(id);
                self.pace_version += u64::from(!self.info[id].holders.is_empty());
            }
            if self.is_started(id) {
                let synced = self.with_kind(id, |kind, runtime| kind.sync(runtime, id));
                outcome = outcome.and(synced.map_err(|problem| (id, problem)));
            }
            self.watches.touch(id);
            next = self.tree.next_in(top, id);
        }
        outcome
    }

    /// Changes a node's pose, as a game does.
    pub fn set_pose(&mut self, id: NodeId, pose: Pose) {
        self.tree.mark_placed(id);
        if pose != self.tree[id].local {
            self.tree.set_local(id, pose, self.frame);
            self.tree.mark_moved(id);
            // Those who watch a global transform below it must be marked at once.
            if self.watches.is_in_use() {
                self.flush_transforms();
            }
        }
    }

    /// Changes a node's pose without passing through what lies between, on screen or in physics.
    pub fn teleport(&mut self, id: NodeId, pose: Pose) {
        self.flush_transforms();
        self.tree.jump_local(id, pose);
        for top in std::iter::once(id).chain(self.tree.borrowers_of(id)) {
            self.tree.update_subtree(top, MoveKind::Teleport, self.frame, |id| self.watches.touch(id));
        }
    }

    /// Brings every global transform up to date.
    #[inline]
    pub fn flush_transforms(&mut self) {
        if !self.tree.moved.is_empty() {
            let Self { tree, watches, frame, .. } = self;
            tree.flush_with(|tree, top| tree.update_subtree(top, MoveKind::Travel, *frame, |id| watches.touch(id)));
        }
    }

    /// Brings the places that containers give up to date.
    #[inline]
    pub fn flush_layout(&mut self) {
        if !self.tree.layout_changes.is_empty()
            && let Some(lay_out) = self.lay_out
        {
            lay_out(self);
        }
    }

    /// Changes how much of the game shows.
    pub fn resize(&mut self, size: UVec2) {
        self.size = size;
        self.tree.layout_changes.extend(self.lay_out.map(|_| self.tree.root));
        self.watches.touch(self.tree.root);
        self.note_change();
    }

    /// Names a node for a message: its tag, the nearest id, and the component that wrote it.
    #[cold]
    pub fn describe(&self, id: NodeId) -> String {
        let name = |id: NodeId| match (self.info[id].tag, self.info[id].id()) {
            (tag, Some(name)) => format!("<{tag} id=\"{name}\">"),
            (tag, None) => format!("<{tag}>"),
        };
        let mut text = name(id);
        if let Some(named) = self.tree.lineage(id).find(|&up| self.info[up].id().is_some()).filter(|&named| named != id)
        {
            text += &format!(" in {}", name(named));
        }
        if let Some((component, _)) = self.info[id].component.and_then(|scope| self.owners.named(scope)) {
            text += &format!(" of <{component}>");
        }
        text
    }

    #[inline]
    fn expect_state_change(&mut self, id: NodeId) {
        if self.tree.get(id).is_some_and(|node| node.has_own_bounds | node.layout.is_measured) {
            self.tree.invalidate_bounds(id);
            self.tree.invalidate_layout(id);
        }
    }
}
