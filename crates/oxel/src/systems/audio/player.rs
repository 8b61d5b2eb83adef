//! The state of an `<audio-player>`.

use oxel_geometry::Number;
use oxel_macros::Props;
use oxel_platform::Tape;

use super::buses::{Buses, EFFECTS, within_reason};
use super::events::{AudioFailed, AudioPlayer, Ended};
use super::fade::Fade;
use super::listener::is_pan;
use super::output::{AudioOutput, sound_start};
use super::playback::Playback;
use crate::assets::sound::Sound;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, not_negative, positive};
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::world::runtime::{Kind, Mount, Runtime};

/// A tag that has not been given its `sound`.
pub(super) type NewPlayer = Tag<AudioPlayer, NeedsSound>;

#[derive(Props)]
#[props(handle = AudioPlayer)]
#[event(Ended, on_ended, on_end)]
#[event(AudioFailed, on_error)]
pub(crate) struct AudioState {
    /// What to play. Changing it stops the player, unless that has a `crossFade`.
    #[prop(required, alias = sound_id)]
    sound: Option<Sound>,
    /// Plays once before `sound`, which follows it without a gap. A loop does not repeat it.
    #[prop]
    intro: Option<Sound>,
    /// It starts over at the end.
    #[prop(alias = r#loop)]
    looping: bool,
    /// Multiplies the samples: 0 is silent.
    #[prop(default = 1.0, check = within_reason)]
    volume: f32,
    /// Multiplies speed and pitch: at 0 it waits in silence.
    #[prop(default = 1.0, check = within_reason)]
    playback_rate: f32,
    /// The bus of the [`Mixer`](crate::Mixer) that it plays on.
    #[prop(default = EFFECTS.to_owned())]
    bus: String,
    /// From -1 for the left speaker to 1 for the right one.
    #[prop(check = is_pan)]
    pan: f32,
    /// It is heard from where the node is: quieter further from the middle of the screen, and more from that side.
    #[prop]
    pub positional: bool,
    /// With `positional`, it is silent so many pixels of the world away. Default: the width of the screen.
    #[prop(check = positive)]
    pub range: Option<f32>,
    /// It grows from silence for so many seconds whenever it is told to play.
    #[prop(check = not_negative)]
    fade_in: f32,
    /// It dies away for so many seconds when it is stopped or destroyed.
    #[prop(check = not_negative)]
    fade_out: f32,
    /// When `sound` changes while it plays, the new one starts, and takes the place of the old in so many seconds.
    #[prop(check = not_negative)]
    cross_fade: f32,
    /// A sound that is playing when the node is destroyed plays on to its end, and still waits in a pause.
    #[prop]
    persist_until_end: bool,
    /// It starts when it is mounted.
    #[prop]
    auto_play: bool,
    /// The sound and the intro whose clips `playback` has.
    loaded: [Option<Sound>; 2],
    pub playback: Playback,
}

impl AudioPlayer {
    /// Plays on from where it was paused, or else from the start, even if it is playing.
    #[track_caller]
    pub fn play(self) {
        self.write("play", |runtime, id| {
            let start = sound_start(runtime);
            let playback = runtime.state_of::<AudioState>(id).fading_in();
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
            runtime.state_of::<AudioState>(id).fading_in().play_from(seconds.into(), start);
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
            runtime.with_state(id, |state: &mut AudioState, runtime, id| {
                state.let_die_away(runtime, id, state.fade_out, false);
                state.playback.seek(0.0);
            });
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

impl AudioState {
    fn fading_in(&mut self) -> &mut Playback {
        self.playback.fade = Fade::rising(self.fade_in, false);
        &mut self.playback
    }

    /// Has what it plays now fade out without it, if that takes any seconds.
    fn let_die_away(&mut self, runtime: &mut Runtime, id: NodeId, seconds: f32, is_crossed: bool) {
        let is_heard = runtime.tree[id].pace.runs(runtime.time.frame.is_paused);
        if seconds > 0.0 && is_heard && self.playback.priority().is_some() {
            let mut rest = self.playback.hand_over();
            rest.fade = rest.fade.falling(seconds, is_crossed);
            orphan(runtime, id, rest);
        }
    }

    /// Goes on from the same time in a sound whose file has been edited.
    #[cfg(feature = "dev")]
    fn follow_edit(&mut self) {
        let (playback, mut has_changed) = (&mut self.playback, false);
        let (position, is_playing) = (playback.position(), playback.is_playing());
        for (sound, tape) in self.loaded.into_iter().zip([&mut playback.tape, &mut playback.intro]) {
            if let Some((sound, tape)) =
                sound.zip(tape.as_mut()).filter(|(sound, tape)| sound.0.has_replaced(tape.clip()))
                && let Ok(clip) = sound.clip()
            {
                *tape = Tape::new(clip);
                has_changed = true;
            }
        }
        if has_changed {
            playback.seek(position);
            if is_playing {
                playback.play(playback.start);
            }
        }
    }

    fn change_sounds(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        let tape = |sound: Option<Sound>, prop| {
            Ok(sound.map(Sound::clip).transpose().map_err(|error| Problem::new(error).of(prop))?.map(Tape::new))
        };
        let tapes: Checked<_> = tape(self.sound, "sound").and_then(|sound| Ok((sound, tape(self.intro, "intro")?)));
        let (sound, intro) = tapes?;
        let [old, _] = std::mem::replace(&mut self.loaded, [self.sound, self.intro]);
        let goes_on = self.playback.is_playing() && (old.is_none() || self.cross_fade > 0.0);
        self.let_die_away(runtime, id, if goes_on { self.cross_fade } else { self.fade_out }, goes_on);
        self.playback.tape = sound;
        self.playback.intro = intro;
        self.playback.seek(0.0);
        if goes_on && old.is_some() {
            self.playback.fade = Fade::rising(self.cross_fade, true);
            self.playback.play(sound_start(runtime));
        } else if goes_on {
            self.playback.play(self.playback.start);
        }
        Ok(())
    }
}

fn orphan(runtime: &mut Runtime, id: NodeId, playback: Playback) {
    let (mode, origin) = (runtime.tree[id].pace.mode, runtime.info[id].origin);
    runtime.resources.get_mut::<AudioOutput>().adopt(playback, mode, origin);
}

impl Kind for AudioState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        if self.auto_play {
            self.fading_in().play(sound_start(runtime));
        }
        runtime.resources.get_mut::<AudioOutput>().players.push(id);
        Ok(())
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        if [self.sound, self.intro] != self.loaded {
            self.change_sounds(runtime, id)?;
        }
        #[cfg(feature = "dev")]
        self.follow_edit();
        self.playback.looping = self.looping;
        self.playback.volume = self.volume;
        self.playback.pan = self.pan;
        self.playback.playback_rate = self.playback_rate;
        self.playback.bus = runtime.resources.get_mut::<Buses>().named(&self.bus);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        // One that stands still would never end.
        if self.persist_until_end && self.playback.priority().is_some() {
            let mut rest = self.playback.hand_over();
            rest.looping = false;
            orphan(runtime, id, rest);
        } else {
            self.let_die_away(runtime, id, self.fade_out, false);
            self.playback.silence();
        }
    }
}
