//! The timings that a game reads.

use crate::systems::debug::timings::FrameTimings;
use crate::world::resources::resource;

/// Timings come from outside a game, as input does. So a replay keeps those that a frame has read.
#[derive(Default)]
pub(crate) struct Timings {
    /// As last measured.
    pub measured: FrameTimings,
    /// What the frame that is running gets. `None` between frames.
    offered: Option<FrameTimings>,
    taken: Option<FrameTimings>,
    /// Some frame has read them, so any text may hold them.
    pub has_been_read: bool,
}

resource!(Timings);

impl Timings {
    /// `recorded` are those that a replay has for this frame.
    pub fn begin_frame(&mut self, recorded: Option<FrameTimings>) {
        self.offered = recorded.or(Some(self.measured));
    }

    /// Gives what the frame read, if it did.
    pub fn end_frame(&mut self) -> Option<FrameTimings> {
        self.offered = None;
        self.taken.take()
    }

    pub fn read(&mut self) -> FrameTimings {
        self.has_been_read |= self.offered.is_some();
        self.taken = self.offered;
        self.taken.unwrap_or(self.measured)
    }
}
