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

impl GameControl {
    /// How long the last whole frame took, as the debug view shows it. It is not reactive.
    ///
    /// Timings differ on every run. Show them as text or on a `<canvas>`: a game that moves a node or takes a
    /// decision by them cannot be replayed.
    #[track_caller]
    pub fn timings(self) -> FrameTimings {
        with_runtime(|runtime| runtime.stage.timings)
    }
}
