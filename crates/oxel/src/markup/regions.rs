//! Parts of the tree that come and go with signals.
//!
//! A hidden anchor holds the place, and the content goes before it as its siblings. So no wrapper
//! node comes between the content and the parent that the markup shows.

use oxel_reactive::{Collecting, Scope, Timing, is_tracking_watch, on_cleanup, start_effect, untrack};

use super::element::{Anchor, Element};
use super::mount::mount;
use super::mounting::{Place, fail};
use crate::base::error::{Error, Origin};
use crate::base::warnings::warn;
use crate::tree::node::NodeId;
use crate::world::call_context::{current_context, in_context};
use crate::world::destroy::destroy;
use crate::world::node::Node;
use crate::world::owners::Roots;
use crate::world::runtime::{Runtime, try_with_runtime, with_runtime};
use crate::world::watches::NodePart;

/// A conditional child that mounts the same markup in so many frames in a row is taken to do so by mistake.
const MAX_REMOUNTS: u32 = 10;

/// The place of an anchor.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    anchor: NodeId,
    origin: Origin,
}

/// An element that mounts what `render` gives, anew whenever what that read changes.
pub(crate) fn conditional(origin: Origin, mut render: impl FnMut() -> Element + 'static) -> Element {
    let mut remounts = Remounts::default();
    Region::following(origin, move |region| {
        let (element, hooks) = Scope::collect(Scope::visible(), Collecting::Plain, &mut render);
        remounts.note(element.origin().filter(|_| is_tracking_watch()), origin);
        let roots = hooks.unwrap_or(Scope::visible()).run(|| region.mount(element));
        region.set_content(roots.to_vec());
        on_cleanup(move || {
            destroy_all(&roots);
            // The hooks are disposed only with those nodes, whose handlers may still have to hear the rest of an event.
            hooks.inspect(|hooks| hooks.stop());
            try_with_runtime(|runtime| runtime.owners.ended.extend(hooks));
        });
    })
}

/// How long a conditional child has been mounting the same markup in each frame, while it follows a node's getter.
#[derive(Default)]
struct Remounts {
    markup: Option<Origin>,
    last_frame: u32,
    frames_in_a_row: u32,
}

impl Remounts {
    fn note(&mut self, markup: Option<Origin>, origin: Origin) {
        let frame = with_runtime(|runtime| runtime.frame);
        let frames_since = frame.wrapping_sub(std::mem::replace(&mut self.last_frame, frame));
        let is_same = std::mem::replace(&mut self.markup, markup) == markup && markup.is_some();
        self.frames_in_a_row = if is_same && frames_since <= 1 { self.frames_in_a_row + frames_since } else { 0 };
        if self.frames_in_a_row == MAX_REMOUNTS {
            let message = format!(
                "a conditional child is mounted anew in every frame, as its closure calls a getter whose answer keeps \
                 changing; read a starting value inside `untrack`, or give the prop a closure of its own (at {origin})"
            );
            warn(origin, message);
        }
    }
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
            let (region, context) = (Self { anchor: anchor.key, origin }, current_context());
            with_runtime(|runtime| runtime.scope_of(anchor.key)).run(|| {
                on_cleanup(move || destroy_all(&region.content()));
                start_effect(Timing::Structure, origin, move || in_context(context, || fill(region)));
            });
        })
    }

    /// Mounts an element at the end of the region. A bad one is reported, and gives no roots.
    pub fn mount(self, element: Element) -> Roots {
        let place = with_runtime(|runtime| {
            let parent = runtime.tree.get(self.anchor)?.parent?;
            Some(Place { parent, before: Some(self.anchor), contexts: runtime.info[self.anchor].contexts.clone() })
        });
        let mounted = place.map_or(Ok(Roots::new()), |place| untrack(|| mount(element, place)));
        let roots = mounted.map_err(|error| self.fail(error)).unwrap_or_default();
        with_runtime(|runtime| {
            for &root in &roots {
                if runtime.tree.is_alive(root) {
                    runtime.info[root].region = Some(self.anchor);
                    runtime.tree[root].is_driven = true;
                }
            }
        });
        roots
    }

    pub fn fail(self, error: Error) {
        fail(self.anchor, error, self.origin);
    }

    /// Notes which roots the region holds, in order.
    pub fn set_content(self, content: Vec<NodeId>) {
        with_runtime(|runtime| runtime.state_mut::<Anchor>(self.anchor).map(|anchor| anchor.content = content));
    }

    /// Puts each row for which `must_move` holds before the one that follows it. `following` are the rows after these.
    pub fn arrange<'a>(
        self,
        rows: impl DoubleEndedIterator<Item = (&'a Roots, bool)>,
        mut following: impl Iterator<Item = &'a Roots>,
    ) {
        with_runtime(|runtime| {
            let anchor = runtime.tree.get(self.anchor).filter(|_| runtime.tree.is_alive(self.anchor));
            let Some(parent) = anchor.and_then(|anchor| anchor.parent) else { return };
            let mut next = following.find_map(|roots| first_node(runtime, roots, parent)).unwrap_or(self.anchor);
            for (roots, must_move) in rows.rev() {
                if must_move {
                    roots.iter().for_each(|&root| move_before(runtime, root, parent, next));
                    runtime.watches.touch_part(parent, NodePart::Children);
                    runtime.note_change();
                }
                next = first_node(runtime, roots, parent).unwrap_or(next);
            }
        });
    }

    fn content(self) -> Vec<NodeId> {
        try_with_runtime(|runtime| runtime.state::<Anchor>(self.anchor).map(|anchor| anchor.content.clone()))
            .flatten()
            .unwrap_or_default()
    }
}

/// The first child of `parent` among some roots and the content of those that are anchors.
fn first_node(runtime: &Runtime, roots: &[NodeId], parent: NodeId) -> Option<NodeId> {
    let root = roots.iter().copied().find(|&root| is_child(runtime, root, parent))?;
    runtime.state::<Anchor>(root).and_then(|anchor| first_node(runtime, &anchor.content, parent)).or(Some(root))
}

/// Moves a child of `parent` to just before another. An anchor takes its content along.
fn move_before(runtime: &mut Runtime, id: NodeId, parent: NodeId, before: NodeId) {
    if !is_child(runtime, id, parent) {
        return;
    }
    for inner in runtime.state::<Anchor>(id).map(|anchor| anchor.content.clone()).unwrap_or_default() {
        move_before(runtime, inner, parent, before);
    }
    runtime.tree.unlink(id);
    runtime.tree.link(id, parent, Some(before));
}

/// A root may have been destroyed, or given another parent.
fn is_child(runtime: &Runtime, id: NodeId, parent: NodeId) -> bool {
    runtime.tree.is_alive(id) && runtime.tree[id].parent == Some(parent)
}
