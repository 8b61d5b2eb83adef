//! Ties scopes to nodes. The hooks of a component end when its last root node does, and so does a hook that belongs
//! to the nodes that it uses.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use oxel_reactive::Scope;
use rustc_hash::FxHashSet;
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
    /// Some that have died may have been dropped.
    pub spawned: RefCell<Vec<NodeId>>,
    /// The scope of the signals that the call made.
    pub values: Scope,
}

/// Notes which new nodes the running hook uses.
pub(crate) struct Probe {
    pub new_nodes: Rc<NewNodes>,
    pub used: Roots,
    pub has_used_older: bool,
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
    /// Those of them that have touched nothing older either, each with the owner that it would have then. Until that
    /// they last as long as what was spawned beside them, so a bullet goes on when its gun has ended.
    pub unadopted: BTreeMap<Scope, (Hook, Scope)>,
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
}

impl Probe {
    #[cold]
    fn note(&mut self, id: NodeId) -> bool {
        let is_new = self.new_nodes.all.contains(&id);
        self.has_used_older |= !is_new;
        if is_new && self.used.last() != Some(&id) {
            self.used.push(id);
        }
        is_new
    }
}
