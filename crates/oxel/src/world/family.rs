//! A node's relatives, and its end.

use std::panic::Location;

use oxel_reactive::flush;

use super::catch_up::catch_up_with;
use super::destroy::destroy;
use super::node::{Handle, Node};
use super::runtime::{Kind, Runtime};
use super::watches::{Dependency, NodePart};
use crate::base::error::{Checked, Problem};
use crate::tree::node::{Life, NodeId};

impl Node {
    /// Whether the node is mounted and not destroyed.
    #[track_caller]
    pub fn is_alive(self) -> bool {
        self.ask(Dependency::Own, 0, |runtime, id| runtime.tree.is_alive(id)).value() == Some(true)
    }

    /// Whether the node's mount is complete, and it is not destroyed.
    #[track_caller]
    pub fn is_started(self) -> bool {
        self.ask(Dependency::Own, 0, |runtime, id| runtime.is_started(id)).value() == Some(true)
    }

    /// The same node as the handle of its tag, if it is one of those.
    pub fn cast<H: Handle>(self) -> Option<H> {
        catch_up_with(self.key);
        let own = self.visit(|runtime, _| runtime.info[self.key].kind.as_deref().map(Kind::state_type)).flatten();
        H::state_type().is_none_or(|wanted| own == Some(wanted)).then(|| H::assume(self))
    }

    /// The node above this one. At the top of a scene that is the game itself, which has none.
    #[track_caller]
    pub fn parent(self) -> Option<Node> {
        self.read(Dependency::Own, |runtime, id| runtime.tree[id].parent.map(|parent| runtime.handle(parent)))
    }

    /// The nodes directly below this one, in the order of the markup.
    #[track_caller]
    pub fn children(self) -> Vec<Node> {
        self.read(Dependency::Part(NodePart::Children), |runtime, id| {
            let is_real = |&child: &NodeId| !runtime.info[child].is_anchor;
            runtime.tree.children(id).filter(is_real).map(|child| runtime.handle(child)).collect()
        })
    }

    /// The node at a path of ids, such as `"arm/hand"`, each step going down one level.
    #[track_caller]
    pub fn child<H: Handle>(self, path: &str) -> Option<H> {
        flush();
        let found = self.visit(|runtime, _| {
            let tree = &runtime.tree;
            let step =
                |from: NodeId, name: &str| tree.children(from).find(|&child| runtime.info[child].id() == Some(name));
            path.split('/').try_fold(self.key, step).map(|id| runtime.handle::<Node>(id))
        });
        if found.is_none() {
            self.warn_stale(Location::caller());
        }
        found??.cast()
    }

    /// Moves the node, with all below it, to the end of another's children. It keeps its local pose.
    ///
    /// A node cannot go below itself, nor a `<rigid-body>` leave the parent that it moves.
    #[track_caller]
    pub fn set_parent(self, parent: impl Handle) {
        let parent: Node = parent.into();
        let is_usable = oxel_reactive::untrack(|| parent.is_started());
        self.write("set_parent", |runtime, id| {
            if !is_usable || !runtime.is_started(id) {
                return Err(Problem::new("one of the two nodes is not mounted; check `is_started()` first"));
            }
            runtime.reparent(id, parent.key)
        });
    }

    /// Ends the node and all below it. It is safe anywhere, also twice and inside the node's own events.
    ///
    /// The node gets no more updates and meets nothing more. What it touched gets its exit event.
    #[track_caller]
    pub fn destroy(self) {
        catch_up_with(self.key);
        match self.visit(|runtime, life| (life, self.key == runtime.tree.root)) {
            Some((_, true)) => {
                self.refuse(Problem::new("the game cannot be destroyed; call `quit`").of("destroy"), Location::caller())
            }
            Some((Life::Unbound, _)) => _ = self.write("destroy", |_, _| Ok(())),
            Some(_) => destroy(self.key),
            None => {}
        }
    }
}

impl Runtime {
    fn reparent(&mut self, id: NodeId, parent: NodeId) -> Checked {
        let Some(old_parent) = self.tree[id].parent.filter(|_| self.tree.lineage(parent).all(|up| up != id)) else {
            return Err(Problem::new(format!(
                "{} is the node itself or lies below it; choose another parent",
                self.describe(parent)
            )));
        };
        if self.tree[id].moves_parent {
            return Err(Problem::new("it moves its parent; give that a new parent instead"));
        }
        let old_next = self.tree.later_siblings(id).next();
        let mut move_to = |parent: NodeId, before: Option<NodeId>| {
            self.flush_transforms();
            self.tree.unlink(id);
            self.tree.take_back_places(id);
            self.tree.link(id, parent, before);
            self.teleport(id, self.tree[id].local);
            self.tree.reparent_count += 1;
            self.watches.touch_part(parent, NodePart::Children);
            self.refresh(id).map_err(|(_, problem)| problem)
        };
        move_to(parent, None).inspect_err(|_| _ = move_to(old_parent, old_next))?;
        self.watches.touch_part(old_parent, NodePart::Children);
        // As if mounted now, so that it is still updated after its parent.
        for moved in self.tree.subtree(id).collect::<Vec<_>>() {
            self.info[moved].serial = self.next_serial();
        }
        self.updates.is_disordered = true;
        Ok(())
    }
}
