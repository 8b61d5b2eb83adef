//! Hooks that give a component its nodes.

use std::fmt;
use std::marker::PhantomData;

use oxel_reactive::{create_signal, on_cleanup};

use super::context::Contexts;
use super::home::{self, Subscriber};
use crate::markup::prop::copy_handles;
use crate::markup::regions::Anchor;
use crate::runtime::with_runtime;
use crate::tree::Life;
use crate::{Element, Handle, Node, Signal};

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
        let id = runtime.tree.reserve();
        runtime.tree.info[id].ref_type = Some(H::state_type);
        runtime.handle(id)
    });
    on_cleanup(move || {
        let _listeners = node.visit(|runtime, life| {
            // If its mount fails after all, nobody is left to bind it again.
            runtime.tree.info[node.key].ref_type = None;
            (life == Life::Unbound).then(|| {
                runtime.watches.forget(node.key);
                runtime.tree.free(node.key)
            })
        });
    });
    H::assume(node)
}

/// Looks for the node at a path of ids below the calling component's first root, such as `"arm/hand"`.
///
/// For a node in the component's own markup, `ref` is simpler.
#[track_caller]
pub fn use_child<H: Handle>(path: impl Into<String>) -> Child<H> {
    Child { search: create_signal((Subscriber::here(), path.into())), handle: PhantomData }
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
            let is_anchor = runtime.tree.state::<Anchor>(root).is_some();
            Some(runtime.handle::<Node>(runtime.tree[root].parent.filter(|_| is_anchor).unwrap_or(root)))
        });
        root?.child(&path)
    }
}

/// A way to spawn below `parent` that keeps the contexts of the calling component, whoever uses it.
#[track_caller]
pub fn use_spawn(parent: impl Handle) -> Spawner {
    let contexts = with_runtime(|runtime| runtime.contexts_at(home::current()));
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
