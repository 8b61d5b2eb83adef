//! The end of the mixer that a device draws samples from.

use std::sync::{Arc, Mutex, PoisonError};

use kira::backend::Renderer;

/// Samples a second of each channel of a mix, unless a device wants another rate.
pub const SAMPLE_RATE: u32 = 48_000;

/// It outlasts each device, so that sounds go on in the next. Only one draws at a time, so the lock never waits.
#[derive(Clone)]
pub(super) struct Source(Arc<Mutex<(Renderer, u32)>>);

impl Source {
    pub fn new(renderer: Renderer) -> Self {
        Self(Arc::new(Mutex::new((renderer, SAMPLE_RATE))))
    }

    /// Mixes what comes next, with its channels interleaved.
    pub fn fill(&self, samples: &mut [f32], channels: u16, rate: u32) {
        let (renderer, known_rate) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(known_rate, rate) != rate {
            renderer.on_change_sample_rate(rate);
        }
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }
}
