//! `<audio-player>`.

mod playback;
mod speakers;
#[cfg(test)]
mod tests;

use self::playback::Playback;
pub(crate) use self::speakers::{Speakers, step_all};
use super::needs;
use crate::error::{Checked, Problem};
use crate::markup::component::Given;
use crate::markup::define::{events, handle, handlers, props};
use crate::markup::rules::{Rule, not_negative, require_each};
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::{Number, Sound, Tag};

handle! {
    /// An `<audio-player>`.
    AudioPlayer: PlayerState, use_audio
}

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> Tag<AudioPlayer, needs::soundId> {
    Tag::new("audio-player", PlayerState::default())
}

#[derive(Default)]
struct PlayerState {
    sound: Option<Sound>,
    persist_until_end: bool,
    auto_play: bool,
    /// The sound whose clip `playback` has.
    loaded: Option<Sound>,
    playback: Playback,
}

props!(AudioPlayer: PlayerState {
    /// What to play. Changing it stops the player.
    sound | sound_id: Option<Sound>, needs (Given, B) => set_sound;
    /// It starts over at the end. Default false.
    looping | r#loop in playback: bool => set_looping;
    /// Multiplies the samples: 0 is silent. Default 1.
    volume in playback: f32 where within_reason => set_volume;
    /// Multiplies speed and pitch: at 0 it waits in silence. Default 1.
    playback_rate in playback: f32 where within_reason => set_playback_rate;
    /// A sound that is playing when the node is destroyed plays on to its end, and still waits in a pause. Default false.
    persist_until_end: bool => set_persist_until_end;
    /// It starts when it is mounted. Default false.
    auto_play: bool;
});

fn within_reason(factor: &f32) -> Checked {
    require_each(factor, |amount| (0.0..=16.0).contains(&amount), "a number from 0 to 16")
}

pub(crate) mod events {
    super::events! {
        /// An audio player that does not loop has reached the end of its sound. Gives `()`.
        /// A sound, a timer, a tween or an animation that the handler starts begins where this one has ended.
        Ended(());
        /// An audio player began, but the sound device could not be opened. It happens once in a game. Gives why.
        AudioFailed(crate::Error);
    }
}
use self::events::{AudioFailed, Ended};

handlers!(AudioPlayer {
    Ended => on_ended | on_end;
    AudioFailed => on_error;
});

impl AudioPlayer {
    /// Plays on from where it was paused, or else from the start, even if it is playing.
    #[track_caller]
    pub fn play(self) {
        self.write("play", |runtime, id| {
            let start = runtime.sound_start();
            let playback = &mut runtime.state_of::<PlayerState>(id).playback;
            if playback.is_playing() {
                playback.play_from(0.0, start);
            } else {
                playback.play(start);
            }
            Ok(())
        });
    }

    /// Plays from some seconds into the sound.
    #[track_caller]
    pub fn play_from(self, seconds: impl Number) {
        let seconds = seconds.to_f32();
        self.write("play_from", |runtime, id| {
            seconds.check().and(not_negative(&seconds))?;
            let start = runtime.sound_start();
            runtime.state_of::<PlayerState>(id).playback.play_from(seconds.into(), start);
            Ok(())
        });
    }

    /// Stops it where it is.
    #[track_caller]
    pub fn pause(self) {
        self.write("pause", |runtime, id| {
            runtime.state_of::<PlayerState>(id).playback.pause();
            Ok(())
        });
    }

    /// Stops it and sets it back to the start.
    #[track_caller]
    pub fn stop(self) {
        self.write("stop", |runtime, id| {
            runtime.state_of::<PlayerState>(id).playback.seek(0.0);
            Ok(())
        });
    }

    /// Whether it is playing.
    #[track_caller]
    pub fn is_playing(self) -> bool {
        self.read_state(|state: &PlayerState| state.playback.is_playing())
    }

    /// How many seconds into the sound it is. This counts frames, so it is the same on every run.
    #[track_caller]
    pub fn time(self) -> f32 {
        self.read_state(|state: &PlayerState| state.playback.position() as f32)
    }
}

impl Kind for PlayerState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        if self.auto_play {
            self.playback.play(runtime.sound_start());
        }
        runtime.stage.speakers.add_player(id);
        Ok(())
    }

    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        if self.sound != self.loaded {
            let clip = self.sound.map(Sound::clip).transpose().map_err(|error| Problem::new(error).of("sound"))?;
            self.playback.clip = clip;
            if std::mem::replace(&mut self.loaded, self.sound).is_some() {
                self.playback.seek(0.0);
            }
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        // One that stands still would never end.
        if self.persist_until_end && self.playback.priority().is_some() {
            let origin = runtime.tree.info[id].origin;
            runtime.stage.speakers.adopt(self.playback.hand_over(), runtime.tree[id].pace.mode, origin);
        } else {
            self.playback.silence();
        }
    }
}
