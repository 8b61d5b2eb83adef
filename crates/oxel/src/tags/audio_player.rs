//! `<audio-player>`.
//!
//! A player counts its own position in game frames, and the device only follows. So `Ended` comes
//! in the same frame on every run, with or without speakers.

use std::sync::Arc;

use oxel_platform::{Clip, Mixer, Voice};

use super::needs;
use super::timer::TIME_TOLERANCE;
use crate::error::{Checked, Problem};
use crate::hooks::events::emit;
use crate::markup::component::Given;
use crate::markup::define::{events, handle, handlers, props};
use crate::markup::rules::{Rule, not_negative, require_each};
use crate::runtime::{Runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::warnings::warn;
use crate::{Error, ErrorKind, Number, Sound, Tag};

handle! {
    /// An `<audio-player>`.
    AudioPlayer: PlayerState, use_audio
}

/// `<audio-player>`, or `<audio>`, plays a sound. It waits while the game is paused, unless its `gameMode` says otherwise.
#[track_caller]
pub fn audio_player() -> Tag<AudioPlayer, needs::soundId> {
    Tag::new("audio-player", PlayerState::default())
}

/// Where a game's sound goes.
#[derive(Default)]
pub(crate) struct Speakers {
    pub mixer: Option<Mixer>,
    /// Open the device when the first sound plays.
    pub wants_device: bool,
    players: Vec<NodeId>,
}

struct PlayerState {
    sound: Option<Sound>,
    looping: bool,
    volume: f32,
    playback_rate: f32,
    persist_until_end: bool,
    auto_play: bool,
    loaded: Option<(Sound, Arc<Clip>)>,
    position: f64,
    is_playing: bool,
    voice: Option<Voice>,
}

impl Default for PlayerState {
    fn default() -> Self {
        Self {
            sound: None,
            looping: false,
            volume: 1.0,
            playback_rate: 1.0,
            persist_until_end: false,
            auto_play: false,
            loaded: None,
            position: 0.0,
            is_playing: false,
            voice: None,
        }
    }
}

props!(AudioPlayer: PlayerState {
    /// What to play. Changing it stops the player.
    sound | sound_id: Option<Sound>, needs (Given, B) => set_sound;
    /// It starts over at the end. Default false.
    looping | r#loop: bool => set_looping;
    /// Multiplies the samples: 0 is silent. Default 1.
    volume: f32 where within_reason => set_volume;
    /// Multiplies speed and pitch. Default 1.
    playback_rate: f32 where within_reason => set_playback_rate;
    /// A sound that is playing when the node is destroyed plays on to its end. Default false.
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
            let state = runtime.state_of::<PlayerState>(id);
            state.cue(if state.is_playing { 0.0 } else { state.position }, true);
            Ok(())
        });
    }

    /// Plays from some seconds into the sound.
    #[track_caller]
    pub fn play_from(self, seconds: impl Number) {
        let seconds = seconds.to_f32();
        self.write("play_from", |runtime, id| {
            seconds
                .check()
                .and(not_negative(&seconds))
                .map(|()| runtime.state_of::<PlayerState>(id).cue(seconds.into(), true))
        });
    }

    /// Stops it where it is.
    #[track_caller]
    pub fn pause(self) {
        self.write("pause", |runtime, id| {
            let state = runtime.state_of::<PlayerState>(id);
            state.cue(state.position, false);
            Ok(())
        });
    }

    /// Stops it and sets it back to the start.
    #[track_caller]
    pub fn stop(self) {
        self.write("stop", |runtime, id| {
            runtime.state_of::<PlayerState>(id).cue(0.0, false);
            Ok(())
        });
    }

    /// Whether it is playing.
    #[track_caller]
    pub fn is_playing(self) -> bool {
        self.read_state(|state: &PlayerState| state.is_playing)
    }

    /// How many seconds into the sound it is.
    #[track_caller]
    pub fn time(self) -> f32 {
        self.read_state(|state: &PlayerState| state.position as f32)
    }
}

impl PlayerState {
    fn cue(&mut self, position: f64, is_playing: bool) {
        self.silence();
        (self.position, self.is_playing) = (position, is_playing);
    }

    fn silence(&mut self) {
        if let Some(voice) = self.voice.take() {
            voice.stop();
        }
    }

    /// Makes it heard, if it is not yet. The error is that of opening the device.
    fn sound_out(&mut self, runtime: &mut Runtime, id: NodeId) -> Option<Error> {
        let speakers = &mut runtime.stage.speakers;
        let mut failure = None;
        if std::mem::take(&mut speakers.wants_device) {
            speakers.mixer = Mixer::on_device()
                .map_err(|error| failure = Some(Error::new(ErrorKind::NoSound, error.to_string())))
                .ok();
        }
        if let (None, Some(mixer), Some((_, clip))) = (&self.voice, &mut speakers.mixer, &self.loaded)
            && self.position < clip.duration()
        {
            self.voice = mixer.play(clip, self.position, self.volume, self.playback_rate, self.looping);
        }
        failure.inspect(|error| warn(runtime.tree.info[id].origin, error.to_string()))
    }

    /// Plays one frame. Gives any failure, and whether the sound has ended.
    fn step(&mut self, runtime: &mut Runtime, id: NodeId) -> (Option<Error>, bool) {
        let duration = self.loaded.as_ref().map_or(0.0, |(_, clip)| clip.duration());
        if !self.is_playing || duration == 0.0 || !runtime.tree[id].pace.runs(runtime.stage.is_paused) {
            self.silence();
            return (None, false);
        }
        let failure = self.sound_out(runtime, id);
        self.position += f64::from(runtime.settings.step * self.playback_rate);
        let has_ended = !self.looping && self.position + TIME_TOLERANCE >= duration;
        if has_ended {
            // The device may be a little behind, so its voice is left to finish.
            (self.position, self.is_playing, self.voice) = (0.0, false, None);
        }
        self.position %= duration;
        (failure, has_ended)
    }
}

impl Kind for PlayerState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        self.is_playing |= self.auto_play;
        runtime.stage.speakers.players.push(id);
        Ok(())
    }

    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        if self.sound != self.loaded.as_ref().map(|(sound, _)| *sound) {
            let load = |sound: Sound| sound.clip().map(|clip| (sound, clip));
            let loaded = self.sound.map(load).transpose().map_err(|error| Problem::new(error).of("sound"))?;
            if std::mem::replace(&mut self.loaded, loaded).is_some() {
                self.cue(0.0, false);
            }
        }
        if let Some(voice) = &mut self.voice {
            voice.adjust(self.volume, self.playback_rate, self.looping);
        }
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        if !(self.persist_until_end && self.is_playing) {
            return self.silence();
        }
        self.looping = false;
        // It may have been told to play in this same frame.
        self.sound_out(runtime, id);
        if let Some(mut voice) = self.voice.take() {
            voice.adjust(self.volume, self.playback_rate, false);
        }
    }
}

/// Plays one frame of every player.
pub(crate) fn step_all() {
    with_runtime(|runtime| runtime.stage.speakers.players.retain(|&id| runtime.tree.is_alive(id)));
    for index in 0.. {
        let stepped = with_runtime(|runtime| {
            let id = *runtime.stage.speakers.players.get(index)?;
            Some((
                id,
                if runtime.tree.is_alive(id) { runtime.with_state(id, PlayerState::step) } else { (None, false) },
            ))
        });
        let Some((id, (failure, has_ended))) = stepped else { return };
        if let Some(error) = failure {
            emit::<AudioFailed>(id, error);
        }
        if has_ended {
            emit::<Ended>(id, ());
        }
    }
}
