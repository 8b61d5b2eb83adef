//! The handles of this folder's tags.

use crate::hooks::handle::handle;

handle! {
    /// A `<clickable>`.
    Clickable, use_clickable
}

handle! {
    /// A `<draggable>`.
    Draggable, use_draggable
}

handle! {
    /// A `<droparea>`.
    DropArea, use_drop_area
}

handle! {
    /// A `<touch-stick>`.
    TouchStick, use_touch_stick
}

handle! {
    /// A `<touch-button>`.
    TouchButton, use_touch_button
}
