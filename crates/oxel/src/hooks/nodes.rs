//! Hooks that give a component its nodes.

use std::marker::PhantomData;

use oxel_reactive::{Signal, create_signal, on_cleanup};

use crate::base::handles::copy_handles;
use crate::markup::element::Element;
use crate::tree::node::Life;
use crate::world::call_context::current_context;
use crate::world::callbacks::note_in_call;
use crate::world::contexts::Contexts;
use crate::world::node::{Handle, Node};
use crate::world::runtime::with_runtime;
use crate::world::subscriber::Subscriber;

/// A handle for a node that is still to be mounted. Bind it with `ref={handle}`.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Windmill() -> Element {
///     let blade = use_node::<Rectangle>();
///     use_update(move |delta| blade.rotate(90.0 * delta));
///     scene! { <rectangle ref={blade} size={[40, 4]} /> }
/// }
/// ```
#[track_caller]
pub fn use_node<H: Handle>() -> H {
    let node: Node = with_runtime(|runtime| {
        let id = runtime.reserve_node();
        runtime.info[id].ref_type = Some(H::state_type);
        runtime.handle(id)
    });
    note_in_call(|call| call.refs.push(node.key));
    on_cleanup(move || {
        let _listeners = node.visit(|runtime, life| {
            // If its mount fails after all, nobody is left to bind it again.
            runtime.info[node.key].ref_type = None;
            (life == Life::Unbound).then(|| runtime.free_node(node.key))
        });
    });
    H::assume(node)
}

/// Looks for the node at a path of ids below the calling component's first root, such as `"arm/hand"`.
///
/// For a node in the component's own markup, `ref` is simpler.
#[track_caller]
pub fn use_child<H: Handle>(path: impl Into<String>) -> Child<H> {
    Child { search: create_signal((Subscriber::of_values(), path.into())), handle: PhantomData }
}

/// A node that [`use_child`] looks for.
pub struct Child<H> {
    search: Signal<(Subscriber, String)>,
    handle: PhantomData<H>,
}

copy_handles!(Child<H>);

impl<H: Handle> Child<H> {
    /// The node that is at the path now, if there is one of this kind.
    pub fn get(self) -> Option<H> {
        let (subscriber, path) = self.search.try_get()?;
        let root = with_runtime(|runtime| {
            let root = runtime.node_of(subscriber)?;
            let is_anchor = runtime.info[root].is_anchor;
            Some(runtime.handle::<Node>(runtime.tree[root].parent.filter(|_| is_anchor).unwrap_or(root)))
        });
        root?.child(&path)
    }
}

/// A way to spawn below `parent` that keeps the contexts of the calling component, whoever uses it.
#[track_caller]
pub fn use_spawn(parent: impl Handle) -> Spawner {
    let contexts = with_runtime(|runtime| runtime.contexts_at(current_context()));
    Spawner { parent: parent.into(), contexts: create_signal(contexts) }
}

/// Spawns below one node, with the contexts of the component that called [`use_spawn`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawner {
    parent: Node,
    contexts: Signal<Contexts>,
}

impl Spawner {
    /// Like [`Node::spawn`].
    #[track_caller]
    pub fn spawn(self, element: Element) -> Option<Node> {
        self.parent.spawn_under(self.contexts.try_get(), element)
    }
}
