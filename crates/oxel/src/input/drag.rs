//! A drag from its press to its release, with its events.

use glam::{Affine2, Vec2};

use crate::hooks::events::{EventKind, emit};
use crate::runtime::with_runtime;
use crate::tags::drag::events::*;
use crate::{DragEvent, Draggable, DropArea};

/// A press that has moved no further than this, in pixels on screen, is still a click.
const CLICK_SLOP: f32 = 4.0;

/// A drag that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub node: Draggable,
    /// From the pointer to the node's origin, in its parent's pixels, so that it turns and scales with that.
    grip: Vec2,
    /// The parent's global transform, when the node was last brought to the pointer.
    space: Affine2,
    /// Where the press was, on screen.
    pressed_at: Vec2,
    pub over: Option<DropArea>,
    /// As last reported, so that an area can still hear of it once the draggable is gone.
    last: DragEvent,
}

impl Drag {
    /// Begins a drag, with the pointer at a place on screen.
    pub fn start(node: Draggable, on_screen: Vec2) {
        let pointer = with_runtime(|runtime| runtime.to_world(node.key, on_screen));
        let last = describe(node, pointer, Vec2::ZERO, None);
        let space = space_of(node);
        let grip = Some(space.matrix2.inverse() * (last.global_position - pointer)).filter(|grip| grip.is_finite());
        let drag = Self { node, grip: grip.unwrap_or_default(), space, pressed_at: on_screen, over: None, last };
        with_runtime(|runtime| runtime.stage.pointer.drag = Some(drag));
        emit::<DragStarted>(node.key, last);
    }

    /// Brings the node to the pointer, and finds the area under that.
    pub fn follow(mut self, on_screen: Vec2) {
        let node = self.node;
        let (pointer, from) = (with_runtime(|runtime| runtime.to_world(node.key, on_screen)), node.global_position());
        let space = space_of(node);
        let has_moved = pointer != self.last.global_pointer_position || space != self.space;
        self.space = space;
        if has_moved {
            let wanted = pointer + space.transform_vector2(self.grip);
            node.set_global_position(with_runtime(|runtime| runtime.confine_drag(node.key, from, wanted)));
        }
        let left = self.over;
        self.over = with_runtime(|runtime| runtime.drop_area_at(node.key, on_screen));
        self.last = describe(node, pointer, node.global_position() - from, self.over);
        with_runtime(|runtime| {
            runtime.stage.pointer.drag = Some(self);
            runtime.stage.pointer.has_dragged |= on_screen.distance(self.pressed_at) > CLICK_SLOP;
        });
        if has_moved {
            emit::<Dragged>(node.key, self.last);
        }
        if self.over != left {
            self.tell::<DragLeft>(left);
            self.tell::<DragEntered>(self.over);
        }
    }

    /// Goes on with the pointer outside the window, where it is over no area.
    pub fn leave_window(mut self) {
        let left = self.over.take();
        self.last.drop_area = None;
        self.last.delta = Vec2::ZERO;
        with_runtime(|runtime| runtime.stage.pointer.drag = Some(self));
        self.tell::<DragLeft>(left);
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

fn space_of(node: Draggable) -> Affine2 {
    with_runtime(|runtime| {
        runtime.settle();
        runtime.tree.space(node.key).0
    })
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
