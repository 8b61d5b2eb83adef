//! `<audio-player>`.

use super::events::AudioPlayer;
use super::frame::install;
use super::player::{AudioState, NeedsSound};
use crate::markup::tag::{FollowUp, Tag};
use crate::world::runtime::Runtime;

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> Tag<AudioPlayer, NeedsSound> {
    let installing = |runtime: &mut Runtime, _, ()| {
        install(runtime);
        Ok(FollowUp(None))
    };
    Tag::new("audio-player", AudioState::default()).fixed_prop("mixer", installing, ())
}
