//! The end of the mixer that a device draws samples from.

use std::sync::{Arc, Mutex, PoisonError};

use kira::backend::Renderer;

/// Samples a second of each channel of a mix, unless a device wants another rate.
pub const SAMPLE_RATE: u32 = 48_000;

type Fill = dyn FnMut(&mut [f32], u16, u32) + Send;

/// It outlasts each device, so that sounds go on in the next. Only one draws at a time, so the lock never waits.
#[derive(Clone)]
pub(super) struct Source(Arc<Mutex<Fill>>);

impl Source {
    pub fn new(mut renderer: Renderer) -> Self {
        let mut known_rate = SAMPLE_RATE;
        Self(Arc::new(Mutex::new(move |samples: &mut [f32], channels, rate| {
            if std::mem::replace(&mut known_rate, rate) != rate {
                renderer.on_change_sample_rate(rate);
            }
            renderer.on_start_processing();
            renderer.process(samples, channels);
        })))
    }

    /// Mixes what comes next, with its channels interleaved.
    pub fn fill(&self, samples: &mut [f32], channels: u16, rate: u32) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)(samples, channels, rate);
    }
}
