//! What `<Game>` sets.

use glam::UVec2;

use crate::base::error::Checked;
use crate::base::validate::require;
use crate::systems::debug::view::DebugView;
use crate::systems::saves::place::SavePlace;
use crate::systems::text::style::TextStyle;

/// The widest and tallest picture, which is what every GPU can hold.
const MAX_SIDE: f32 = 8192.0;

pub(crate) struct Settings {
    pub size: UVec2,
    /// The seconds of one frame.
    pub step: f32,
    /// `None` until the game chooses one.
    pub seed: Option<u64>,
    pub theme: TextStyle,
    pub pause_on_blur: bool,
    /// Alt+Enter switches fullscreen.
    pub alt_enter: bool,
    pub crash_reports: bool,
    pub debug: DebugView,
    pub saves: SavePlace,
}

impl Settings {
    pub fn new(width: f32, height: f32) -> Checked<Self> {
        let side = |pixels: f32| {
            require(
                (1.0..=MAX_SIDE).contains(&pixels) && pixels.fract() == 0.0,
                &pixels,
                "a whole number from 1 to 8192",
            )
        };
        side(width).map_err(|problem| problem.of("width"))?;
        side(height).map_err(|problem| problem.of("height"))?;
        Ok(Self {
            size: UVec2::new(width as u32, height as u32),
            step: 1.0 / 60.0,
            seed: None,
            theme: TextStyle::default(),
            pause_on_blur: false,
            alt_enter: true,
            crash_reports: true,
            debug: DebugView::default(),
            saves: SavePlace { version: 1, ..SavePlace::default() },
        })
    }
}
