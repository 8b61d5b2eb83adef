//! The state of a game that belongs to no one node.

use super::seeding::FirstMount;
use super::timings::TimingsInput;
use crate::input::pointer::Pointer;
use crate::random::Generator;
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::inherit::Pace;
use crate::tree::transform::Moment;
use crate::{FrameTimings, Signal, use_signal};

pub(crate) type AttachJoint = fn(&mut Runtime, NodeId);

/// The pause and the time scale as they were before a frame's first update. All its phases go by that: physics must
/// replay a move in the seconds that it was made for, and what a press resumes must not hear that press.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameTime {
    pub is_paused: bool,
    /// The seconds of game time.
    pub delta: f32,
}

impl FrameTime {
    /// The seconds that the frame gives a node. `None` if it waits.
    #[inline]
    pub fn delta_at(self, pace: Pace) -> Option<f32> {
        pace.runs(self.is_paused).then_some(self.delta * pace.time_scale)
    }
}

pub(crate) struct Stage {
    pub is_paused: bool,
    /// Losing the focus paused it, so regaining that resumes it.
    pub is_paused_by_blur: bool,
    pub time_scale: f32,
    pub frame_time: FrameTime,
    pub has_quit: bool,
    pub has_warned_of_escape: bool,
    pub timings: FrameTimings,
    pub timings_input: TimingsInput,
    pub fresh_seeds: Generator,
    /// Present while a window may still give the game a seed.
    pub first_mount: Option<FirstMount>,
    /// The game's callbacks are drawing a picture. How often that happens varies, so it must not reach the state.
    pub is_drawing: bool,
    /// What `Random` gives meanwhile.
    pub drawing_random: Generator,

    /// Each `<Scene>` by its name.
    pub scenes: Vec<(String, NodeId)>,
    pub scene: Signal<Option<String>>,
    pub next_scene: Option<String>,
    /// The scene that was last changed to has mounted.
    pub has_scene_mounted: bool,

    // The nodes that a phase of the frame visits. The dead are dropped when it next does.
    pub cameras: Vec<NodeId>,
    pub canvases: Vec<NodeId>,
    pub drawn_listeners: Vec<NodeId>,
    pub joints: Vec<(NodeId, AttachJoint)>,
    pub rays: Vec<NodeId>,
    pub pointer: Pointer,
    #[cfg(feature = "audio")]
    pub speakers: crate::tags::audio_player::Speakers,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            is_paused: false,
            is_paused_by_blur: false,
            time_scale: 1.0,
            frame_time: FrameTime::default(),
            has_quit: false,
            has_warned_of_escape: false,
            timings: FrameTimings::default(),
            timings_input: TimingsInput::default(),
            fresh_seeds: Generator::default(),
            first_mount: None,
            is_drawing: false,
            drawing_random: Generator::default(),
            scenes: Vec::new(),
            scene: use_signal(None),
            next_scene: None,
            has_scene_mounted: false,
            cameras: Vec::new(),
            canvases: Vec::new(),
            drawn_listeners: Vec::new(),
            joints: Vec::new(),
            rays: Vec::new(),
            pointer: Pointer::default(),
            #[cfg(feature = "audio")]
            speakers: Default::default(),
        }
    }
}

impl Runtime {
    /// Fixes the pause and the seconds of the frame that is beginning.
    pub fn fix_frame_time(&mut self) {
        let stage = &mut self.stage;
        stage.frame_time = FrameTime { is_paused: stage.is_paused, delta: self.settings.step * stage.time_scale };
    }

    /// The state after the last step.
    pub fn now(&self) -> Moment {
        Moment { frame: self.frame, progress: 1.0 }
    }
}
