//! A clip as one player reads it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::Frame;

use super::clip::{Clip, Samples};
use super::interpolate::sample_at;
use super::stream::Stream;

/// A clip, and for a long one, how far it has been decoded. Copies share that, so a sound that was paused goes on at once.
#[derive(Clone)]
pub struct Tape {
    clip: Arc<Clip>,
    stream: Option<Arc<Mutex<Stream>>>,
}

/// Reads a tape for one block of the mix.
pub(super) enum Head<'a> {
    Decoded(&'a [Frame]),
    Streamed(MutexGuard<'a, Stream>),
}

impl Tape {
    /// Nothing is read yet.
    pub fn new(clip: Arc<Clip>) -> Self {
        let stream = match &clip.samples {
            Samples::Decoded(_) => None,
            Samples::Streamed(encoded) => Some(Arc::new(Mutex::new(Stream::new(encoded.clone())))),
        };
        Self { clip, stream }
    }

    /// What it plays.
    pub fn clip(&self) -> &Arc<Clip> {
        &self.clip
    }

    pub(super) fn head(&self) -> Head<'_> {
        match (&self.clip.samples, &self.stream) {
            (_, Some(stream)) => Head::Streamed(stream.lock().unwrap_or_else(PoisonError::into_inner)),
            (Samples::Decoded(frames), None) => Head::Decoded(frames),
            (Samples::Streamed(_), None) => unreachable!("a streamed clip gets a stream"),
        }
    }
}

impl Head<'_> {
    /// The sound at a position that counts samples.
    #[inline]
    pub fn sample_at(&mut self, position: f64, is_looping: bool) -> Frame {
        match self {
            Self::Decoded(frames) => sample_at(frames, position, is_looping),
            Self::Streamed(stream) => stream.sample_at(position),
        }
    }
}
