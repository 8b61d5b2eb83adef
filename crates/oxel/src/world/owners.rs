//! Ties scopes to nodes. The hooks of a component end when its last root node does, and so does a hook that belongs
//! to the nodes that it uses.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use oxel_reactive::{Scope, is_flushing};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::contexts::Contexts;
use crate::base::error::Origin;
use crate::tree::links::Tree;
use crate::tree::node::NodeId;

pub(crate) type Roots = SmallVec<[NodeId; 2]>;

/// A component's name, and where its tag is written.
pub(crate) type Named = (&'static str, Origin);

/// A scope that ends with some nodes.
#[derive(Default)]
pub(crate) struct Owner {
    pub name: Option<Named>,
    pub contexts: Contexts,
    /// The component whose markup or callback mounted this one.
    pub mounted_by: Option<Scope>,
    /// Last first, so that dead ones can be dropped from the end.
    pub roots: Roots,
    pub living: usize,
    /// Where it has several roots: their greatest time scale, with the pause and the
    /// [`pace_version`](super::runtime::Runtime::pace_version) that this holds for.
    pub time_scale: Option<((bool, u64), Option<f32>)>,
}

/// What one call of a callback has made so far.
#[derive(Default)]
pub(crate) struct Call {
    pub hooks: Vec<Hook>,
    pub refs: Vec<NodeId>,
    pub spawned: Vec<NodeId>,
}

/// A hook that a callback has made, in a scope of its own.
#[derive(Clone, Copy)]
pub(crate) struct Hook {
    pub scope: Scope,
    pub kind: HookKind,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HookKind {
    /// It runs in the next frame at the latest, and again by itself.
    Recurring,
    /// It waits for something that may never happen.
    Waiting,
    /// It waits for an event of this node.
    Listening(NodeId),
    Cleanup,
}

/// The nodes that one call has reserved or spawned. Its hooks belong to those that they use.
pub(crate) struct NewNodes {
    pub all: FxHashSet<NodeId>,
    pub spawned: Vec<NodeId>,
    /// All of `spawned` from here on have died.
    pub maybe_living: Cell<usize>,
    /// The call made a ref, which is a sign that its hooks are meant for what it spawned.
    pub has_refs: bool,
    /// The scope of the signals that the call made.
    pub values: Scope,
}

/// Notes which new nodes the running hook uses.
pub(crate) struct Probe {
    pub new_nodes: Rc<NewNodes>,
    pub used: Roots,
    pub has_changed_older: bool,
    /// What a flush does meanwhile is not the hook's own doing, unless the hook is a part of that flush.
    pub is_in_flush: bool,
}

/// How often callbacks have left something with an owner.
#[derive(Default)]
pub(crate) struct Growth {
    pub calls: u32,
    pub last_frame: u32,
    pub frames_in_a_row: u32,
}

#[derive(Default)]
pub(crate) struct Owners {
    pub by_scope: SecondaryMap<Scope, Owner>,
    /// Stopped, and waiting to be disposed with the dead nodes.
    pub ended: Vec<Scope>,
    /// The calls that are under way, by the scope of their values.
    pub calls: SecondaryMap<Scope, Call>,
    /// The hooks that have not used any of the nodes that were made beside them yet.
    pub undecided: SecondaryMap<Scope, Rc<NewNodes>>,
    /// The undecided hooks that have not changed anything older yet, and whose nodes are alive. Each has the owner that
    /// it gets when either ends. Till then it has none, so that a bullet goes on after its gun has ended.
    pub unadopted: BTreeMap<Scope, (Hook, Scope)>,
    /// By the line that made them: the hooks that have outlasted their nodes without doing anything, oldest first.
    pub silent: FxHashMap<Origin, VecDeque<Scope>>,
    /// The undecided hooks that have changed something older.
    pub acted: SecondaryMap<Scope, ()>,
    pub probe: Option<Probe>,
    pub growth: SecondaryMap<Scope, Growth>,
}

impl Owners {
    /// Notes that one of a scope's roots has died, and says whether that was the last.
    pub fn release(&mut self, scope: Scope) -> bool {
        let Some(owner) = self.by_scope.get_mut(scope) else { return false };
        owner.living -= 1;
        owner.time_scale = None;
        if owner.living == 0 {
            self.ended.push(scope);
        }
        owner.living == 0
    }

    pub fn pop_ended(&mut self) -> Option<Scope> {
        self.ended.pop().inspect(|&scope| _ = self.by_scope.remove(scope))
    }

    pub fn named(&self, scope: Scope) -> Option<Named> {
        self.by_scope.get(scope)?.name
    }

    /// The first of a scope's roots that is alive.
    pub fn first_root(&mut self, scope: Scope, tree: &Tree) -> Option<NodeId> {
        let roots = &mut self.by_scope.get_mut(scope)?.roots;
        while roots.last().is_some_and(|&root| !tree.is_alive(root)) {
            roots.pop();
        }
        roots.last().copied()
    }

    /// Notes that the game's code uses a node, and says whether that decides who owns the running hook.
    #[inline]
    pub fn note_use(&mut self, id: NodeId) -> bool {
        self.probe.as_mut().is_some_and(|probe| probe.note(id))
    }

    /// Notes that the game's code changes a node.
    #[inline]
    pub fn note_write(&mut self, id: NodeId) {
        if let Some(probe) = self.probe.as_mut().filter(|probe| probe.is_in_flush == is_flushing()) {
            probe.has_changed_older |= !probe.new_nodes.all.contains(&id);
        }
    }
}

impl NewNodes {
    /// One of the spawned roots that is alive.
    pub fn living_root(&self, tree: &Tree) -> Option<NodeId> {
        let last = self.spawned[..self.maybe_living.get()].iter().rposition(|&id| tree.is_alive(id));
        self.maybe_living.set(last.map_or(0, |last| last + 1));
        last.map(|last| self.spawned[last])
    }
}

impl Probe {
    #[cold]
    fn note(&mut self, id: NodeId) -> bool {
        let is_new = self.is_in_flush == is_flushing() && self.new_nodes.all.contains(&id);
        if is_new && self.used.last() != Some(&id) {
            self.used.push(id);
        }
        is_new
    }
}
