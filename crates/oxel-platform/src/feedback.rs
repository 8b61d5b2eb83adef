//! What a game asks of the player's devices.

use glam::Vec2;

/// A gamepad is to shake, in place of any shaking that it does already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// Its number, or `None` for all.
    pub pad: Option<u32>,
    /// From 0 to 1.
    pub strength: f32,
    /// For how long.
    pub seconds: f32,
}

/// The game takes typed text.
#[derive(Clone, Debug, PartialEq)]
pub struct TextEntry {
    /// The foot of the caret on screen, in the game's pixels. An input method opens its list there.
    pub caret: Vec2,
    /// What a browser's own command would copy.
    pub selection: String,
}
