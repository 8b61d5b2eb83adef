//! Walks an element, running its components and putting its nodes in the tree with their props set.
//!
//! The walk keeps its own stack, so a tree may be of any depth.

use std::any::Any;
use std::panic::Location;

use oxel_reactive::Scope;
use smallvec::SmallVec;

use super::element::{Anchor, Blueprint, Element, Part, PropWrite};
use super::mounting::{Mounting, Place, Start, too_deep};
use crate::base::error::{Checked, Error, Problem};
use crate::tree::node::{Life, NodeId};
use crate::world::call_context::{current_context, in_context};
use crate::world::contexts::Contexts;
use crate::world::node::Node;
use crate::world::owners::{Named, Owner, Roots};
use crate::world::ownership::tie_to_roots;
use crate::world::runtime::{Kind, with_resource, with_runtime};
use crate::world::subscriber::CallContext;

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
        outer: (Option<Scope>, Scope),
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
    /// The scope whose signals the markup that is being built may have captured.
    writer: Scope,
    open_components: usize,
    steps: SmallVec<[Step; 4]>,
    /// The nodes built so far at each level that is open.
    roots: Roots,
}

/// Builds an element and returns its roots. After an error, what was built is still in the tree.
pub(super) fn build(element: Element, place: Place) -> Result<Roots, Error> {
    let component = current_context().component;
    let writer = Scope::visible();
    let mut builder =
        Builder { place, component, writer, open_components: 0, steps: SmallVec::new(), roots: Roots::new() };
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
                Step::Build(Part::Carrier(carrier)) => return Err(carrier.refusal),
                Step::LeaveNode { id, outer, roots } => {
                    (self.place.parent, self.place.before) = outer;
                    self.roots.truncate(roots);
                    with_resource(|mounting: &mut Mounting| mounting.starts.push(Start::Node(id)));
                }
                // A list or a conditional child ends a component by destroying its roots, so one without gets a stand-in.
                step @ Step::LeaveComponent { roots, .. } if roots == self.roots.len() && self.is_atop_region() => {
                    self.steps.push(step);
                    self.queue(Element::anchor(Location::caller(), |_| {}));
                }
                Step::LeaveComponent { scope, outer, roots, mut hooks } => {
                    (self.component, self.writer) = outer;
                    self.open_components -= 1;
                    // A component with no nodes lives as long as the one that it stands in.
                    let roots = Some(&self.roots[roots..])
                        .filter(|roots| !roots.is_empty())
                        .unwrap_or(std::slice::from_ref(&self.place.parent));
                    with_resource(|mounting: &mut Mounting| mounting.starts.append(&mut hooks));
                    tie_to_roots(scope, roots);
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

    fn context(&self) -> CallContext {
        CallContext { component: self.component, node: self.place.parent }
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
        let scope = Scope::create(self.writer);
        let hooks = with_runtime(|runtime| {
            let name = name.or_else(|| runtime.owners.named(self.component?));
            let owner =
                Owner { name, contexts: self.place.contexts.clone(), mounted_by: self.component, ..Owner::default() };
            runtime.owners.by_scope.insert(scope, owner);
            let mounting = runtime.resources.get_mut::<Mounting>();
            mounting.scopes.push(scope);
            mounting.hooks.len()
        });
        let outer = (self.component.replace(scope), std::mem::replace(&mut self.writer, scope));
        let element = in_context(self.context(), || scope.run(run))?;
        let hooks = with_resource(|mounting: &mut Mounting| mounting.hooks.split_off(hooks));
        self.steps.push(Step::LeaveComponent { scope, outer, roots: self.roots.len(), hooks });
        self.queue(element);
        Ok(())
    }

    fn enter_node(&mut self, blueprint: Blueprint) -> Result<(), Error> {
        let Blueprint { tag, kind, origin, handle, writes, attachments, children } = blueprint;
        #[cfg(feature = "dev")]
        let writes = super::overrides::overridden(origin, writes);
        let slot = handle.map(|handle| slot_for(handle, &*kind)).transpose();
        let slot = slot.map_err(|problem| problem.of("ref").in_markup(&format!("<{tag}>"), origin))?;
        let node = with_runtime(|runtime| {
            // A component in this mount may have destroyed the place where it goes.
            if !runtime.tree.is_alive(self.place.parent)
                || self.place.before.is_some_and(|before| !runtime.tree.is_alive(before))
            {
                return Ok(None);
            }
            let id = slot.unwrap_or_else(|| runtime.reserve_node());
            let serial = runtime.next_serial();
            let info = &mut runtime.info[id];
            info.is_anchor = (&*kind as &dyn Any).is::<Anchor>();
            info.kind = Some(kind);
            info.tag = tag;
            info.origin = origin;
            info.component = self.component;
            info.contexts = self.place.contexts.clone();
            info.serial = serial;
            if !attachments.is_empty() {
                info.captured = self.writer.retain();
            }
            runtime.tree[id].life = Life::Building;
            runtime.tree[id].born_in = runtime.frame;
            runtime.tree.link(id, self.place.parent, self.place.before);
            runtime.tree.mark_moved(id);
            runtime.resources.get_mut::<Mounting>().built.push(id);
            // All are applied, so that the message for a bad one can give an id that comes after it.
            let apply = |first: Option<_>, PropWrite { origin, apply }| {
                first.or(apply(runtime, id).err().map(|problem| (problem, origin)))
            };
            match writes.into_iter().fold(None, apply) {
                Some((problem, origin)) => Err(problem.in_markup(&runtime.describe(id), origin)),
                None => Ok(Some(runtime.handle::<Node>(id))),
            }
        })?;
        let Some(node) = node else { return Ok(()) };
        if !attachments.is_empty() {
            in_context(CallContext { node: node.key, ..self.context() }, || {
                self.writer.run(|| attachments.into_iter().for_each(|attach| attach(node)))
            });
            with_resource(|mounting: &mut Mounting| mounting.failure.take()).map_or(Ok(()), Err)?;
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
    match handle.visit(|runtime, life| (life, runtime.info[handle.key].ref_type.and_then(|wanted| wanted()))) {
        Some((Life::Unbound, wanted)) if wanted.is_none_or(|wanted| wanted == kind.state_type()) => Ok(handle.key),
        Some((Life::Unbound, _)) => {
            Err(Problem::new("it was made for another kind of tag; give `use_node` the handle type of this one"))
        }
        _ => Err(Problem::new(
            "a handle names one node for good, and this one has had its node; call `use_node` inside the part that mounts again",
        )),
    }
}
