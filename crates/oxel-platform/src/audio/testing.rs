//! What the tests of devices share.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::clip::Clip;
use super::mixer::Mixer;
use super::source::{SAMPLE_RATE, Source};
use super::tape::Tape;
use super::voice::{Controls, Cue, Voice};

/// A mixer that plays a level of 0.25 on the left and -0.5 on the right, for ever.
pub(super) fn playing_tone() -> (Mixer, Source, Voice) {
    let clip = Clip::from_samples(SAMPLE_RATE, std::iter::repeat_n([0.25, -0.5], 4800)).unwrap();
    let (cue, controls) = (
        Cue { position: 0.0, delay: 0.0, fades_in: false },
        Controls { volume: Vec2::ONE, playback_rate: 1.0, repeats: u64::MAX },
    );
    let mut mixer = Mixer::in_memory();
    let (source, voice) = (mixer.source.clone(), mixer.play(None, Tape::new(Arc::new(clip)), cue, controls).unwrap());
    (mixer, source, voice)
}

/// The limit is only a bound on a hang.
pub(super) fn wait_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}
