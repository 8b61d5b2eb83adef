//! Runs the game's own drawing code, before each picture.

use std::mem::take;

use oxel_macros::Props;
use oxel_reactive::flush;

use super::canvas::{Canvases, repaint};
use crate::tree::ancestors::AncestorCache;
use crate::tree::node::NodeId;
use crate::world::catch_up::catch_up_with;
use crate::world::events::{EventKind, emit, listen};
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::subscriber::{Handler, Subscriber};

/// Any visible node, just before each picture is drawn. A window may draw more or less often than
/// it steps and [`Headless`](crate::Headless) only when asked, so keep game logic out of it. Gives
/// the seconds of one step.
#[derive(Clone, Copy, Debug)]
pub struct Drawn;

impl EventKind for Drawn {
    type Payload = f32;

    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<f32>) {
        with_runtime(|runtime| {
            if !runtime.listens::<Self>(node.key) {
                runtime.resources.get_mut::<DrawnListeners>().0.push(node.key);
            }
        });
        listen::<Self>(node, subscriber, handler);
    }
}

#[derive(Props)]
#[props(every_tag)]
#[event(Drawn, on_draw)]
pub(crate) struct DrawnHandler;

/// The nodes that listen for [`Drawn`]. The dead are dropped at the next picture.
#[derive(Default)]
struct DrawnListeners(Vec<NodeId>);

resource!(DrawnListeners);

/// Runs each `onDraw` and `<canvas>` that is on show, and says whether the game has any.
pub(crate) fn run_draw_callbacks() -> bool {
    while_drawing(|| {
        let step = with_runtime(|runtime| runtime.time.step);
        let has_listeners =
            for_shown(|runtime| &mut runtime.resources.get_mut::<DrawnListeners>().0, |id| emit::<Drawn>(id, step));
        has_listeners | for_shown(|runtime| &mut runtime.resources.get_mut::<Canvases>().0, repaint)
    })
}

/// Runs code whose effects are only seen. How often that happens varies, so it must not reach the game's state.
pub(crate) fn while_drawing<R>(draw: impl FnOnce() -> R) -> R {
    /// Ends the drawing, even if a callback panics.
    struct Drawing;
    impl Drop for Drawing {
        fn drop(&mut self) {
            with_runtime(|runtime| runtime.is_drawing = false);
        }
    }
    let _drawing = Drawing;
    with_runtime(|runtime| runtime.is_drawing = true);
    let result = draw();
    // What follows from their writes is part of the drawing too.
    flush();
    result
}

/// Visits the nodes of a list that are on show, and says whether it has any nodes.
pub(crate) fn for_shown(list: fn(&mut Runtime) -> &mut Vec<NodeId>, mut visit: impl FnMut(NodeId)) -> bool {
    let mut nodes = with_runtime(|runtime| take(list(runtime)));
    let mut hidden = AncestorCache::new(false);
    nodes.retain(|&id| {
        catch_up_with(id);
        let (exists, is_shown) = with_runtime(|Runtime { tree, .. }| {
            let is_on = tree.is_alive(id) && tree[id].pace.is_active;
            (tree.get(id).is_some(), is_on && !tree.is_hidden_through(&mut hidden, id))
        });
        if is_shown {
            visit(id);
        }
        exists
    });
    with_runtime(|runtime| {
        nodes.append(list(runtime));
        *list(runtime) = nodes;
        !list(runtime).is_empty()
    })
}
