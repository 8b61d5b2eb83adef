//! A drag from its press to its release, with its events.

use glam::Vec2;

use crate::hooks::events::{EventKind, emit};
use crate::runtime::with_runtime;
use crate::tags::drag::events::*;
use crate::{DragEvent, Draggable, DropArea};

/// A drag that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub node: Draggable,
    /// From the pointer to the node's origin, in the world.
    grip: Vec2,
    pub over: Option<DropArea>,
    /// As last reported, so that an area can still hear of it once the draggable is gone.
    last: DragEvent,
}

impl Drag {
    /// Begins a drag, with the pointer at a place on screen.
    pub fn start(node: Draggable, on_screen: Vec2) {
        let pointer = with_runtime(|runtime| runtime.to_world(node.key, on_screen));
        let last = describe(node, pointer, Vec2::ZERO, None);
        with_runtime(|runtime| {
            runtime.stage.pointer.drag = Some(Self { node, grip: last.global_position - pointer, over: None, last })
        });
        emit::<DragStarted>(node.key, last);
    }

    /// Brings the node to the pointer, and finds the area under that.
    pub fn follow(mut self, on_screen: Vec2) {
        let node = self.node;
        let (pointer, from) = (with_runtime(|runtime| runtime.to_world(node.key, on_screen)), node.global_position());
        let has_moved = pointer != self.last.global_pointer_position;
        if has_moved {
            node.set_global_position(with_runtime(|runtime| runtime.confine_drag(node.key, from, pointer + self.grip)));
        }
        let left = self.over;
        self.over = with_runtime(|runtime| runtime.drop_area_at(node.key, on_screen));
        self.last = describe(node, pointer, node.global_position() - from, self.over);
        with_runtime(|runtime| runtime.stage.pointer.drag = Some(self));
        if has_moved {
            emit::<Dragged>(node.key, self.last);
        }
        if self.over != left {
            self.tell::<DragLeft>(left);
            self.tell::<DragEntered>(self.over);
        }
    }

    /// Ends the drag, with or without a drop.
    pub fn end(mut self, drops: bool) {
        with_runtime(|runtime| runtime.stage.pointer.drag = None);
        self.last.delta = Vec2::ZERO;
        self.tell::<Dropped>(self.over.filter(|_| drops));
        self.tell::<DragLeft>(self.over);
        if self.node.is_alive() {
            emit::<DragEnded>(self.node.key, self.last);
        }
    }

    fn tell<E: EventKind<Payload = DragEvent>>(self, area: Option<DropArea>) {
        if let Some(area) = area.filter(|area| area.is_alive()) {
            emit::<E>(
                area.key,
                DragEvent {
                    pointer_position: with_runtime(|runtime| runtime.pointer_in(area.key)).unwrap_or_default(),
                    drop_area: Some(area),
                    ..self.last
                },
            );
        }
    }
}

fn describe(draggable: Draggable, pointer: Vec2, delta: Vec2, drop_area: Option<DropArea>) -> DragEvent {
    DragEvent {
        draggable,
        position: draggable.position(),
        global_position: draggable.global_position(),
        pointer_position: draggable.to_local(pointer),
        global_pointer_position: pointer,
        delta,
        drop_area,
    }
}
