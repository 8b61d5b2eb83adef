//! The frame's sound: which sounds move on, which of them are heard, and where they go.

use oxel_platform::{MAX_VOICES, Mixer, SAMPLE_RATE};

use super::PlayerState;
use super::events::{AudioFailed, Ended};
use super::playback::{Playback, Priority, Start, TOLERANCE};
use crate::error::Origin;
use crate::hooks::events::emit;
use crate::hooks::spare_time::{self, FrameCursor};
use crate::runtime::{Runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::inherit::Pace;
use crate::warnings::warn;
use crate::{Error, ErrorKind, GameMode};

/// How many sounds may follow each other within one frame. The next waits for the frame after. It is far below
/// [`spare_time::MAX_ROUNDS`], as each link visits every sound and takes a voice.
const MAX_CHAIN: usize = 64;

/// Where a game's sound goes.
#[derive(Default)]
pub(crate) struct Speakers {
    /// Open the device when the first sound plays.
    pub wants_device: bool,
    mixer: Option<Mixer>,
    /// Present once a headless game is listened to.
    capture: Option<Capture>,
    players: Vec<NodeId>,
    orphans: Vec<Orphan>,
    /// How many times a sound has been told to play.
    starts: u64,
    /// Scratch for choosing the voices.
    priorities: Vec<Priority>,
    /// The players that have just ended, each with the share of the frame that was left.
    endings: Vec<(NodeId, f64)>,
}

/// A sound that plays on after its node is destroyed.
struct Orphan {
    playback: Playback,
    pace: Pace,
    origin: Origin,
}

/// The mix of the last frame.
#[derive(Default)]
struct Capture {
    samples: Vec<[f32; 2]>,
    /// The part of a sample that is carried to the next frame.
    spare: f64,
}

/// Who plays a sound that is visited.
#[derive(Clone, Copy)]
struct Owner {
    player: Option<NodeId>,
    origin: Origin,
    /// It is not held by a pause or by being inactive.
    runs: bool,
}

impl Speakers {
    /// Mixes each frame into memory from now on.
    pub fn listen(&mut self) {
        self.mixer.get_or_insert_with(Mixer::in_memory);
        self.capture.get_or_insert_default();
    }

    /// What was heard in the last frame, left and right.
    pub fn captured(&self) -> &[[f32; 2]] {
        self.capture.as_ref().map_or(&[], |capture| &capture.samples)
    }

    pub(super) fn add_player(&mut self, id: NodeId) {
        self.players.push(id);
    }

    /// Plays the rest of a sound whose node, with this `mode`, is destroyed.
    pub(super) fn adopt(&mut self, mut playback: Playback, mode: GameMode, origin: Origin) {
        playback.looping = false;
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
    pub(super) fn capture(&mut self, seconds: f64) {
        let (Some(capture), Some(mixer)) = (&mut self.capture, &mut self.mixer) else { return };
        let due = capture.spare + seconds * f64::from(SAMPLE_RATE);
        capture.spare = due - due.round();
        capture.samples.resize(due.round() as usize, [0.0; 2]);
        mixer.mix(&mut capture.samples);
    }

    /// Plays what each sound has left of this frame. If the device fails to open, gives the error and the player
    /// that wanted it.
    fn play(&mut self, runtime: &mut Runtime) -> Option<(NodeId, Error)> {
        let step = f64::from(runtime.settings.step);
        let frame = runtime.frame;
        let failure = self.open_device(runtime);
        let least = self.least_priority_heard(runtime);
        for_each_sound(runtime, &self.players, &mut self.orphans, |playback, owner| {
            let seconds = playback.start.cursor.take(frame) * step;
            if seconds <= TOLERANCE {
                return;
            }
            let is_heard = owner.runs && playback.priority().is_some_and(|priority| priority >= least);
            match self.mixer.as_mut().filter(|_| is_heard) {
                Some(mixer) => playback.sound(mixer, step - seconds),
                None => playback.silence(),
            }
            if owner.runs
                && let Some(played) = playback.advance(seconds)
            {
                self.endings.extend(owner.player.map(|id| (id, (seconds - played) / step)));
            }
        });
        self.orphans.retain(|orphan| orphan.playback.is_playing());
        failure
    }

    fn open_device(&mut self, runtime: &mut Runtime) -> Option<(NodeId, Error)> {
        if !self.wants_device {
            return None;
        }
        let mut first = None;
        for_each_sound(runtime, &self.players, &mut self.orphans, |playback, owner| {
            first = first.or((owner.runs && playback.is_playing()).then_some(owner));
        });
        let owner = first?;
        self.wants_device = false;
        let error = Mixer::on_device().map(|mixer| self.mixer = Some(mixer)).err()?;
        warn(owner.origin, error.to_string());
        Some((owner.player?, Error::new(ErrorKind::NoSound, error.to_string())))
    }

    fn least_priority_heard(&mut self, runtime: &mut Runtime) -> Priority {
        self.priorities.clear();
        if self.mixer.is_some() && self.players.len() + self.orphans.len() > MAX_VOICES {
            for_each_sound(runtime, &self.players, &mut self.orphans, |playback, owner| {
                self.priorities.extend(playback.priority().filter(|_| owner.runs));
            });
        }
        let unheard = self.priorities.len().checked_sub(MAX_VOICES);
        unheard.map_or_else(Priority::default, |unheard| *self.priorities.select_nth_unstable(unheard).1)
    }
}

impl Runtime {
    /// The start of a sound that is told to play now: where the timer, tween or sound ended whose handler that is.
    pub(super) fn sound_start(&mut self) -> Start {
        self.stage.speakers.starts += 1;
        let mut start = Start { serial: self.stage.speakers.starts, cursor: FrameCursor::default(), delay: 0.0 };
        if let Some(share) = self.updates.spare_time.share() {
            start.cursor.set(self.frame, share);
            start.delay = (1.0 - share) * f64::from(self.settings.step);
        }
        start
    }
}

fn for_each_sound(
    runtime: &mut Runtime,
    players: &[NodeId],
    orphans: &mut [Orphan],
    mut visit: impl FnMut(&mut Playback, Owner),
) {
    let is_paused = runtime.stage.frame_time.is_paused;
    for &id in players {
        let runs = runtime.tree[id].pace.runs(is_paused);
        let owner = Owner { player: Some(id), origin: runtime.tree.info[id].origin, runs };
        visit(&mut runtime.state_of::<PlayerState>(id).playback, owner);
    }
    for Orphan { playback, pace, origin } in orphans {
        visit(playback, Owner { player: None, origin, runs: pace.runs(is_paused) });
    }
}

/// Plays one frame of every sound.
pub(crate) fn step_all() {
    for _ in 0..MAX_CHAIN {
        let (failure, mut endings) = with_runtime(|runtime| {
            let mut speakers = std::mem::take(&mut runtime.stage.speakers);
            speakers.players.retain(|&id| runtime.tree.is_alive(id));
            let failure = speakers.play(runtime);
            let endings = std::mem::take(&mut speakers.endings);
            runtime.stage.speakers = speakers;
            (failure, endings)
        });
        if let Some((id, error)) = failure {
            emit::<AudioFailed>(id, error);
        }
        let has_any_ended = !endings.is_empty();
        for (id, share) in endings.drain(..) {
            if with_runtime(|runtime| runtime.tree.is_alive(id)) {
                spare_time::with_share(share, || emit::<Ended>(id, ()));
            }
        }
        with_runtime(|runtime| runtime.stage.speakers.endings = endings);
        if !has_any_ended {
            break;
        }
        spare_time::catch_up();
    }
    with_runtime(|runtime| runtime.stage.speakers.capture(runtime.settings.step.into()));
}
