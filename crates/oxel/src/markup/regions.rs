//! Parts of the tree that come and go with signals.
//!
//! A hidden anchor holds the place, and the content goes before it as its siblings. So no wrapper
//! node comes between the content and the parent that the markup shows.

use oxel_reactive::{Scope, Timing, on_cleanup, start_effect, untrack};

use super::mount::{Place, Roots, fail, mount};
use crate::error::Origin;
use crate::hooks::home;
use crate::runtime::{Runtime, try_with_runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::destroy::destroy;
use crate::tree::kind::Kind;
use crate::{Element, Node};

#[derive(Default)]
pub(crate) struct Anchor {
    /// The roots that it has put before itself.
    pub content: Vec<NodeId>,
}

impl Kind for Anchor {}

/// The place of an anchor.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    anchor: NodeId,
    origin: Origin,
}

/// An element that mounts what `render` gives, anew whenever what that read changes.
pub(crate) fn conditional(origin: Origin, mut render: impl FnMut() -> Element + 'static) -> Element {
    Region::following(origin, move |region| {
        let (element, hooks) = Scope::collect_tracked(&mut render);
        let roots = region.mount(element);
        region.set_content(roots.to_vec());
        on_cleanup(move || {
            destroy_all(&roots);
            // They are freed with those nodes, whose handlers may still have to hear the rest of an event.
            hooks.inspect(|hooks| hooks.stop());
            try_with_runtime(|runtime| runtime.holdings.retire(hooks));
        });
    })
}

pub(crate) fn destroy_all(roots: &[NodeId]) {
    if try_with_runtime(|_| ()).is_some() {
        roots.iter().copied().for_each(destroy);
    }
}

impl Region {
    /// An element whose `fill` runs at mount, and again whenever what it read changes.
    pub fn following(origin: Origin, mut fill: impl FnMut(Self) + 'static) -> Element {
        Element::anchor(origin, move |anchor: Node| {
            let (region, home) = (Self { anchor: anchor.key, origin }, home::current());
            with_runtime(|runtime| runtime.scope_of(anchor.key)).run(|| {
                on_cleanup(move || destroy_all(&region.content()));
                start_effect(Timing::Structure, origin, move || home::at(home, || fill(region)));
            });
        })
    }

    /// Mounts an element at the end of the region. A bad one is reported, and gives no roots.
    pub fn mount(self, element: Element) -> Roots {
        let place = with_runtime(|runtime| {
            let parent = runtime.tree.get(self.anchor)?.parent?;
            Some(Place { parent, before: Some(self.anchor), contexts: runtime.tree.info[self.anchor].contexts.clone() })
        });
        let mounted = place.map_or(Ok(Roots::new()), |place| untrack(|| home::unnoticed(|| mount(element, place))));
        mounted.unwrap_or_else(|error| {
            self.fail(error);
            Roots::new()
        })
    }

    pub fn fail(self, error: crate::Error) {
        fail(self.anchor, error, self.origin);
    }

    /// Notes which roots the region holds, and puts them in that order.
    pub fn set_content(self, content: Vec<NodeId>) {
        crate::runtime::change_runtime(|runtime| {
            let Some(parent) = runtime
                .tree
                .get(self.anchor)
                .and_then(|anchor| anchor.parent)
                .filter(|_| runtime.tree.is_alive(self.anchor))
            else {
                return;
            };
            content.iter().for_each(|&root| runtime.move_before(root, parent, self.anchor));
            runtime.state_of::<Anchor>(self.anchor).content = content;
            runtime.watches.touch(parent);
        });
    }

    fn content(self) -> Vec<NodeId> {
        try_with_runtime(|runtime| runtime.tree.state::<Anchor>(self.anchor).map(|anchor| anchor.content.clone()))
            .flatten()
            .unwrap_or_default()
    }
}

impl Runtime {
    /// Moves a child of `parent` to just before another; an anchor takes its content along.
    fn move_before(&mut self, id: NodeId, parent: NodeId, before: NodeId) {
        if !self.tree.is_alive(id) || self.tree[id].parent != Some(parent) {
            return;
        }
        for inner in self.tree.state::<Anchor>(id).map(|anchor| anchor.content.clone()).unwrap_or_default() {
            self.move_before(inner, parent, before);
        }
        self.tree.unlink(id);
        self.tree.link(id, parent, Some(before));
    }
}
