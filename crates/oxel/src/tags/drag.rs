//! `<draggable>` and `<droparea>`.

use std::any::Any;
use std::rc::Rc;

use glam::Vec2;

use super::needs;
use crate::error::Checked;
use crate::input::area::{Area, area_props, pointer_props};
use crate::markup::component::Given;
use crate::markup::define::{events, handle, handlers, props};
use crate::markup::rules::{Rule, not_negative};
use crate::markup::value::{conversions, one_of};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::descent::Descent;
use crate::tree::kind::Kind;
use crate::{Axis, Computed, Prop, Rect, Signal, Tag};

handle! {
    /// A `<draggable>`.
    Draggable: DraggableState, use_draggable
}

handle! {
    /// A `<droparea>`.
    DropArea: DropAreaState, use_drop_area
}

/// `<draggable>` follows the pointer, with its children, from a press on it to the release. It stays where it is let go.
#[track_caller]
pub fn draggable() -> Tag<Draggable, needs::shape> {
    Tag::new("draggable", DraggableState::default())
}

/// `<droparea>` takes draggables that have its `dropKey` and are let go with the pointer over it, inside the
/// picture. It takes nothing while it is hidden, and never the draggable that it is a part of.
#[track_caller]
pub fn droparea() -> Tag<DropArea, needs::shape, needs::dropKey> {
    Tag::new("droparea", DropAreaState::default())
}

#[derive(Default)]
struct DraggableState {
    area: Area,
    axis: Option<Axis>,
    bounds: Option<Rect>,
    snap: Vec2,
    drop_key: Option<String>,
    drop_data: Option<Rc<dyn Any>>,
}

#[derive(Default)]
struct DropAreaState {
    area: Area,
    drop_key: String,
}

pointer_props!(Draggable: DraggableState);
area_props!(DropArea: DropAreaState);

impl Rule for Axis {}
conversions!(Option<Axis> {
    [] &str, |word| one_of(word, &[("x", Some(Axis::Horizontal)), ("y", Some(Axis::Vertical)), ("both", None)])?;
});

props!(Draggable: DraggableState {
    /// The one direction that it moves in: `"x"` or `"y"`. Default `"both"`.
    axis: Option<Axis> => set_axis;
    /// Where in the world its origin may go. Default anywhere.
    bounds: Option<Rect> => set_bounds;
    /// The pitch of a grid in the world that its origin keeps to: one number, or one for each axis. Default 0, none.
    snap: Vec2 where not_negative => set_snap;
    /// Which drop areas take it. Default none.
    drop_key: Option<String> => set_drop_key;
});

props!(DropArea: DropAreaState {
    /// Which draggables it takes.
    drop_key: String, needs (A, Given) => set_drop_key;
});

/// Where a drag is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DragEvent {
    /// What is dragged.
    pub draggable: Draggable,
    /// Its position in its parent.
    pub position: Vec2,
    /// Its position in the world.
    pub global_position: Vec2,
    /// The pointer, in the pixels of the node that hears of this.
    pub pointer_position: Vec2,
    /// The pointer, in the world.
    pub global_pointer_position: Vec2,
    /// How far it has just moved, in the world.
    pub delta: Vec2,
    /// The area that it is over.
    pub drop_area: Option<DropArea>,
}

impl DragEvent {
    /// The draggable's `dropData`, if that is a `T` or holds one.
    #[track_caller]
    pub fn data<T: Clone + 'static>(&self) -> Option<T> {
        self.draggable.drop_data()
    }
}

pub(crate) mod events {
    use super::DragEvent;

    super::events! {
        /// A draggable has been pressed.
        DragStarted(DragEvent);
        /// During a drag the pointer has moved, or the camera or the draggable's parent has moved under it.
        Dragged(DragEvent);
        /// A draggable has been let go, or disabled during a drag.
        DragEnded(DragEvent);
        /// A drop area: a draggable with its key has come over it.
        DragEntered(DragEvent);
        /// A drop area: that draggable has gone again, also after a drop.
        DragLeft(DragEvent);
        /// A drop area: that draggable has been let go over it.
        Dropped(DragEvent);
    }
}
use self::events::*;

handlers!(Draggable {
    DragStarted => on_drag_start;
    Dragged => on_drag;
    DragEnded => on_drag_end;
});

handlers!(DropArea {
    DragEntered => on_drag_over;
    DragLeft => on_drag_leave;
    Dropped => on_drop;
});

impl<A, B> Tag<Draggable, A, B> {
    /// Any value, for the area that it is dropped on to read with [`DragEvent::data`]. To keep it up to date, give a
    /// signal, a computed or a [`Prop`].
    pub fn drop_data(self, data: impl Any) -> Self {
        self.attach(move |node| Draggable(node).set_drop_data(data))
    }
}

impl Draggable {
    /// Its `dropData`, if that is a `T`, or a signal, a computed or a [`Prop`] of one.
    #[track_caller]
    pub fn drop_data<T: Clone + 'static>(self) -> Option<T> {
        let data = self.visit(|runtime, _| runtime.tree.state::<DraggableState>(self.key)?.drop_data.clone())??;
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
        self.read(|runtime, id| runtime.stage.pointer.drag.is_some_and(|drag| drag.node.key == id))
    }
}

impl DropArea {
    /// Whether a draggable with its key is over it.
    #[track_caller]
    pub fn is_drag_hovered(self) -> bool {
        self.read(|runtime, id| {
            runtime.stage.pointer.drag.and_then(|drag| drag.over).is_some_and(|area| area.key == id)
        })
    }
}

impl Kind for DraggableState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.stage.pointer.targets.push(id);
        Ok(())
    }

    fn pointer_area(&mut self) -> Option<&mut Area> {
        Some(&mut self.area)
    }
}

impl Kind for DropAreaState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.stage.pointer.drop_areas.push(id);
        Ok(())
    }

    fn pointer_area(&mut self) -> Option<&mut Area> {
        Some(&mut self.area)
    }
}

impl DraggableState {
    /// By its grid, then its axis, then its bounds.
    fn confine(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        let snapped = Vec2::select(self.snap.cmpgt(Vec2::ZERO), (wanted / self.snap).round() * self.snap, wanted);
        let free = match self.axis {
            Some(Axis::Horizontal) => snapped.with_y(from.y),
            Some(Axis::Vertical) => snapped.with_x(from.x),
            None => snapped,
        };
        self.bounds.map_or(free, |bounds| free.clamp(bounds.min, bounds.max))
    }
}

impl Runtime {
    /// Where a draggable may go of the way to `wanted`.
    pub fn confine_drag(&mut self, id: NodeId, from: Vec2, wanted: Vec2) -> Vec2 {
        self.state_of::<DraggableState>(id).confine(from, wanted)
    }

    pub fn drop_area_at(&mut self, dragged: NodeId, on_screen: Vec2) -> Option<DropArea> {
        let mut carried = Descent::new(false);
        let takes_it = |Self { tree, .. }: &Self, id: NodeId| {
            let key = tree.state::<DraggableState>(dragged).and_then(|state| state.drop_key.as_ref());
            tree.state::<DropAreaState>(id).is_some_and(|area| Some(&area.drop_key) == key)
                && !carried.value(tree.lineage(id), |above, up| above || up == dragged)
        };
        let areas = std::mem::take(&mut self.stage.pointer.drop_areas);
        let topmost = self.topmost_at(&areas, on_screen, takes_it);
        self.stage.pointer.drop_areas = areas;
        topmost.map(|id| self.handle(id))
    }
}
