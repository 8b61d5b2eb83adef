//! The frame's sound: which sounds move on, and which of them are heard.

use oxel_platform::{MAX_VOICES, Mixer};
use oxel_reactive::flush;

use super::buses::Buses;
use super::events::{AudioFailed, Ended};
use super::listener::Placement;
use super::output::{AudioOutput, Orphan};
use super::playback::{Playback, Priority, TOLERANCE};
use super::player::AudioState;
use crate::base::error::{Error, ErrorKind, Origin};
use crate::base::warnings::warn;
use crate::systems::camera::screen::Screen;
use crate::tree::node::NodeId;
use crate::world::events::emit;
use crate::world::runtime::{Runtime, with_runtime};
use crate::world::spare_time::{run_late_ticks, with_spare_time};

/// How many sounds may follow each other within one frame. The next waits for the frame after. It is far below
/// [`MAX_ROUNDS`](crate::world::spare_time::MAX_ROUNDS), as each link visits every sound and takes a voice.
const MAX_CHAIN: usize = 64;

/// Who plays a sound that is visited.
#[derive(Clone, Copy)]
struct Player {
    node: Option<NodeId>,
    origin: Origin,
    /// It is not held by a pause or by being inactive.
    runs: bool,
}

impl AudioOutput {
    /// Plays what each sound has left of this frame. If the device fails to open, gives the error and the player
    /// that wanted it.
    fn play(&mut self, runtime: &mut Runtime) -> Option<(NodeId, Error)> {
        let step = f64::from(runtime.time.step);
        let frame = runtime.frame;
        self.set_gains(runtime);
        let failure = self.open_device(runtime);
        let least = self.least_priority_heard(runtime);
        for_each_sound(runtime, &self.players, &mut self.orphans, |playback, player| {
            let seconds = playback.start.cursor.take(frame) * step;
            if seconds <= TOLERANCE {
                return;
            }
            let is_heard = player.runs && playback.priority().is_some_and(|priority| priority >= least);
            match self.mixer.as_mut().filter(|_| is_heard) {
                Some(mixer) => playback.sound(mixer, step - seconds),
                None => playback.silence(),
            }
            if player.runs
                && let Some(played) = playback.advance(seconds)
            {
                self.endings.extend(player.node.map(|id| (id, (seconds - played) / step)));
            }
        });
        self.orphans.retain(|orphan| orphan.playback.is_playing());
        failure
    }

    /// Works out what its bus and its place do to each sound.
    fn set_gains(&mut self, runtime: &mut Runtime) {
        let mut screen = Screen::at(runtime.now());
        for &id in &self.players {
            let Some(state) = runtime.state::<AudioState>(id) else { continue };
            let (bus_gain, range) = (runtime.resources.get::<Buses>().gain(state.playback.bus), state.range);
            let placement = if state.positional {
                runtime.flush_transforms();
                Placement::of(
                    runtime,
                    screen.world_transform_of(runtime, id),
                    runtime.tree.global(id).translation,
                    range,
                )
            } else {
                Placement::NEAR
            };
            let playback = &mut runtime.state_of::<AudioState>(id).playback;
            playback.bus_gain = bus_gain;
            playback.placement = placement;
        }
        for Orphan { playback, .. } in &mut self.orphans {
            playback.bus_gain = runtime.resources.get::<Buses>().gain(playback.bus);
        }
    }

    fn open_device(&mut self, runtime: &mut Runtime) -> Option<(NodeId, Error)> {
        if !self.wants_device {
            return None;
        }
        let mut first = None;
        for_each_sound(runtime, &self.players, &mut self.orphans, |playback, player| {
            first = first.or((player.runs && playback.is_playing()).then_some(player));
        });
        let player = first?;
        self.wants_device = false;
        let (mixer, error) = Mixer::on_device();
        self.mixer = mixer;
        let error = error?;
        warn(player.origin, error.to_string());
        Some((player.node?, Error::new(ErrorKind::NoSound, error.to_string())))
    }

    fn least_priority_heard(&mut self, runtime: &mut Runtime) -> Priority {
        self.priorities.clear();
        if self.mixer.is_some() && self.players.len() + self.orphans.len() > MAX_VOICES {
            for_each_sound(runtime, &self.players, &mut self.orphans, |playback, player| {
                self.priorities.extend(playback.priority().filter(|_| player.runs));
            });
        }
        let unheard = self.priorities.len().checked_sub(MAX_VOICES);
        unheard.map_or_else(Priority::default, |unheard| *self.priorities.select_nth_unstable(unheard).1)
    }
}

fn for_each_sound(
    runtime: &mut Runtime,
    players: &[NodeId],
    orphans: &mut [Orphan],
    mut visit: impl FnMut(&mut Playback, Player),
) {
    let is_paused = runtime.time.frame.is_paused;
    for &id in players {
        let runs = runtime.tree[id].pace.runs(is_paused);
        let player = Player { node: Some(id), origin: runtime.info[id].origin, runs };
        let playback = &mut runtime.state_of::<AudioState>(id).playback;
        let was_playing = playback.is_playing();
        visit(playback, player);
        if was_playing {
            runtime.watches.touch(id);
        }
    }
    for Orphan { playback, pace, origin } in orphans {
        visit(playback, Player { node: None, origin, runs: pace.runs(is_paused) });
    }
}

/// Plays one frame of every sound.
pub(crate) fn play_sounds() {
    with_runtime(|runtime| runtime.resources.get::<AudioOutput>().play_frame).inspect(|play_frame| play_frame());
}

/// Has the frame play sounds from now on.
pub(crate) fn install(runtime: &mut Runtime) {
    runtime.resources.get_mut::<AudioOutput>().play_frame = Some(play_frame);
}

fn play_frame() {
    for _ in 0..MAX_CHAIN {
        let (failure, mut endings) = with_runtime(|runtime| {
            let mut output = std::mem::take(runtime.resources.get_mut::<AudioOutput>());
            output.players.retain(|&id| runtime.tree.is_alive(id));
            let failure = output.play(runtime);
            let endings = std::mem::take(&mut output.endings);
            *runtime.resources.get_mut() = output;
            (failure, endings)
        });
        if let Some((id, error)) = failure {
            emit::<AudioFailed>(id, error);
        }
        let has_any_ended = !endings.is_empty();
        for (id, share) in endings.drain(..) {
            if with_runtime(|runtime| runtime.tree.is_alive(id)) {
                with_spare_time(share, || emit::<Ended>(id, ()));
            }
        }
        with_runtime(|runtime| runtime.resources.get_mut::<AudioOutput>().endings = endings);
        if !has_any_ended {
            break;
        }
        run_late_ticks();
        flush();
    }
    with_runtime(|runtime| runtime.resources.get_mut::<AudioOutput>().capture(runtime.time.step.into()));
}
