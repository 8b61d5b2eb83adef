//! `<audio-player>`.

use super::frame::install;
use super::player::{AudioState, NewPlayer};
use crate::markup::tag::Tag;

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> NewPlayer {
    Tag::new("audio-player", AudioState::default()).on_build(|runtime, _| install(runtime))
}
