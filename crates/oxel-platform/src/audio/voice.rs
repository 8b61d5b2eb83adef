//! One clip being played: the game's handle to it, and the part that runs in the mixer.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use glam::Vec2;
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use super::tape::Tape;

/// Seconds that a change of volume takes: long enough that it does not click.
const FADE: f64 = 0.005;

/// The sum of many strides is up to so many samples short of the end when it should be on it.
const END_TOLERANCE: f64 = 1e-3;

/// How a clip is played.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// Multiplies the left and the right samples.
    pub volume: Vec2,
    /// Multiplies speed and pitch. A voice needs more than 0.
    pub playback_rate: f32,
    /// How many times it starts over, counted from the first start of the clip.
    pub repeats: u64,
}

/// How a voice begins.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// Seconds from the first start of the clip, so past its length in a repeat, and below 0 in its intro.
    pub position: f64,
    /// Seconds of silence before it.
    pub delay: f64,
    /// Whether it fades in. Starting in the middle of a clip clicks without a fade, but a fade blunts a clip's attack.
    pub fades_in: bool,
}

/// What the game's thread and the device's both see. Floats are kept as their bits.
#[derive(Default)]
struct Shared {
    volume: [AtomicU32; 2],
    playback_rate: AtomicU32,
    repeats: AtomicU64,
    is_stopped: AtomicBool,
    /// How many seconds it keeps playing after it is told to stop. This is written before `is_stopped`.
    stop_delay: AtomicU64,
    /// In seconds.
    position: AtomicU64,
    has_finished: AtomicBool,
}

/// A clip that is playing. If this is dropped, it plays on to its end.
pub struct Voice(Arc<Shared>);

impl Voice {
    /// Changes how it plays.
    pub fn adjust(&self, controls: Controls) {
        self.0
            .volume
            .iter()
            .zip(controls.volume.to_array())
            .for_each(|(side, volume)| side.store(volume.to_bits(), Relaxed));
        self.0.playback_rate.store(controls.playback_rate.to_bits(), Relaxed);
        self.0.repeats.store(controls.repeats, Relaxed);
    }

    /// How far the mixer has come, as [`Cue::position`] counts it.
    pub fn position(&self) -> f64 {
        f64::from_bits(self.0.position.load(Relaxed))
    }

    /// Whether the mixer has come to the end of the clip.
    pub fn has_finished(&self) -> bool {
        self.0.has_finished.load(Relaxed)
    }

    /// Fades it out, from the first block of samples after some seconds.
    pub fn stop_after(self, seconds: f64) {
        self.0.stop_delay.store(seconds.to_bits(), Relaxed);
        self.0.is_stopped.store(true, Release);
    }
}

/// Reads a clip into the mix. Kira's own player can start only between two blocks, and tells its position late.
pub(super) struct Sampler {
    tape: Tape,
    /// With the position in its samples. It is kept after its end, as the mixer's thread should free nothing.
    intro: Option<(Tape, f64)>,
    shared: Arc<Shared>,
    /// In samples of the clip.
    position: f64,
    /// How many times it has started over.
    repeat: u64,
    /// Seconds until it begins.
    delay: f64,
    /// Seconds since it was told to stop.
    since_stop: f64,
    gain: Vec2,
    /// The gain that it is fading to.
    target: Vec2,
    /// How far the gain moves towards that in each sample.
    gain_step: Vec2,
}

impl Sampler {
    pub fn new(intro: Option<Tape>, tape: Tape, cue: Cue, controls: Controls) -> Self {
        let voice = Voice(Arc::default());
        voice.adjust(controls);
        voice.0.position.store(cue.position.to_bits(), Relaxed);
        let gain = if cue.fades_in { Vec2::ZERO } else { controls.volume };
        let (clip, seconds) = (tape.clip(), cue.position.max(0.0));
        let repeat = seconds.div_euclid(clip.duration()) as u64;
        let position = seconds % clip.duration() * f64::from(clip.rate);
        let intro = intro.filter(|_| cue.position < 0.0).map(|intro| {
            let position = (intro.clip().duration() + cue.position).max(0.0) * f64::from(intro.clip().rate);
            (intro, position)
        });
        // Finding a place in a stream takes too long for the mixer's thread.
        intro.iter().for_each(|(intro, position)| _ = intro.head().sample_at(*position, false));
        tape.head().sample_at(position, false);
        let (shared, delay) = (voice.0, cue.delay);
        Self {
            tape,
            intro,
            shared,
            position,
            repeat,
            delay,
            since_stop: 0.0,
            gain,
            target: gain,
            gain_step: Vec2::ZERO,
        }
    }

    /// Fills the start of `out` with the rest of the intro, and says how many samples that were. Each lasts `step` seconds.
    fn read_intro(&mut self, out: &mut [Frame], step: f64) -> usize {
        let Some((intro, position)) = &mut self.intro else { return 0 };
        let (length, rate, mut head, mut count) =
            (intro.clip().length() as f64, f64::from(intro.clip().rate), intro.head(), 0);
        while count < out.len() && *position + END_TOLERANCE < length {
            out[count] = head.sample_at(*position, false);
            *position += step * rate;
            count += 1;
        }
        if count > 0 {
            self.position = (*position - length).max(0.0) / rate * f64::from(self.tape.clip().rate);
        }
        count
    }

    /// Likewise with the clip. Says whether that has ended.
    fn read_clip(&mut self, out: &mut [Frame], step: f64, repeats: u64) -> bool {
        let (length, stride) = (self.tape.clip().length() as f64, step * f64::from(self.tape.clip().rate));
        let mut head = self.tape.head();
        for frame in out {
            if self.position + END_TOLERANCE >= length {
                if self.repeat >= repeats {
                    self.position = length;
                    return true;
                }
                self.position = self.position.max(length);
                self.repeat = self.repeat.saturating_add((self.position / length) as u64);
                self.position %= length;
            }
            *frame = head.sample_at(self.position, repeats > 0);
            self.position += stride;
        }
        false
    }

    /// As [`Cue::position`] counts it.
    fn seconds(&self) -> f64 {
        let (clip, intro) = (self.tape.clip(), self.intro.as_ref());
        let left =
            intro.map_or(0.0, |(intro, position)| intro.clip().duration() - position / f64::from(intro.clip().rate));
        (self.repeat as f64 * clip.length() as f64 + self.position) / f64::from(clip.rate) - left.max(0.0)
    }
}

impl SoundData for Sampler {
    type Error = Infallible;
    type Handle = Voice;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Voice), Infallible> {
        let voice = Voice(self.shared.clone());
        Ok((Box::new(self), voice))
    }
}

impl Sound for Sampler {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        if self.finished() {
            return;
        }
        let shared = &*self.shared;
        let is_told_to_stop = shared.is_stopped.load(Acquire);
        let is_stopped = is_told_to_stop && self.since_stop >= f64::from_bits(shared.stop_delay.load(Relaxed));
        if is_told_to_stop {
            self.since_stop += out.len() as f64 * dt;
        }
        let repeats = shared.repeats.load(Relaxed);
        let volume = Vec2::from(shared.volume.each_ref().map(|side| f32::from_bits(side.load(Relaxed))));
        let step = f64::from(f32::from_bits(shared.playback_rate.load(Relaxed))) * dt;
        let target = if is_stopped { Vec2::ZERO } else { volume };
        if target != self.target {
            self.target = target;
            self.gain_step = ((target - self.gain).abs() * (dt / FADE) as f32).max(Vec2::splat(f32::EPSILON));
        }
        let waited = ((self.delay / dt).round() as usize).min(out.len());
        self.delay -= waited as f64 * dt;

        let out = &mut out[waited..];
        let of_intro = self.read_intro(out, step);
        let has_ended = self.read_clip(&mut out[of_intro..], step, repeats);
        for frame in out {
            self.gain = target.clamp(self.gain - self.gain_step, self.gain + self.gain_step);
            *frame = Frame::new(frame.left * self.gain.x, frame.right * self.gain.y);
        }
        self.shared.position.store(self.seconds().to_bits(), Relaxed);
        self.shared.has_finished.store(has_ended || (is_stopped && self.gain == Vec2::ZERO), Relaxed);
    }

    fn finished(&self) -> bool {
        self.shared.has_finished.load(Relaxed)
    }
}
