//! The state of a game that belongs to no system.

use crate::world::resources::resource;

#[derive(Default)]
pub(crate) struct GameState {
    /// The title that it started with, by which a replay knows it.
    pub title: String,
    pub pauses_on_blur: bool,
    /// Losing the focus paused it, so regaining that resumes it.
    pub is_paused_by_blur: bool,
    /// The window is to close, unless a handler objects.
    pub is_closing: bool,
    pub has_quit: bool,
}

resource!(GameState);
