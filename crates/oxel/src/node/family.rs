//! A node's relatives, and its beginning and end.

use std::panic::Location;

use super::{Handle, Node, warn_stale};
use crate::error::{Checked, Problem};
use crate::game::seeding;
use crate::hooks::context::Contexts;
use crate::hooks::home;
use crate::markup::mount::{Place, mount};
use crate::markup::regions::Anchor;
use crate::runtime::Runtime;
use crate::tree::destroy::destroy;
use crate::tree::kind::Kind;
use crate::tree::{Life, NodeId};
use crate::warnings::warn;
use crate::{Element, Error};

impl Node {
    /// Whether the node is mounted and not destroyed.
    pub fn is_alive(self) -> bool {
        self.ask(0, |runtime, id| runtime.tree.is_alive(id)).flatten() == Some(true)
    }

    /// Whether the node's mount is complete, and it is not destroyed.
    pub fn is_started(self) -> bool {
        self.ask(0, |runtime, id| runtime.is_started(id)).flatten() == Some(true)
    }

    /// The same node as the handle of its tag, if it is one of those.
    pub fn cast<H: Handle>(self) -> Option<H> {
        let own = self.visit(|runtime, _| runtime.tree.info[self.key].kind.as_deref().map(Kind::state_type)).flatten();
        H::state_type().is_none_or(|wanted| own == Some(wanted)).then(|| H::assume(self))
    }

    /// The node above this one. At the top of a scene that is the game itself, which has none.
    #[track_caller]
    pub fn parent(self) -> Option<Node> {
        self.read(|runtime, id| runtime.tree[id].parent.map(|parent| runtime.handle(parent)))
    }

    /// The nodes directly below this one, in the order of the markup.
    #[track_caller]
    pub fn children(self) -> Vec<Node> {
        self.read(|runtime, id| {
            let is_real = |&child: &NodeId| runtime.tree.state::<Anchor>(child).is_none();
            runtime.tree.children(id).filter(is_real).map(|child| runtime.handle(child)).collect()
        })
    }

    /// The node at a path of ids, such as `"arm/hand"`, each step going down one level.
    #[track_caller]
    pub fn child<H: Handle>(self, path: &str) -> Option<H> {
        let found = self.visit(|runtime, _| {
            let tree = &runtime.tree;
            let step = |from: NodeId, name: &str| {
                tree.children(from).find(|&child| tree.info[child].id.as_deref() == Some(name))
            };
            path.split('/').try_fold(self.key, step).map(|id| runtime.handle::<Node>(id))
        });
        if found.is_none() {
            warn_stale(Location::caller());
        }
        found??.cast()
    }

    /// Mounts an element as the node's last children, at once, and returns its first root.
    ///
    /// If the element holds a bad value, nothing is mounted and a warning says why.
    #[track_caller]
    pub fn spawn(self, element: Element) -> Option<Node> {
        self.spawn_under(None, element)
    }

    /// Like [`spawn`](Self::spawn), but returns the error instead of warning of it.
    #[track_caller]
    pub fn try_spawn(self, element: Element) -> Result<Option<Node>, Error> {
        self.try_spawn_under(None, element)
    }

    #[track_caller]
    pub(crate) fn spawn_under(self, contexts: Option<Contexts>, element: Element) -> Option<Node> {
        let origin = Location::caller();
        self.try_spawn_under(contexts, element).unwrap_or_else(|error| {
            warn(origin, format!("`spawn` at {origin} was refused: {error}"));
            None
        })
    }

    #[track_caller]
    fn try_spawn_under(self, contexts: Option<Contexts>, element: Element) -> Result<Option<Node>, Error> {
        let place = self.write("spawn", |runtime, parent| {
            let contexts = contexts.unwrap_or_else(|| runtime.tree.info[parent].contexts.clone());
            Ok(Place { parent, before: None, contexts })
        });
        let Some(place) = place else { return Ok(None) };
        let roots = seeding::spawn(element, |element| mount(element, place))?;
        let first = |runtime: &mut Runtime, _| {
            let is_real = |&id: &NodeId| runtime.tree.state::<Anchor>(id).is_none();
            roots.into_iter().find(is_real).map(|id| runtime.handle(id))
        };
        Ok(self.visit(first).flatten())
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
            self.settle();
            self.tree.unlink(id);
            self.tree.link(id, parent, before);
            self.teleport(id, self.tree[id].local);
            self.watches.touch(parent);
            self.refresh(id).map_err(|(_, problem)| problem)
        };
        move_to(parent, None).inspect_err(|_| _ = move_to(old_parent, old_next))?;
        self.watches.touch(old_parent);
        // As if mounted now, so that it is still updated after its parent.
        for moved in self.tree.subtree(id).collect::<Vec<_>>() {
            self.tree.info[moved].serial = home::next_serial();
        }
        self.updates.is_disordered = true;
        Ok(())
    }
}
