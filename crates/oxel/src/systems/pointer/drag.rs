//! A drag from its press to its release, with its events.

use glam::{Affine2, Vec2};

use super::draggable::DraggableState;
use super::events::{DragEnded, DragEntered, DragEvent, DragLeft, DragStarted, Dragged, Dropped};
use super::handles::{Draggable, DropArea};
use super::hit_test::drop_area_at;
use super::state::{Drag, change_pointer, pointer_in};
use crate::systems::camera::screen::Screen;
use crate::world::events::{EventKind, emit};
use crate::world::runtime::with_runtime;

/// A press that has moved no further than this, in pixels on screen, is still a click.
const CLICK_SLOP: f32 = 4.0;

impl Drag {
    /// Begins a drag, with the pointer at a place on screen.
    pub fn start(node: Draggable, on_screen: Vec2) {
        let pointer = to_world(node, on_screen);
        let last = describe(node, pointer, Vec2::ZERO, None);
        let space = space_of(node);
        let grab_offset = Some(space.matrix2.inverse() * (last.global_position - pointer))
            .filter(|grab_offset| grab_offset.is_finite());
        let drag =
            Self { node, grab_offset: grab_offset.unwrap_or_default(), space, pressed_at: on_screen, over: None, last };
        change_pointer(|pointer| pointer.drag = Some(drag));
        emit::<DragStarted>(node.key, last);
    }

    /// Brings the node to the pointer, and finds the area under that.
    pub fn follow(mut self, on_screen: Vec2) {
        let node = self.node;
        let (pointer, from) = (to_world(node, on_screen), node.global_position());
        let space = space_of(node);
        let has_moved = pointer != self.last.global_pointer_position || space != self.space;
        self.space = space;
        if has_moved {
            let wanted = pointer + space.transform_vector2(self.grab_offset);
            node.set_global_position(with_runtime(|runtime| {
                runtime.state_of::<DraggableState>(node.key).confine(from, wanted)
            }));
        }
        let left = self.over;
        self.over = with_runtime(|runtime| drop_area_at(runtime, node.key, on_screen));
        self.last = describe(node, pointer, node.global_position() - from, self.over);
        change_pointer(|pointer| {
            pointer.drag = Some(self);
            pointer.has_dragged |= on_screen.distance(self.pressed_at) > CLICK_SLOP;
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
        change_pointer(|pointer| pointer.drag = Some(self));
        self.tell::<DragLeft>(left);
    }

    /// Ends the drag, with or without a drop.
    pub fn end(mut self, drops: bool) {
        change_pointer(|pointer| pointer.drag = None);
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
                    pointer_position: with_runtime(|runtime| pointer_in(runtime, area.key)).unwrap_or_default(),
                    drop_area: Some(area),
                    ..self.last
                },
            );
        }
    }
}

/// A place on screen in the world that a node is in.
fn to_world(node: Draggable, on_screen: Vec2) -> Vec2 {
    let to_screen = with_runtime(|runtime| Screen::at(runtime.now()).camera_transform_of(runtime, node.key));
    to_screen.inverse().transform_point2(on_screen)
}

fn space_of(node: Draggable) -> Affine2 {
    with_runtime(|runtime| {
        runtime.flush_transforms();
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
