//! Sounds without a node.

use std::panic::Location;

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_platform::Tape;

use super::buses::{Buses, EFFECTS, within_reason};
use super::frame::install;
use super::listener::{Placement, is_pan};
use super::output::{AudioOutput, sound_start};
use super::playback::Playback;
use crate::assets::sound::Sound;
use crate::base::error::{Checked, Problem};
use crate::base::validate::{Validate, positive};
use crate::base::warnings::warn;
use crate::systems::camera::view::Eye;
use crate::tree::pace::GameMode;
use crate::world::runtime::with_runtime;

impl Sound {
    /// Plays it once, on the bus `"effects"`. It plays to its end, through a pause and into the next scene.
    #[track_caller]
    pub fn play(self) {
        self.once().play();
    }

    /// Like [`play`](Self::play), with settings: `HIT.once().volume(0.5).at(enemy.global_position()).play()`.
    pub fn once(self) -> OneShot<'static> {
        OneShot { sound: self, volume: 1.0, playback_rate: 1.0, pan: 0.0, place: None, bus: EFFECTS }
    }
}

/// The settings for playing a sound [once](Sound::once). Each is that of an `<audio-player>`.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is heard until `play` is called"]
pub struct OneShot<'a> {
    sound: Sound,
    volume: f32,
    playback_rate: f32,
    pan: f32,
    place: Option<Vec2>,
    bus: &'a str,
}

impl OneShot<'_> {
    /// Multiplies the samples.
    pub fn volume(self, volume: impl Number) -> Self {
        Self { volume: volume.to_f32(), ..self }
    }

    /// Multiplies speed and pitch.
    pub fn playback_rate(self, playback_rate: impl Number) -> Self {
        Self { playback_rate: playback_rate.to_f32(), ..self }
    }

    /// From -1 for the left speaker to 1 for the right one.
    pub fn pan(self, pan: impl Number) -> Self {
        Self { pan: pan.to_f32(), ..self }
    }

    /// Has it come from a place in the world, as the camera sees that now.
    pub fn at(self, place: impl IntoVec2) -> Self {
        Self { place: Some(place.into_vec2()), ..self }
    }

    /// Plays it on another bus of the [`Mixer`](crate::Mixer).
    pub fn bus(self, bus: &str) -> OneShot<'_> {
        OneShot { bus, ..self }
    }

    /// Plays it. A bad value is refused with a warning.
    #[track_caller]
    pub fn play(self) {
        let origin = Location::caller();
        match self.check().and_then(|()| self.sound.clip().map_err(Problem::new)) {
            Err(problem) => warn(origin, problem.of("play").refusal(&format!("{:?}", self.sound), origin)),
            Ok(clip) => with_runtime(|runtime| {
                let mut playback = Playback::default();
                playback.tape = Some(Tape::new(clip));
                playback.volume = self.volume;
                playback.playback_rate = self.playback_rate;
                playback.pan = self.pan;
                playback.bus = runtime.resources.get_mut::<Buses>().named(self.bus);
                if let Some(place) = self.place {
                    playback.placement =
                        Placement::of(runtime, Eye::of_scene(runtime, runtime.now()).transform, place, None);
                }
                install(runtime);
                playback.play(sound_start(runtime));
                runtime.resources.get_mut::<AudioOutput>().adopt(playback, GameMode::Always, origin);
            }),
        }
    }

    fn check(self) -> Checked {
        within_reason(&self.volume).map_err(|problem| problem.of("volume"))?;
        within_reason(&self.playback_rate)
            .and(positive(&self.playback_rate))
            .map_err(|problem| problem.of("playback_rate"))?;
        is_pan(&self.pan).map_err(|problem| problem.of("pan"))?;
        self.place.check().map_err(|problem| problem.of("at"))
    }
}
