//! One clip being played: the game's handle to it, and the part that runs in the mixer.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use super::clip::Clip;
use super::interpolate::sample_at;

/// Seconds that a change of volume takes: long enough that it does not click.
const FADE: f64 = 0.005;

/// How a clip is played.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// Multiplies the samples.
    pub volume: f32,
    /// Multiplies speed and pitch. A voice needs more than 0.
    pub playback_rate: f32,
    /// How many times it starts over, counted from the first start of the clip.
    pub repeats: u64,
}

/// How a voice begins.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// Seconds from the first start of the clip, so past its length in a repeat.
    pub position: f64,
    /// Seconds of silence before it.
    pub delay: f64,
    /// Whether it fades in. Starting in the middle of a clip clicks without a fade, but a fade blunts a clip's attack.
    pub fades_in: bool,
}

/// What the game's thread and the device's both see. Floats are kept as their bits.
#[derive(Default)]
struct Shared {
    volume: AtomicU32,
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
        self.0.volume.store(controls.volume.to_bits(), Relaxed);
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
    clip: Arc<Clip>,
    shared: Arc<Shared>,
    /// In samples of the clip.
    position: f64,
    /// How many times it has started over.
    repeat: u64,
    /// Seconds until it begins.
    delay: f64,
    /// Seconds since it was told to stop.
    since_stop: f64,
    gain: f32,
    /// The gain that it is fading to.
    target: f32,
    /// How far the gain moves towards that in each sample.
    gain_step: f32,
}

impl Sampler {
    pub fn new(clip: Arc<Clip>, cue: Cue, controls: Controls) -> Self {
        let voice = Voice(Arc::default());
        voice.adjust(controls);
        voice.0.position.store(cue.position.to_bits(), Relaxed);
        let gain = if cue.fades_in { 0.0 } else { controls.volume };
        let repeat = cue.position.div_euclid(clip.duration()) as u64;
        let position = cue.position % clip.duration() * f64::from(clip.rate);
        Self {
            clip,
            shared: voice.0,
            position,
            repeat,
            delay: cue.delay,
            since_stop: 0.0,
            gain,
            target: gain,
            gain_step: 0.0,
        }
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
        let target = if is_stopped { 0.0 } else { f32::from_bits(shared.volume.load(Relaxed)) };
        if target != self.target {
            self.target = target;
            self.gain_step = ((target - self.gain).abs() * (dt / FADE) as f32).max(f32::EPSILON);
        }
        let waited = ((self.delay / dt).round() as usize).min(out.len());
        self.delay -= waited as f64 * dt;

        let clip_rate = f64::from(self.clip.rate);
        let stride = f64::from(f32::from_bits(shared.playback_rate.load(Relaxed))) * clip_rate * dt;
        let length = self.clip.frames.len() as f64;
        let mut has_ended = false;
        for frame in &mut out[waited..] {
            // The sum of many strides is a hair short of the end when it should be on it.
            if self.position + 1e-3 >= length {
                has_ended = self.repeat >= repeats;
                if has_ended {
                    break;
                }
                self.position = self.position.max(length);
                self.repeat = self.repeat.saturating_add((self.position / length) as u64);
                self.position %= length;
            }
            self.gain = target.clamp(self.gain - self.gain_step, self.gain + self.gain_step);
            *frame = sample_at(&self.clip.frames, self.position, repeats > 0) * self.gain;
            self.position += stride;
        }
        let position = self.repeat as f64 * length + if has_ended { length } else { self.position };
        shared.position.store((position / clip_rate).to_bits(), Relaxed);
        shared.has_finished.store(has_ended || (is_stopped && self.gain == 0.0), Relaxed);
    }

    fn finished(&self) -> bool {
        self.shared.has_finished.load(Relaxed)
    }
}
