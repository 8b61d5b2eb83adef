//! The state of a game that belongs to no system.

use oxel_render::Color;

use crate::world::resources::resource;

#[derive(Default)]
pub(crate) struct GameState {
    pub title: String,
    pub background: Color,
    pub pauses_on_blur: bool,
    /// Losing the focus paused it, so regaining that resumes it.
    pub is_paused_by_blur: bool,
    pub has_quit: bool,
}

resource!(GameState);
