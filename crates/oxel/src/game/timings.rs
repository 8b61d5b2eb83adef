//! How long the phases of a frame take.

use std::time::Duration;

use crate::GameControl;
use crate::runtime::with_runtime;

/// The real time that each phase of a frame took, from [`GameControl::timings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTimings {
    /// Input, updates, pointer events and effects.
    pub update: Duration,
    /// Collision, with the handlers of its events.
    pub collision: Duration,
    /// Physics.
    pub physics: Duration,
    /// Drawing the last picture, without showing it. Zero until one has been drawn.
    pub draw: Duration,
}

/// Timings come from outside a game, as input does. So a replay keeps those that a frame has read.
#[derive(Default)]
pub(crate) struct TimingsInput {
    /// What the frame that is running gets. `None` between frames.
    offered: Option<FrameTimings>,
    taken: Option<FrameTimings>,
    /// Some frame has read them, so any text may hold them.
    pub has_been_read: bool,
}

impl TimingsInput {
    pub fn begin_frame(&mut self, timings: FrameTimings) {
        self.offered = Some(timings);
    }

    /// Gives what the frame read, if it did.
    pub fn end_frame(&mut self) -> Option<FrameTimings> {
        self.offered = None;
        self.taken.take()
    }

    fn read(&mut self) -> Option<FrameTimings> {
        self.has_been_read |= self.offered.is_some();
        self.taken = self.offered;
        self.taken
    }
}

impl GameControl {
    /// How long the last whole frame took, as the debug view shows it. It is not reactive.
    ///
    /// Timings differ on every run, so a frame of a [`Replay`](crate::Replay) gets those that were recorded.
    /// Between frames and while drawing, they are always the true ones.
    #[track_caller]
    pub fn timings(self) -> FrameTimings {
        with_runtime(|runtime| runtime.stage.timings_input.read().unwrap_or(runtime.stage.timings))
    }
}
