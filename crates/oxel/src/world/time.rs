//! How game time passes.

use crate::tree::pace::Pace;

pub(crate) struct GameTime {
    /// The seconds of one frame.
    pub step: f32,
    /// By the game itself.
    pub is_paused: bool,
    /// By a modal.
    pub is_held: bool,
    pub scale: f32,
    /// So many frames from the next on have no game time.
    pub frozen_frames: u32,
    pub frame: FrameTime,
}

/// The pause and the time scale as they were before a frame's first update. All its phases go by that: physics must
/// replay a move in the seconds that it was made for, and what a press resumes must not hear that press.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct FrameTime {
    pub is_paused: bool,
    /// The seconds of game time.
    pub delta: f32,
}

impl GameTime {
    pub fn new(step: f32) -> Self {
        Self { step, is_paused: false, is_held: false, scale: 1.0, frozen_frames: 0, frame: FrameTime::default() }
    }

    /// How many frames some seconds of real time are. Any time at all takes one.
    pub fn frames_in(&self, seconds: f32) -> u32 {
        ((seconds / self.step).round() as u32).max(u32::from(seconds > 0.0))
    }

    /// Fixes the pause and the seconds of the frame that is beginning. Says whether they differ from the last one's.
    pub fn begin_frame(&mut self) -> bool {
        let scale = if self.frozen_frames > 0 { 0.0 } else { self.scale };
        self.frozen_frames = self.frozen_frames.saturating_sub(1);
        let frame = FrameTime { is_paused: self.is_paused || self.is_held, delta: self.step * scale };
        std::mem::replace(&mut self.frame, frame) != frame
    }
}

impl FrameTime {
    /// The seconds that the frame gives a node. `None` if it waits.
    #[inline]
    pub fn delta_at(self, pace: Pace) -> Option<f32> {
        pace.runs(self.is_paused).then_some(self.delta * pace.time_scale)
    }
}
