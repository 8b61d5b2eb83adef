//! How long the phases of a frame take.

use std::time::Duration;

/// The real time that each phase of a frame took, from [`GameControl::timings`](crate::GameControl::timings).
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
