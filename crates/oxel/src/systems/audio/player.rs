//! `<audio-player>`.

use oxel_geometry::Number;
use oxel_macros::Props;
use oxel_platform::Mixer;

use super::events::{AudioFailed, AudioPlayer, Ended};
use super::output::{AudioOutput, sound_start};
use super::playback::Playback;
use crate::assets::sound::Sound;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, not_negative, require_each};
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::runtime::{Kind, Mount, Runtime};

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> Tag<AudioPlayer, NeedsSound> {
    Tag::new("audio-player", AudioState::default())
}

#[derive(Props)]
#[props(handle = AudioPlayer)]
#[event(Ended, on_ended, on_end)]
#[event(AudioFailed, on_error)]
pub(crate) struct AudioState {
    /// What to play. Changing it stops the player.
    #[prop(required, alias = sound_id)]
    sound: Option<Sound>,
    /// It starts over at the end.
    #[prop(alias = r#loop)]
    looping: bool,
    /// Multiplies the samples: 0 is silent.
    #[prop(default = 1.0, check = within_reason)]
    volume: f32,
    /// Multiplies speed and pitch: at 0 it waits in silence.
    #[prop(default = 1.0, check = within_reason)]
    playback_rate: f32,
    /// A sound that is playing when the node is destroyed plays on to its end, and still waits in a pause.
    #[prop]
    persist_until_end: bool,
    /// It starts when it is mounted.
    #[prop]
    auto_play: bool,
    /// The sound whose clip `playback` has.
    loaded: Option<Sound>,
    pub playback: Playback,
}

fn within_reason(factor: &f32) -> Checked {
    require_each(factor, |amount| (0.0..=16.0).contains(&amount), "a number from 0 to 16")
}

impl AudioPlayer {
    /// Plays on from where it was paused, or else from the start, even if it is playing.
    #[track_caller]
    pub fn play(self) {
        self.write("play", |runtime, id| {
            let start = sound_start(runtime);
            let playback = &mut runtime.state_of::<AudioState>(id).playback;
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
            let start = sound_start(runtime);
            runtime.state_of::<AudioState>(id).playback.play_from(seconds.into(), start);
            Ok(())
        });
    }

    /// Stops it where it is.
    #[track_caller]
    pub fn pause(self) {
        self.write("pause", |runtime, id| {
            runtime.state_of::<AudioState>(id).playback.pause();
            Ok(())
        });
    }

    /// Stops it and sets it back to the start.
    #[track_caller]
    pub fn stop(self) {
        self.write("stop", |runtime, id| {
            runtime.state_of::<AudioState>(id).playback.seek(0.0);
            Ok(())
        });
    }

    /// Whether it is playing.
    #[track_caller]
    pub fn is_playing(self) -> bool {
        self.read_state(|state: &AudioState| state.playback.is_playing())
    }

    /// How many seconds into the sound it is. This counts frames, so it is the same on every run.
    #[track_caller]
    pub fn time(self) -> f32 {
        self.read_state(|state: &AudioState| state.playback.position() as f32)
    }
}

impl Kind for AudioState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        if self.auto_play {
            self.playback.play(sound_start(runtime));
        }
        let output: &mut AudioOutput = runtime.resources.get_mut();
        output.players.push(id);
        output.open_mixer = Some(Mixer::on_device);
        Ok(())
    }

    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        self.playback.looping = self.looping;
        self.playback.volume = self.volume;
        self.playback.playback_rate = self.playback_rate;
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
            let origin = runtime.info[id].origin;
            runtime.resources.get_mut::<AudioOutput>().adopt(
                self.playback.hand_over(),
                runtime.tree[id].pace.mode,
                origin,
            );
        } else {
            self.playback.silence();
        }
    }
}
