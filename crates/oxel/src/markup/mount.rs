//! Turns an element into nodes, all of them or none.
//!
//! Nodes are first built in the tree, with their components run and their props set. Only when
//! the outermost mount is complete do they enter the engine and start. Until then a failure can
//! take everything back.

use std::mem::take;

use oxel_reactive::{Scope, after_update, batch, untrack};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::builder::build;
use crate::error::{Origin, Problem};
use crate::events::Started;
use crate::hooks::context::Contexts;
use crate::hooks::events::emit;
use crate::hooks::home;
use crate::runtime::{Runtime, change_runtime, note_change, with_runtime};
use crate::tree::transform::Pose;
use crate::tree::{Life, NodeId, NodeInfo, TreeNode};
use crate::warnings::warn;
use crate::{Element, Error, Node};

/// How deep mounts may run inside each other, through conditional children, lists and `spawn` in
/// a component. Unlike all else, these use the stack.
const MAX_NESTED_MOUNTS: usize = 128;

/// The lists of a mount keep room for so many nodes: enough for spawns, but not for a whole level.
const KEPT_ROOM: usize = 1024;

pub(crate) type Roots = SmallVec<[NodeId; 2]>;

/// Where an element goes.
#[derive(Clone)]
pub(crate) struct Place {
    pub parent: NodeId,
    pub before: Option<NodeId>,
    pub contexts: Contexts,
}

/// What to do once a mount has succeeded.
pub(crate) enum Start {
    Node(NodeId),
    Task(Box<dyn FnOnce()>),
}

/// The mounts that are under way.
#[derive(Default)]
pub(crate) struct Mounting {
    depth: usize,
    /// Parents first.
    pub(super) built: Vec<NodeId>,
    pub(super) scopes: Vec<Scope>,
    /// Children first.
    pub(super) starts: Vec<Start>,
    /// From `use_mount`, until the component that called it has mounted its markup.
    pub hooks: Vec<Start>,
    /// A bad value that a reactive prop or a nested mount gave.
    pub(super) failure: Option<Error>,
    /// The mount that is entering the engine puts a collider directly below the game.
    pub has_collider_at_top: bool,
    /// Nodes that a body of that mount has moved, each with where it was.
    pub displaced: Vec<(NodeId, Pose)>,
}

/// How much was under way before a mount began.
#[derive(Clone, Copy)]
struct Mark {
    built: usize,
    scopes: usize,
    starts: usize,
    hooks: usize,
}

/// Mounts an element and returns its roots.
pub(crate) fn mount(element: Element, place: Place) -> Result<Roots, Error> {
    // What its components' writes change elsewhere waits, and so neither joins this mount nor sees it fail.
    let roots = batch(|| build_all_or_nothing(element, place))?;
    home::note_spawned(&roots);
    if with_runtime(|runtime| runtime.mounting.depth == 0) {
        run_starts();
    }
    Ok(roots)
}

fn build_all_or_nothing(element: Element, place: Place) -> Result<Roots, Error> {
    let (mark, depth) = with_runtime(|runtime| {
        let Mounting { depth, built, scopes, starts, hooks, .. } = &mut runtime.mounting;
        *depth += 1;
        (Mark { built: built.len(), scopes: scopes.len(), starts: starts.len(), hooks: hooks.len() }, *depth)
    });
    let outer_failure = with_runtime(|runtime| runtime.mounting.failure.take());
    let built = if depth <= MAX_NESTED_MOUNTS {
        untrack(|| build(element, place))
    } else {
        Err(too_deep("lists, conditional children or spawns", MAX_NESTED_MOUNTS))
    };
    let outcome = with_runtime(|runtime| {
        runtime.mounting.depth -= 1;
        let failure = std::mem::replace(&mut runtime.mounting.failure, outer_failure);
        let roots = built?;
        failure.map_or(Ok(()), Err)?;
        if depth == 1 { runtime.commit().map(|()| roots) } else { Ok(roots) }
    });
    if outcome.is_ok() {
        note_change();
    } else {
        roll_back(mark);
    }
    outcome
}

/// Tells of a bad value for a node: by failing its mount, or after that with a warning.
pub(crate) fn report(id: NodeId, problem: Problem, origin: Origin) {
    fail(id, with_runtime(|runtime| problem.in_markup(&runtime.describe(id), origin)), origin);
}

pub(crate) fn fail(id: NodeId, error: Error, origin: Origin) {
    if with_runtime(|runtime| runtime.tree.life(id)) == Some(Life::Building) {
        with_runtime(|runtime| _ = runtime.mounting.failure.get_or_insert(error));
    } else {
        warn(origin, error.to_string());
    }
}

/// Starts what has been mounted, then runs the `use_mount` hooks that belong to no component.
pub(crate) fn run_starts() {
    let starts = with_runtime(|runtime| {
        let mut starts = take(&mut runtime.mounting.starts);
        starts.append(&mut runtime.mounting.hooks);
        starts.retain(|start| !matches!(start, Start::Node(id) if !runtime.has_start(*id)));
        if starts.is_empty() {
            clear_and_trim(&mut starts);
            runtime.mounting.starts = starts;
            return None;
        }
        Some(starts)
    });
    if let Some(starts) = starts {
        after_update(move || starts.into_iter().for_each(Start::run));
    }
}

impl Start {
    fn run(self) {
        let id = match self {
            Self::Node(id) => id,
            Self::Task(task) => return task(),
        };
        let starter = with_runtime(|runtime| {
            runtime
                .tree
                .is_alive(id)
                .then(|| (runtime.handle::<Node>(id), runtime.with_kind(id, |kind, _| kind.starter())))
        });
        if let Some((node, starter)) = starter {
            starter.inspect(|start| untrack(|| start(node)));
            emit::<Started>(id, ());
        }
    }
}

fn clear_and_trim<T>(list: &mut Vec<T>) {
    list.clear();
    list.shrink_to(KEPT_ROOM);
}

pub(super) fn too_deep(what: &str, limit: usize) -> Error {
    Error::new(
        crate::ErrorKind::BadValue,
        format!("{what} are nested more than {limit} deep; check for one that holds itself without end"),
    )
}

impl Runtime {
    /// Has all that was built enter the engine.
    fn commit(&mut self) -> Result<(), Error> {
        let built = take(&mut self.mounting.built);
        let outcome = self.enter_all(&built);
        self.mounting.built = built;
        while let Some((id, pose)) = self.mounting.displaced.pop() {
            if outcome.is_err() {
                self.teleport(id, pose);
            }
        }
        outcome.map_err(|(id, problem)| problem.in_markup(&self.describe(id), self.tree.info[id].origin))?;
        if self.mounting.built.len() > KEPT_ROOM {
            self.tree.moved.shrink_to(KEPT_ROOM);
        }
        clear_and_trim(&mut self.mounting.built);
        clear_and_trim(&mut self.mounting.scopes);
        Ok(())
    }

    fn enter_all(&mut self, built: &[NodeId]) -> Result<(), (NodeId, Problem)> {
        let is_building = |runtime: &Self, id: NodeId| runtime.tree.life(id) == Some(Life::Building);
        let is_top = |&id: &NodeId| {
            is_building(self, id) && self.tree[id].parent.is_some_and(|parent| !is_building(self, parent))
        };
        let tops: Roots = built.iter().copied().filter(is_top).collect();
        self.mounting.has_collider_at_top = tops
            .iter()
            .any(|&top| self.tree[top].parent == Some(self.tree.root) && self.tree.info[top].tag == "collider");
        for &id in built {
            if is_building(self, id) {
                self.settle();
                self.with_kind(id, |kind, runtime| kind.enter(runtime, id)).map_err(|problem| (id, problem))?;
                self.tree[id].life = Life::Alive;
            }
        }
        for top in tops {
            // A body at the top may have claimed its parent, and so colliders outside the mount.
            self.refresh(self.tree.moved_by(top))?;
            self.watches.touch(self.tree[top].parent.unwrap_or(top));
        }
        Ok(())
    }

    fn has_start(&self, id: NodeId) -> bool {
        self.tree.is_alive(id)
            && (self.listens::<Started>(id)
                || self.tree.info[id].kind.as_ref().is_some_and(|kind| kind.starter().is_some()))
    }

    /// Takes a node of a failed mount out again, leaving its handle free to be bound anew.
    fn unbuild(&mut self, id: NodeId) -> Option<NodeInfo> {
        let released = self.tree.moved_by(id);
        self.with_kind(id, |kind, runtime| kind.leave(runtime, id));
        self.tree.unlink(id);
        if released != id && self.is_started(released) {
            _ = self.refresh(released);
        }
        if self.tree.info[id].ref_type.is_none() {
            self.watches.forget(id);
            return self.tree.free(id);
        }
        self.tree[id] = TreeNode::default();
        self.watches.touch(id);
        let mut old = take(&mut self.tree.info[id]);
        self.tree.info[id].ref_type = old.ref_type;
        self.tree.info[id].listeners = old.listeners.extract_if(.., |listener| !listener.is_inline()).collect();
        Some(old)
    }
}

fn roll_back(mark: Mark) {
    let (infos, scopes, leftovers) = change_runtime(|runtime| {
        runtime.settle();
        let mut built = runtime.mounting.built.split_off(mark.built);
        built.retain(|&id| runtime.tree.is_alive(id));
        // Those that died meanwhile would be left with a parent that is gone.
        let going: FxHashSet<NodeId> = built.iter().copied().collect();
        for &id in &runtime.dead {
            if runtime.tree[id].parent.is_some_and(|parent| going.contains(&parent)) {
                runtime.tree[id].parent = None;
            }
        }
        let infos: Vec<NodeInfo> = built.into_iter().rev().filter_map(|id| runtime.unbuild(id)).collect();
        let Mounting { scopes, starts, hooks, .. } = &mut runtime.mounting;
        let mut scopes = scopes.split_off(mark.scopes);
        // The hooks of a callback that spawned into this mount end with it too.
        scopes.extend(infos.iter().flat_map(|info| &info.holders).filter(|&&scope| runtime.holdings.release(scope)));
        scopes.iter().for_each(|&scope| runtime.holdings.close(scope));
        let updaters = runtime.updates.take_inline_of_unbound(&runtime.tree);
        (infos, scopes, (starts.split_off(mark.starts), hooks.split_off(mark.hooks.min(hooks.len())), updaters))
    });
    drop(leftovers);
    infos.into_iter().filter_map(|info| info.scope).chain(scopes).for_each(Scope::dispose);
}

impl Mounting {
    /// Runs `task` once the mount that is under way has succeeded.
    pub fn on_start(&mut self, task: impl FnOnce() + 'static) {
        self.starts.push(Start::Task(Box::new(task)));
    }
}
