//! Where a sound is, for the game and for the ear.
//!
//! The game's position counts frames, so it is the same on every run, with or without speakers. The
//! device plays on through a stall, and is then ahead. Sound that is interrupted goes on from where
//! it was last heard.

use glam::Vec2;
use oxel_platform::{Controls, Cue, Mixer, Tape, Voice};

use super::buses::Bus;
use super::fade::Fade;
use super::listener::Placement;
use crate::world::spare_time::FrameCursor;

/// Seconds by which a sum of frames may miss the end of a short sound: half a sample.
pub(super) const TOLERANCE: f64 = 1e-5;

/// When a sound is told to play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Start {
    /// Larger for each later start.
    pub serial: u64,
    /// How much of this frame it has yet to play.
    pub cursor: FrameCursor,
    /// The seconds into that frame at which it begins.
    pub delay: f64,
}

/// Which sounds are heard when there are too many: the louder, and of equals the later.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority {
    /// The bits of a float that is not negative, which are in the same order.
    loudness: u32,
    serial: u64,
}

pub(crate) struct Playback {
    pub tape: Option<Tape>,
    /// It plays once, before the clip.
    pub intro: Option<Tape>,
    pub volume: f32,
    pub pan: f32,
    pub(super) bus: Bus,
    /// That of its bus in this frame.
    pub bus_gain: f32,
    pub(super) placement: Placement,
    pub(super) fade: Fade,
    pub playback_rate: f32,
    pub looping: bool,
    pub start: Start,
    is_playing: bool,
    /// Seconds into the clip, for the game. In the intro that is less than 0.
    position: f64,
    /// How many times it has started over, for the game.
    repeats: u64,
    /// Seconds from the first start of the clip, for the ear. While there is a voice, that knows better.
    heard: f64,
    /// Nothing has been played since it was set to the start of the clip.
    is_at_start: bool,
    voice: Option<Voice>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            tape: None,
            intro: None,
            volume: 1.0,
            pan: 0.0,
            bus: Bus::default(),
            bus_gain: 1.0,
            placement: Placement::NEAR,
            fade: Fade::NONE,
            playback_rate: 1.0,
            looping: false,
            start: Start::default(),
            is_playing: false,
            position: 0.0,
            repeats: 0,
            heard: 0.0,
            is_at_start: true,
            voice: None,
        }
    }
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Seconds from the start of the intro.
    pub fn position(&self) -> f64 {
        self.position + self.intro_duration()
    }

    fn intro_duration(&self) -> f64 {
        self.intro.as_ref().map_or(0.0, |intro| intro.clip().duration())
    }

    fn duration(&self) -> Option<f64> {
        Some(self.tape.as_ref()?.clip().duration())
    }

    /// Goes on from where it is.
    pub fn play(&mut self, start: Start) {
        self.is_playing = true;
        self.start = start;
    }

    /// Plays from some seconds into the clip. What it was playing is heard until then.
    pub fn play_from(&mut self, position: f64, start: Start) {
        if let Some(voice) = self.voice.take() {
            voice.stop_after(start.delay);
        }
        self.seek(position);
        self.play(start);
    }

    pub fn pause(&mut self) {
        self.silence();
        self.is_playing = false;
    }

    /// Pauses it at some seconds from the start of the intro.
    pub fn seek(&mut self, seconds: f64) {
        let position = seconds - self.intro_duration();
        let position =
            self.duration().filter(|_| self.looping && position > 0.0).map_or(position, |duration| position % duration);
        self.pause();
        // A voice that is fading out still reads the old ones.
        for tape in [&mut self.tape, &mut self.intro].into_iter().flatten() {
            *tape = Tape::new(tape.clip().clone());
        }
        self.position = position;
        self.repeats = 0;
        self.heard = position;
        self.is_at_start = self.position() == 0.0;
    }

    /// Gives up its voice, and keeps its place.
    pub fn silence(&mut self) {
        if let Some(voice) = self.voice.take() {
            self.heard = voice.position();
            voice.stop_after(0.0);
        }
    }

    /// A copy that takes the voice. This one can still be read.
    pub fn hand_over(&mut self) -> Self {
        Self { tape: self.tape.clone(), intro: self.intro.clone(), voice: self.voice.take(), ..*self }
    }

    /// `None` if it has no use for a voice.
    pub fn priority(&self) -> Option<Priority> {
        let clip = self.tape.as_ref().filter(|_| self.is_playing && self.playback_rate > 0.0)?.clip();
        Some(Priority { loudness: (self.gain() * clip.peak()).abs().to_bits(), serial: self.start.serial })
    }

    fn gain(&self) -> f32 {
        self.volume * self.bus_gain * self.placement.gain * self.fade.gain()
    }

    /// Has it heard as it is set. If it has no voice yet, that begins after `delay` seconds.
    pub fn sound(&mut self, mixer: &mut Mixer, delay: f64) {
        // After a stall the voice may have ended before the game makes a loop of it.
        if self.voice.as_ref().is_some_and(Voice::has_finished) {
            self.silence();
        }
        // A voice may be a little behind when a loop is let go, so it is told which round is the last.
        let repeats = if self.looping { u64::MAX } else { self.repeats };
        // Panning turns the far side down, and leaves the near one as it is.
        let pan = (self.pan + self.placement.pan).clamp(-1.0, 1.0);
        let volume = self.gain() * Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE);
        let controls = Controls { volume, playback_rate: self.playback_rate, repeats };
        if let Some(voice) = &self.voice {
            voice.adjust(controls);
        } else if let Some(tape) = &self.tape
            && (self.looping || self.heard + TOLERANCE < self.end_of_round(tape.clip().duration()))
        {
            let cue = Cue { position: self.heard, delay, fades_in: !self.is_at_start };
            self.voice = mixer.play(self.intro.clone(), tape.clone(), cue, controls);
        }
    }

    /// Where the round that the game is in ends, as `heard` counts.
    fn end_of_round(&self, duration: f64) -> f64 {
        (self.repeats as f64 + 1.0) * duration
    }

    /// Lets some seconds pass. If it ends in them, says after how many.
    pub fn advance(&mut self, seconds: f64) -> Option<f64> {
        let duration = self.duration().filter(|_| self.is_playing)?;
        if self.fade.has_died_away() {
            self.pause();
            return None;
        }
        self.fade.advance(seconds as f32);
        let rate = f64::from(self.playback_rate);
        let left = duration - self.position;
        self.position += seconds * rate;
        self.heard += seconds * rate;
        self.is_at_start &= rate == 0.0;
        if self.looping {
            self.repeats = self.repeats.saturating_add(self.position.div_euclid(duration) as u64);
            self.position = if self.position > 0.0 { self.position % duration } else { self.position };
            return None;
        }
        // The length of a frame is rounded, and that adds up over a long sound.
        if self.position + TOLERANCE + (duration + self.intro_duration()) * f64::from(f32::EPSILON) < duration {
            return None;
        }
        // A voice that is behind is left to finish. One that a stall let begin another round is stopped.
        let end = self.end_of_round(duration);
        self.voice.take_if(|voice| voice.position() < end);
        self.seek(0.0);
        Some(if left > 0.0 { (left / rate).min(seconds) } else { 0.0 })
    }
}
