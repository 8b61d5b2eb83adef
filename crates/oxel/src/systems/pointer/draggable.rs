//! `<draggable>` and `<droparea>`.

use std::any::Any;
use std::rc::Rc;

use glam::Vec2;
use oxel_geometry::Axis;
use oxel_macros::Props;
use oxel_reactive::{Computed, Signal};

use super::events::{DragEnded, DragEntered, DragEvent, DragLeft, DragStarted, Dragged, Dropped};
use super::handles::{Draggable, DropArea};
use super::hit_area::{HitArea, NeedsShape, PointerHandlers};
use super::state::Pointer;
use crate::base::error::Checked;
use crate::base::rect::Rect;
use crate::base::validate::{Validate, not_negative};
use crate::base::value::{conversions, one_of};
use crate::markup::prop::Prop;
use crate::markup::tag::Tag;
use crate::systems::drawing::geometry::footprint_of;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{Footprint, Kind, Runtime};
use crate::world::watches::Dependency;

/// `<draggable>` follows the pointer, with its children, from a press on it to the release. It stays where it is let go.
#[track_caller]
pub fn draggable() -> Tag<Draggable, NeedsShape> {
    Tag::new("draggable", DraggableState::default())
}

/// `<droparea>` takes draggables that have its `dropKey` and are let go with the pointer over it, inside the
/// picture. It takes nothing while it is hidden, and never the draggable that it is a part of.
#[track_caller]
pub fn droparea() -> Tag<DropArea, NeedsShape, NeedsDropKey> {
    Tag::new("droparea", DropAreaState::default())
}

#[derive(Props)]
#[props(handle = Draggable)]
#[event(DragStarted, on_drag_start)]
#[event(Dragged, on_drag)]
#[event(DragEnded, on_drag_end)]
pub(crate) struct DraggableState {
    #[prop(flatten)]
    pub area: HitArea,
    #[prop(flatten)]
    handlers: PointerHandlers,
    /// The one direction that it moves in: `"x"` or `"y"`. Default `"both"`.
    #[prop]
    axis: Option<Axis>,
    /// Where in the world its origin may go. Default anywhere.
    #[prop]
    bounds: Option<Rect>,
    /// The pitch of a grid in the world that its origin keeps to: one number, or one for each axis. 0 is none.
    #[prop(check = not_negative)]
    snap: Vec2,
    /// Which drop areas take it.
    #[prop]
    pub drop_key: Option<String>,
    /// Any value, for the area that it is dropped on to read with [`DragEvent::data`]. To keep it up to date, give a
    /// signal, a computed or a [`Prop`].
    #[prop(own_builder, no_getter, own_setter)]
    drop_data: Option<Rc<dyn Any>>,
}

#[derive(Props)]
#[props(handle = DropArea)]
#[event(DragEntered, on_drag_over)]
#[event(DragLeft, on_drag_leave)]
#[event(Dropped, on_drop)]
pub(crate) struct DropAreaState {
    #[prop(flatten)]
    pub area: HitArea,
    /// Which draggables it takes.
    #[prop(required_second)]
    pub drop_key: String,
}

impl Validate for Axis {}
conversions!(Option<Axis> {
    [] &str, |word| one_of(word, &[("x", Some(Axis::Horizontal)), ("y", Some(Axis::Vertical)), ("both", None)])?;
});

impl<A, B> Tag<Draggable, A, B> {
    /// Any value, for the area that it is dropped on to read with [`DragEvent::data`]. To keep it up to date, give a
    /// signal, a computed or a [`Prop`].
    #[allow(non_snake_case, reason = "it is named after its prop")]
    pub fn dropData(self, data: impl Any) -> Self {
        self.attach(move |node| Draggable(node).set_drop_data(data))
    }
}

impl DragEvent {
    /// The draggable's `dropData`, if that is a `T` or holds one.
    #[track_caller]
    pub fn data<T: Clone + 'static>(&self) -> Option<T> {
        self.draggable.drop_data()
    }
}

impl Draggable {
    /// Its `dropData`, if that is a `T`, or a signal, a computed or a [`Prop`] of one.
    #[track_caller]
    pub fn drop_data<T: Clone + 'static>(self) -> Option<T> {
        let data = self.visit(|runtime, _| runtime.state::<DraggableState>(self.key)?.drop_data.clone())??;
        (data.downcast_ref().cloned())
            .or_else(|| data.downcast_ref::<Signal<T>>()?.try_get())
            .or_else(|| data.downcast_ref::<Computed<T>>()?.try_get())
            .or_else(|| data.downcast_ref::<Prop<T>>().map(|prop| prop.get()))
    }

    /// Changes its `dropData`.
    #[track_caller]
    pub fn set_drop_data(self, data: impl Any) {
        self.write("set_drop_data", |runtime, id| {
            Ok(runtime.state_of::<DraggableState>(id).drop_data.replace(Rc::new(data)))
        });
    }

    /// Whether it is being dragged.
    #[track_caller]
    pub fn is_dragging(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            runtime.resources.get::<Pointer>().drag.is_some_and(|drag| drag.node.key == id)
        })
    }
}

impl DropArea {
    /// Whether a draggable with its key is over it.
    #[track_caller]
    pub fn is_drag_hovered(self) -> bool {
        self.read(Dependency::Own, |runtime, id| {
            runtime.resources.get::<Pointer>().drag.and_then(|drag| drag.over).is_some_and(|area| area.key == id)
        })
    }
}

impl Kind for DraggableState {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        self.area.sync(runtime)
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.area.leave(runtime);
    }

    fn bounds(&mut self) -> Bounds {
        self.area.bounds()
    }

    fn footprint(&self) -> Footprint {
        footprint_of(&self.area.shape)
    }
}

impl Kind for DropAreaState {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        self.area.sync(runtime)
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.area.leave(runtime);
    }

    fn bounds(&mut self) -> Bounds {
        self.area.bounds()
    }

    fn footprint(&self) -> Footprint {
        footprint_of(&self.area.shape)
    }
}

impl DraggableState {
    /// By its grid, then its axis, then its bounds.
    pub fn confine(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        let snapped = Vec2::select(self.snap.cmpgt(Vec2::ZERO), (wanted / self.snap).round() * self.snap, wanted);
        let free = match self.axis {
            Some(Axis::Horizontal) => snapped.with_y(from.y),
            Some(Axis::Vertical) => snapped.with_x(from.x),
            None => snapped,
        };
        self.bounds.map_or(free, |bounds| free.clamp(bounds.min, bounds.max))
    }
}
