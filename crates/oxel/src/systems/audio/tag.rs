//! `<audio-player>`.

use super::frame::install;
use super::player::{AudioState, NewPlayer};
use crate::markup::tag::{FollowUp, Tag};
use crate::world::runtime::Runtime;

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> NewPlayer {
    let installing = |runtime: &mut Runtime, _, ()| {
        install(runtime);
        Ok(FollowUp(None))
    };
    Tag::new("audio-player", AudioState::default()).fixed_prop("mixer", installing, ())
}
