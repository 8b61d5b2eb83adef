//! What the pointer is doing.

use glam::{Affine2, Vec2};
use oxel_platform::MouseButton;
use smallvec::SmallVec;

use super::events::DragEvent;
use super::handles::{Draggable, DropArea};
use crate::systems::camera::screen::Screen;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_runtime};

/// What the pointer is over, in the order of drawing. There are several only below a clickable with `passThrough`.
pub(crate) type Targets = SmallVec<[NodeId; 2]>;

#[derive(Default)]
pub(crate) struct Pointer {
    /// How many clickables, draggables, drop areas and surfaces of menus there are. Without any, nothing is looked for.
    pub area_count: usize,
    /// Likewise the on-screen sticks and buttons.
    pub control_count: usize,
    /// On screen, as of the event that is being dealt with.
    pub position: Option<Vec2>,
    pub hovered: Targets,
    /// The button that went down first, and on what.
    pub press: Option<(MouseButton, Targets)>,
    /// That press has dragged something, so it is no click.
    pub has_dragged: bool,
    pub drag: Option<Drag>,
}

resource!(Pointer);

/// A drag that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub node: Draggable,
    /// From the pointer to the node's origin, in its parent's pixels, so that it turns and scales with that.
    pub grab_offset: Vec2,
    /// The parent's global transform, when the node was last brought to the pointer.
    pub space: Affine2,
    /// Where the press was, on screen.
    pub pressed_at: Vec2,
    pub over: Option<DropArea>,
    /// As last reported, so that an area can still hear of it once the draggable is gone.
    pub last: DragEvent,
}

impl Pointer {
    /// The nodes whose getters tell of the pointer.
    fn involved(&self) -> [Targets; 4] {
        let (dragged, over) = (self.drag.map(|drag| drag.node.key), self.drag.and_then(|drag| drag.over));
        let pressed = self.press.as_ref().map(|(_, targets)| targets.clone()).unwrap_or_default();
        [self.hovered.clone(), pressed, dragged.into_iter().collect(), over.iter().map(|area| area.key).collect()]
    }
}

/// Changes the state of the pointer, and marks those who watch the nodes that this concerns.
pub(super) fn change_pointer<R>(change: impl FnOnce(&mut Pointer) -> R) -> R {
    with_runtime(|runtime| {
        let pointer: &mut Pointer = runtime.resources.get_mut();
        let (before, position) = (pointer.involved(), pointer.position);
        let result = change(pointer);
        let after = pointer.involved();
        if pointer.position != position {
            runtime.note_change();
        }
        if after != before {
            before.into_iter().chain(after).flatten().for_each(|id| runtime.watches.touch(id));
        }
        result
    })
}

/// The pointer in a living node's own pixels.
pub(super) fn pointer_in(runtime: &Runtime, id: NodeId) -> Option<Vec2> {
    let on_screen = runtime.resources.get::<Pointer>().position.filter(|_| runtime.tree.is_alive(id))?;
    Screen::at(runtime.now()).own_pixels_at(runtime, id, on_screen)
}
