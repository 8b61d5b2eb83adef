//! Walks an element, running its components and putting its nodes in the tree with their props set.
//!
//! The walk keeps its own stack, so a tree may be of any depth.

use std::panic::Location;

use oxel_reactive::Scope;
use smallvec::SmallVec;

use super::element::{Named, Part};
use super::mount::{Place, Roots, Start, too_deep};
use super::tag::{Blueprint, Write};
use crate::error::{Checked, Problem};
use crate::hooks::context::Contexts;
use crate::hooks::home::{self, Home};
use crate::runtime::with_runtime;
use crate::tree::kind::Kind;
use crate::tree::{Life, NodeId};
use crate::{Element, Error, Node};

/// How deep components may run inside each other. Past this one is taken to hold itself without end.
const MAX_NESTED_COMPONENTS: usize = 100_000;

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

/// Builds an element and returns its roots. After an error, what was built is still in the tree.
pub(super) fn build(element: Element, place: Place) -> Result<Roots, Error> {
    let component = home::current().component;
    let mut builder = Builder { place, component, open_components: 0, steps: SmallVec::new(), roots: Roots::new() };
    builder.build(element).map(|()| builder.roots)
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
                // What a list or a conditional child ends is nodes, so there it needs one.
                step @ Step::LeaveComponent { roots, .. } if roots == self.roots.len() && self.is_atop_region() => {
                    self.steps.push(step);
                    self.queue(Element::anchor(Location::caller(), |_| {}));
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

    /// Whether a node that is built now would be a root of a region.
    fn is_atop_region(&self) -> bool {
        self.place.before.is_some_and(|anchor| with_runtime(|runtime| runtime.tree.is_alive(anchor)))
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
            (info.contexts, info.serial) = (self.place.contexts.clone(), home::next_serial());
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
    match handle.visit(|runtime, life| (life, runtime.tree.info[handle.key].ref_type.and_then(|wanted| wanted()))) {
        Some((Life::Unbound, wanted)) if wanted.is_none_or(|wanted| wanted == kind.state_type()) => Ok(handle.key),
        Some((Life::Unbound, _)) => {
            Err(Problem::new("it was made for another kind of tag; give `use_node` the handle type of this one"))
        }
        _ => Err(Problem::new(
            "a handle names one node for good, and this one has had its node; call `use_node` inside the part that mounts again",
        )),
    }
}
