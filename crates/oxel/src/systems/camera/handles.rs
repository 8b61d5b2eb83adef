//! The handles of the tags that look at the world.

use crate::hooks::handle::handle;

handle! {
    /// A `<camera>`.
    Camera, use_camera
}

handle! {
    /// A `<viewport>`.
    Viewport, use_viewport
}
