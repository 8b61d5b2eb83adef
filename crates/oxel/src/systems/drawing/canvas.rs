//! `<canvas>`.

use glam::Affine2;
use oxel_macros::Props;
use oxel_render::DrawList;

use super::pen::Pen;
use crate::base::error::Checked;
use crate::hooks::handle::handle;
use crate::markup::props::Derived;
use crate::markup::required::Given;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{DrawContext, Kind, Mount, Runtime, with_runtime};
use crate::world::subscriber::Subscriber;

handle! {
    /// A `<canvas>`.
    Canvas, use_canvas
}

/// `<canvas>` draws whatever its `draw` callback does with a [`Pen`], anew for each picture.
///
/// ```
/// # use oxel::prelude::*;
/// # Headless::new(320, 180).mount(
/// scene! { <canvas position={[40, 40]} draw={|pen| pen.color("#ff8800").line([0, 0], [30, 10])} /> }
/// # );
/// ```
#[track_caller]
pub fn canvas() -> Tag<Canvas, NeedsDraw> {
    Tag::new("canvas", CanvasState::default())
}

type Draw = Box<dyn FnMut(&mut Pen)>;

#[derive(Props)]
#[props(handle = Canvas)]
pub(crate) struct CanvasState {
    /// Draws the picture with a [`Pen`]. It runs once for each picture, not each frame.
    #[prop(required, fixed, own_builder)]
    draw: Derived<fn(&mut Pen)>,
    /// Absent while it runs.
    callback: Option<(Subscriber, Draw)>,
    pen: Pen,
}

/// Every canvas. The dead are dropped at the next picture.
#[derive(Default)]
pub(crate) struct Canvases(pub Vec<NodeId>);

resource!(Canvases);

impl<A, B> Tag<Canvas, A, B> {
    /// Draws the picture. It runs once for each picture, not each frame, so keep game logic out of it.
    ///
    /// [`Random`](crate::Random) has numbers of its own in here, so sparks do not upset a replay.
    pub fn draw(self, draw: impl FnMut(&mut Pen) + 'static) -> Tag<Canvas, Given, B> {
        let attach = move |node: Node| {
            let draw: (_, Draw) = (Subscriber::inline(node.key), Box::new(draw));
            with_runtime(|runtime| runtime.state_of::<CanvasState>(node.key).callback = Some(draw));
        };
        self.attach(attach).needing()
    }
}

impl Kind for CanvasState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.resources.get_mut::<Canvases>().0.push(id);
        Ok(())
    }

    fn draw(&mut self, list: &mut DrawList, transform: Affine2, _: &DrawContext) {
        self.pen.draw(list, transform);
    }

    fn bounds(&mut self) -> Bounds {
        Bounds::Anywhere
    }
}

/// Has a canvas's callback draw its picture anew.
pub(crate) fn repaint(id: NodeId) {
    let taken = with_runtime(|runtime| runtime.state_mut::<CanvasState>(id).map(std::mem::take));
    let Some(mut state) = taken else { return };
    state.pen.clear();
    if let Some((subscriber, draw)) = &mut state.callback {
        subscriber.call(|| draw(&mut state.pen));
    }
    with_runtime(|runtime| *runtime.state_of(id) = state);
}
