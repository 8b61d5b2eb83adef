//! Turns an element into nodes, all of them or none.
//!
//! Nodes are first built in the tree, with their components run and their props set. Only when
//! the outermost mount is complete do they enter the engine and start. Until then a failure can
//! take everything back. The walk keeps its own stack, so a tree may be of any depth.

use std::mem::take;

use oxel_reactive::{Scope, after_update, untrack};
use smallvec::SmallVec;

use super::element::{Named, Part};
use super::tag::{Blueprint, Write};
use crate::error::{Checked, Origin, Problem};
use crate::events::Started;
use crate::hooks::context::Contexts;
use crate::hooks::events::emit;
use crate::hooks::home::{self, Home};
use crate::runtime::{Runtime, change_runtime, with_runtime};
use crate::tree::kind::Kind;
use crate::tree::{Life, NodeId, NodeInfo, TreeNode};
use crate::warnings::warn;
use crate::{Element, Error, Node};

/// How deep components may run inside each other. Past this one is taken to hold itself without end.
const MAX_NESTED_COMPONENTS: usize = 100_000;

/// How deep mounts may run inside each other, through conditional children, lists and `spawn` in
/// a component. Unlike all else, these use the stack.
const MAX_NESTED_MOUNTS: usize = 128;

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
    built: Vec<NodeId>,
    scopes: Vec<Scope>,
    /// Children first.
    starts: Vec<Start>,
    /// From `use_mount`, until the component that called it has mounted its markup.
    pub hooks: Vec<Start>,
    /// A bad value that a reactive prop or a nested mount gave.
    failure: Option<Error>,
}

/// How much was under way before a mount began.
#[derive(Clone, Copy)]
struct Mark {
    built: usize,
    scopes: usize,
    starts: usize,
    hooks: usize,
}

enum Step {
    Build(Part),
    /// `roots` is how many there were before the children.
    LeaveNode {
        id: NodeId,
        outer: (NodeId, Option<NodeId>),
        roots: usize,
    },
    LeaveComponent {
        scope: Scope,
        outer: Option<Scope>,
        roots: usize,
        hooks: Vec<Start>,
    },
    LeaveProvider {
        outer: Contexts,
    },
}

struct Builder {
    place: Place,
    component: Option<Scope>,
    open_components: usize,
    steps: SmallVec<[Step; 4]>,
    /// The nodes built so far at each level that is open.
    roots: Roots,
}

/// Mounts an element and returns its roots.
pub(crate) fn mount(element: Element, place: Place) -> Result<Roots, Error> {
    let (mark, depth) = with_runtime(|runtime| {
        let Mounting { depth, built, scopes, starts, hooks, .. } = &mut runtime.mounting;
        *depth += 1;
        (Mark { built: built.len(), scopes: scopes.len(), starts: starts.len(), hooks: hooks.len() }, *depth)
    });
    let outer_failure = with_runtime(|runtime| runtime.mounting.failure.take());
    let mut builder = Builder {
        place,
        component: home::current().component,
        open_components: 0,
        steps: SmallVec::new(),
        roots: Roots::new(),
    };
    let mut outcome = if depth <= MAX_NESTED_MOUNTS {
        untrack(|| builder.build(element))
    } else {
        Err(too_deep("lists, conditional children or spawns", MAX_NESTED_MOUNTS))
    };
    change_runtime(|runtime| {
        runtime.mounting.depth -= 1;
        if let Some(failure) = std::mem::replace(&mut runtime.mounting.failure, outer_failure) {
            outcome = outcome.clone().and(Err(failure));
        }
        if outcome.is_ok() && depth == 1 {
            outcome = runtime.commit();
        }
    });
    if let Err(error) = outcome {
        roll_back(mark);
        return Err(error);
    }
    home::note_spawned(&builder.roots);
    if depth == 1 {
        run_starts();
    }
    Ok(builder.roots)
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

impl Builder {
    fn build(&mut self, element: Element) -> Result<(), Error> {
        self.queue(element);
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Build(Part::Node(blueprint)) => self.enter_node(*blueprint)?,
                Step::Build(Part::Component { name, run }) => self.enter_component(name, run)?,
                Step::Build(Part::Provider(provider)) => {
                    let inner = self.place.contexts.with(provider.0);
                    self.steps.push(Step::LeaveProvider { outer: std::mem::replace(&mut self.place.contexts, inner) });
                    self.queue(provider.1);
                }
                Step::Build(Part::Game(game)) => return Err(game.misplaced()),
                Step::LeaveNode { id, outer, roots } => {
                    (self.place.parent, self.place.before) = outer;
                    self.roots.truncate(roots);
                    with_runtime(|runtime| runtime.mounting.starts.push(Start::Node(id)));
                }
                Step::LeaveComponent { scope, outer, roots, mut hooks } => {
                    (self.component, self.open_components) = (outer, self.open_components - 1);
                    // A component with no nodes lives as long as the one that it stands in.
                    let roots = Some(&self.roots[roots..])
                        .filter(|roots| !roots.is_empty())
                        .unwrap_or(std::slice::from_ref(&self.place.parent));
                    with_runtime(|runtime| runtime.mounting.starts.append(&mut hooks));
                    home::hold(scope, roots);
                }
                Step::LeaveProvider { outer } => self.place.contexts = outer,
            }
        }
        Ok(())
    }

    fn queue(&mut self, mut element: Element) {
        self.steps.extend(element.take_parts().into_iter().rev().map(Step::Build));
    }

    fn home(&self) -> Home {
        Home { component: self.component, node: self.place.parent }
    }

    fn enter_component(
        &mut self,
        name: Option<Named>,
        run: Box<dyn FnOnce() -> Result<Element, Error>>,
    ) -> Result<(), Error> {
        self.open_components += 1;
        if self.open_components > MAX_NESTED_COMPONENTS {
            return Err(too_deep(
                &format!("components, down to <{}>,", name.map_or("", |(name, _)| name)),
                MAX_NESTED_COMPONENTS,
            ));
        }
        let scope = Scope::create();
        let hooks = with_runtime(|runtime| {
            let name = name.or_else(|| runtime.holdings.named(self.component?));
            runtime.holdings.open(scope, name, self.place.contexts.clone());
            runtime.mounting.scopes.push(scope);
            runtime.mounting.hooks.len()
        });
        let outer = self.component.replace(scope);
        let element = home::at(self.home(), || scope.run(run))?;
        let hooks = with_runtime(|runtime| runtime.mounting.hooks.split_off(hooks));
        self.steps.push(Step::LeaveComponent { scope, outer, roots: self.roots.len(), hooks });
        self.queue(element);
        Ok(())
    }

    fn enter_node(&mut self, blueprint: Blueprint) -> Result<(), Error> {
        let Blueprint { tag, kind, origin, handle, writes, attachments, children } = blueprint;
        let slot = handle.map(|handle| slot_for(handle, &*kind)).transpose();
        let slot = slot.map_err(|problem| problem.of("ref").in_markup(&format!("<{tag}>"), origin))?;
        let node = with_runtime(|runtime| {
            // A component in this mount may have destroyed the place where it goes.
            if !runtime.tree.is_alive(self.place.parent)
                || self.place.before.is_some_and(|before| !runtime.tree.is_alive(before))
            {
                return Ok(None);
            }
            let id = slot.unwrap_or_else(|| runtime.tree.reserve());
            let info = &mut runtime.tree.info[id];
            (info.kind, info.tag, info.origin, info.component) = (Some(kind), tag, origin, self.component);
            (info.contexts, info.has_ref, info.serial) =
                (self.place.contexts.clone(), slot.is_some(), home::next_serial());
            (runtime.tree[id].life, runtime.tree[id].born_in) = (Life::Building, runtime.frame);
            runtime.tree.link(id, self.place.parent, self.place.before);
            runtime.tree.mark_moved(id);
            runtime.mounting.built.push(id);
            // All are applied, so that the message for a bad one can give an id that comes after it.
            let apply = |first: Option<_>, Write { origin, apply }| {
                first.or(apply(runtime, id).err().map(|problem| (problem, origin)))
            };
            match writes.into_iter().fold(None, apply) {
                Some((problem, origin)) => Err(problem.in_markup(&runtime.describe(id), origin)),
                None => Ok(Some(runtime.handle::<Node>(id))),
            }
        })?;
        let Some(node) = node else { return Ok(()) };
        if !attachments.is_empty() {
            home::at(Home { node: node.key, ..self.home() }, || {
                attachments.into_iter().for_each(|attach| attach(node))
            });
            with_runtime(|runtime| runtime.mounting.failure.take()).map_or(Ok(()), Err)?;
        }
        self.roots.push(node.key);
        let outer = (std::mem::replace(&mut self.place.parent, node.key), self.place.before.take());
        self.steps.push(Step::LeaveNode { id: node.key, outer, roots: self.roots.len() });
        self.queue(children);
        Ok(())
    }
}

/// The slot that a handle has reserved, if a node of this kind may take it.
fn slot_for(handle: Node, kind: &dyn Kind) -> Checked<NodeId> {
    match handle.visit(|runtime, life| (life, runtime.tree.info[handle.key].ref_type)) {
        Some((Life::Unbound, wanted)) if wanted.is_none_or(|wanted| wanted == kind.state_type()) => Ok(handle.key),
        Some((Life::Unbound, _)) => {
            Err(Problem::new("it was made for another kind of tag; give `use_node` the handle type of this one"))
        }
        _ => Err(Problem::new(
            "a handle names one node for good, and this one has had its node; call `use_node` inside the part that mounts again",
        )),
    }
}

fn too_deep(what: &str, limit: usize) -> Error {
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
        outcome.map_err(|(id, problem)| problem.in_markup(&self.describe(id), self.tree.info[id].origin))?;
        self.mounting.built.clear();
        self.mounting.scopes.clear();
        Ok(())
    }

    fn enter_all(&mut self, built: &[NodeId]) -> Result<(), (NodeId, Problem)> {
        let is_building = |runtime: &Self, id: NodeId| runtime.tree.life(id) == Some(Life::Building);
        let is_top = |&id: &NodeId| {
            is_building(self, id) && self.tree[id].parent.is_some_and(|parent| !is_building(self, parent))
        };
        let tops: Roots = built.iter().copied().filter(is_top).collect();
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
        if released != id && self.tree[released].life == Life::Alive {
            _ = self.refresh(released);
        }
        if !self.tree.info[id].has_ref {
            self.watches.forget(id);
            return self.tree.free(id);
        }
        self.tree[id] = TreeNode::default();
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
        for &id in &runtime.dead {
            if runtime.tree[id].parent.is_some_and(|parent| built.contains(&parent)) {
                runtime.tree[id].parent = None;
            }
        }
        let infos: Vec<NodeInfo> = built.into_iter().rev().filter_map(|id| runtime.unbuild(id)).collect();
        let Mounting { scopes, starts, hooks, .. } = &mut runtime.mounting;
        let scopes = scopes.split_off(mark.scopes);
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
