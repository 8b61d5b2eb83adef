//! What a node takes from its ancestors, besides its transform.

use std::hash::Hash;

use crate::base::validate::Validate;

/// When a node and those below it get updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameMode {
    /// When its parent does. At the top of the tree that is [`Playing`](Self::Playing).
    #[default]
    Inherit,
    /// While the game is not paused.
    Playing,
    /// Only while it is paused, as a pause menu does.
    Paused,
    /// Paused or not.
    Always,
    /// Never. It is still drawn.
    Never,
}

/// Whether and how fast time passes for a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pace {
    pub is_active: bool,
    pub mode: GameMode,
    pub time_scale: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_active: true, mode: GameMode::Inherit, time_scale: 1.0 }
    }
}

impl Pace {
    /// Whether the node gets this frame's update.
    #[inline]
    pub fn runs(self, is_paused: bool) -> bool {
        // The usual case comes first, as it is asked for every update.
        self.is_active
            && match self.mode {
                GameMode::Inherit | GameMode::Playing => !is_paused,
                other => other == GameMode::Always || other == GameMode::Paused && is_paused,
            }
    }

    /// The pace of a node that asks for this one, below a parent with another.
    pub fn below(self, parent: Self) -> Self {
        Self {
            is_active: self.is_active && parent.is_active,
            mode: if self.mode == GameMode::Inherit { parent.mode } else { self.mode },
            // The cap keeps a deep product finite.
            time_scale: (self.time_scale * parent.time_scale).min(1e9),
        }
    }
}

impl Validate for GameMode {}
