//! The events of the pointer.

use glam::Vec2;

use super::handles::{Draggable, DropArea};
use crate::world::events::events;

events! {
    /// A button went down and up again on the same clickable, or on a draggable that was not dragged further than
    /// 4 pixels on screen; or a `<button>` was pressed. Gives the pointer in the node's pixels, or for a key its middle.
    Clicked(Vec2);
    /// The pointer has come over a clickable or a draggable. Gives `()`.
    PointerEntered(());
    /// The pointer is no longer over a clickable or a draggable. Gives `()`.
    PointerExited(());
    /// Every frame while the pointer is over a clickable or a draggable. Gives the pointer in the node's pixels.
    PointerOver(Vec2);
    /// The pointer has moved over a clickable or a draggable. Gives it in the node's pixels.
    PointerMoved(Vec2);
    /// A button went down over a clickable or a draggable. Gives the pointer in the node's pixels.
    PointerPressed(Vec2);
    /// A button went up over a clickable or a draggable. Gives the pointer in the node's pixels.
    PointerReleased(Vec2);
}

pub use self::{PointerEntered as MouseEntered, PointerExited as MouseExited, PointerOver as MouseOver};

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

events! {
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
