//! Where a game's sound goes.

use oxel_platform::{Mixer, SAMPLE_RATE};

use super::playback::{Playback, Priority, Start};
use crate::base::error::Origin;
use crate::tree::node::NodeId;
use crate::tree::pace::{GameMode, Pace};
use crate::world::resources::resource;
use crate::world::runtime::Runtime;
use crate::world::spare_time::FrameCursor;

#[derive(Default)]
pub(crate) struct AudioOutput {
    /// Open the device when the first sound plays.
    pub wants_device: bool,
    /// The first sound sets this, so that a game without any does not carry the mixer.
    pub(super) play_frame: Option<fn()>,
    pub(super) mixer: Option<Mixer>,
    /// Present once a headless game is listened to.
    capture: Option<Capture>,
    pub(super) players: Vec<NodeId>,
    pub(super) orphans: Vec<Orphan>,
    /// How many times a sound has been told to play.
    starts: u64,
    /// Scratch for choosing the voices.
    pub(super) priorities: Vec<Priority>,
    /// The players that have just ended, each with the share of the frame that was left.
    pub(super) endings: Vec<(NodeId, f64)>,
}

resource!(AudioOutput);

/// A sound without a node.
pub(super) struct Orphan {
    pub(super) playback: Playback,
    pub(super) pace: Pace,
    pub(super) origin: Origin,
}

/// The mix of the last frame.
#[derive(Default)]
struct Capture {
    samples: Vec<[f32; 2]>,
    /// The part of a sample that is carried to the next frame.
    spare: f64,
}

impl AudioOutput {
    /// Mixes each frame into memory from now on.
    pub fn listen(&mut self) {
        self.mixer.get_or_insert_with(Mixer::in_memory);
        self.capture.get_or_insert_default();
    }

    /// What was heard in the last frame, left and right.
    pub fn captured(&self) -> &[[f32; 2]] {
        self.capture.as_ref().map_or(&[], |capture| &capture.samples)
    }

    /// Plays the rest of a sound that has no node, or whose node with this `mode` has let go of it.
    pub(super) fn adopt(&mut self, playback: Playback, mode: GameMode, origin: Origin) {
        let mode = match mode {
            // The click that closes a pause menu must not wait for the next pause.
            GameMode::Paused | GameMode::Always => GameMode::Always,
            GameMode::Inherit | GameMode::Playing | GameMode::Never => GameMode::Playing,
        };
        self.orphans.push(Orphan { playback, pace: Pace { mode, ..Pace::default() }, origin });
    }

    /// Forgets the sounds that persist. It is for before the first frame, when none has a voice.
    pub fn drop_orphans(&mut self) {
        self.orphans.clear();
    }

    /// Mixes some seconds, if anything listens.
    pub fn capture(&mut self, seconds: f64) {
        let (Some(capture), Some(mixer)) = (&mut self.capture, &mut self.mixer) else { return };
        let due = capture.spare + seconds * f64::from(SAMPLE_RATE);
        capture.spare = due - due.round();
        capture.samples.resize(due.round() as usize, [0.0; 2]);
        mixer.mix(&mut capture.samples);
    }
}

/// The start of a sound that is told to play now: where the timer, tween or sound ended whose handler that is.
pub(super) fn sound_start(runtime: &mut Runtime) -> Start {
    let output = runtime.resources.get_mut::<AudioOutput>();
    output.starts += 1;
    let mut start = Start { serial: output.starts, cursor: FrameCursor::default(), delay: 0.0 };
    if let Some(share) = runtime.spare_share() {
        start.cursor.set(runtime.frame, share);
        start.delay = (1.0 - share) * f64::from(runtime.time.step);
    }
    start
}
