//! What the demos share: the screen, text, and the banners and keys around a round of play.

mod banner;
mod cabinet;
mod controls;
mod effects;
mod health;
mod label;
mod options;
mod round;
mod wave;

use oxel::prelude::*;

pub use self::cabinet::Cabinet;
pub use self::controls::{Controls, ControlsBar, Hint};
pub use self::effects::{Burst, Popup};
pub use self::health::{Health, Hearts, use_health};
pub use self::label::{LARGE, Label, MEDIUM, SMALL, THEME, WIDGETS};
pub(crate) use self::options::TICK;
pub use self::options::{Options, OptionsButton, use_high_score, use_options};
pub use self::round::{Phase, Round, use_round};
pub use self::wave::wave;

/// The name of the menu's scene.
pub const MENU: &str = "menu";

/// The size of the picture. Pixel art is shown at twice its size, by a `scale` or a camera's `zoom`.
pub const SCREEN: Vec2 = vec2(640.0, 360.0);

/// The part of the screen above the [`ControlsBar`].
pub const FIELD: Vec2 = vec2(SCREEN.x, 342.0);
