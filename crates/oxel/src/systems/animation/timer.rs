//! `<timer>`.

use std::mem::replace;

use oxel_geometry::Number;
use oxel_macros::Props;

use crate::base::error::Checked;
use crate::base::validate::{Validate, not_negative};
use crate::hooks::handle::handle;
use crate::markup::tag::{FollowUp, Tag};
use crate::tree::node::NodeId;
use crate::world::events::{emit, events};
use crate::world::node::Node;
use crate::world::runtime::{Kind, Mount, Runtime, with_runtime};
use crate::world::spare_time::{FrameCursor, MAX_ROUNDS, overshoot, share_of, warn_of_rounds, with_spare_time};
use crate::world::update_list::Run;

handle! {
    /// A `<timer>`.
    Timer, use_timer
}

/// `<timer>` counts game time, so it waits while the game is paused, unless it has `realTime`.
///
/// A timer, a tween or an animation that its timeout starts begins at that very moment, and not at the end of the frame.
#[track_caller]
pub fn timer() -> Tag<Timer, NeedsDuration> {
    Tag::new("timer", TimerState::default())
}

events! {
    /// A timer has run for its duration. It is already reset, so the handler may play it again. Gives `()`.
    Timeout(());
    /// A timer has counted on. Gives the seconds that it has run.
    TimeChanged(f32);
}

#[derive(Props)]
#[props(handle = Timer)]
#[event(Timeout, on_timeout)]
#[event(TimeChanged, on_time_change)]
pub(crate) struct TimerState {
    /// How long it runs, in seconds.
    #[prop(required, check = not_negative)]
    duration: f32,
    /// It starts when it is mounted.
    #[prop]
    auto_play: bool,
    /// It starts over after each timeout, without losing time: it times out as often in a frame as its duration
    /// fits in that, and once if its duration is 0.
    #[prop(alias = r#loop)]
    looping: bool,
    /// With this it counts whole frames, and times out so many frames after the one in which it reaches its duration.
    #[prop(check = not_negative)]
    late_by: Option<f32>,
    /// It counts every frame in full, whatever the pause, the time scale or a freeze.
    #[prop(set = set_real_time)]
    real_time: bool,
    time: f64,
    is_playing: bool,
    has_timed_out: bool,
    /// It has an updater in game time, and in real time. One that is not playing gives those up, and so costs nothing.
    is_awake: [bool; 2],
    cursor: FrameCursor,
}

fn set_real_time(runtime: &mut Runtime, id: NodeId, real_time: bool) -> Checked<FollowUp> {
    let state = runtime.state_of::<TimerState>(id);
    state.real_time = real_time;
    Ok(FollowUp(state.is_playing.then_some(|node| begin_counting(node.key))))
}

impl Timer {
    /// Starts it, or lets it go on from where it was paused.
    #[track_caller]
    pub fn play(self) {
        let was_playing =
            self.write("play", |runtime, id| Ok(replace(&mut runtime.state_of::<TimerState>(id).is_playing, true)));
        if was_playing == Some(false) {
            begin_counting(self.key);
        }
    }

    /// Starts it as if it had run for some seconds; from 0 it starts over.
    #[track_caller]
    pub fn play_from(self, seconds: impl Number) {
        let seconds = seconds.to_f32();
        let started = self.write("play_from", |runtime, id| {
            seconds.check().and(not_negative(&seconds))?;
            let state = runtime.state_of::<TimerState>(id);
            state.time = seconds.into();
            state.has_timed_out = false;
            state.is_playing = true;
            Ok(())
        });
        if started.is_some() {
            begin_counting(self.key);
        }
    }

    /// Stops it where it is.
    #[track_caller]
    pub fn pause(self) {
        self.change("pause", |state| state.is_playing = false);
    }

    /// Stops it and sets it back to 0.
    #[track_caller]
    pub fn stop(self) {
        self.change("stop", |state| {
            state.time = 0.0;
            state.has_timed_out = false;
            state.is_playing = false;
        });
    }

    /// Whether it is counting.
    #[track_caller]
    pub fn is_playing(self) -> bool {
        self.read_state(|state: &TimerState| state.is_playing)
    }

    /// Whether it has run out, and has neither counted nor been stopped since.
    #[track_caller]
    pub fn has_timed_out(self) -> bool {
        self.read_state(|state: &TimerState| state.has_timed_out)
    }

    /// The seconds that it has run.
    #[track_caller]
    pub fn time(self) -> f32 {
        self.read_state(|state: &TimerState| state.time as f32)
    }

    /// How much of its duration it has run, from 0 to 1.
    #[track_caller]
    pub fn progress(self) -> f32 {
        self.read_state(
            |state: &TimerState| if state.duration > 0.0 { (state.time as f32 / state.duration).min(1.0) } else { 0.0 },
        )
    }

    #[track_caller]
    fn change(self, name: &'static str, change: impl FnOnce(&mut TimerState)) {
        self.write(name, |runtime, id| {
            change(runtime.state_of(id));
            Ok(())
        });
    }
}

/// How far one count has brought a timer.
struct Count {
    time: f32,
    /// After a timeout, the share of the frame that is left.
    spare: Option<f64>,
}

impl TimerState {
    fn stays_awake(&mut self, real_time: bool) -> bool {
        self.is_awake[usize::from(real_time)] = self.is_playing && self.real_time == real_time;
        self.is_awake[usize::from(real_time)]
    }

    /// Counts what is left of a frame that lasts `delta`, up to the next timeout. `None` if there is nothing to count.
    fn count(&mut self, frame: u32, delta: f32) -> Option<Count> {
        let share = self.cursor.take(frame);
        if !self.is_playing || share == 0.0 {
            return None;
        }
        self.time += f64::from(delta) * if self.late_by.is_some() { 1.0 } else { share };
        let counted = self.time - f64::from(delta) * f64::from(self.late_by.unwrap_or(0.0));
        let time = (counted.max(0.0) as f32).min(self.duration);
        // One of no length takes the whole frame, or its loop would never end.
        let has_spare = self.duration > 0.0 && self.late_by.is_none();
        let spare = overshoot(counted, self.duration.into())
            .map(|seconds| if has_spare { share_of(seconds, delta).min(share) } else { 0.0 });
        self.has_timed_out = spare.is_some();
        if let Some(spare) = spare {
            self.time = 0.0;
            self.is_playing = self.looping;
            self.cursor.set(frame, spare);
        }
        Some(Count { time, spare })
    }
}

impl Kind for TimerState {
    fn enter(&mut self, _: &mut Runtime, _: NodeId, _: &mut Mount) -> Checked {
        self.is_playing |= self.auto_play;
        Ok(())
    }

    fn starter(&self) -> Option<fn(NodeId)> {
        self.is_playing.then_some(begin_counting)
    }
}

/// Has a timer that was just started count: from the moment at which something else ended, if that started it.
fn begin_counting(id: NodeId) {
    with_runtime(|runtime| {
        if !runtime.is_started(id) {
            return;
        }
        let (node, frame): (Node, _) = (runtime.handle(id), runtime.frame);
        let state = runtime.state_of::<TimerState>(id);
        let real_time = state.real_time;
        if !replace(&mut state.is_awake[usize::from(real_time)], true) {
            let update = move |delta| {
                let is_its_clock = |runtime: &mut Runtime| runtime.state::<TimerState>(id).map(|state| state.real_time);
                if with_runtime(is_its_clock) == Some(real_time) {
                    tick(node, delta);
                }
                with_runtime(|runtime| {
                    runtime.state_mut::<TimerState>(id).is_some_and(|state| state.stays_awake(real_time))
                })
            };
            runtime.wake_updater(id, Run::ticking(real_time, update));
        }
        if let Some(share) = runtime.spare_share() {
            runtime.state_of::<TimerState>(id).cursor.set(frame, share);
            runtime.queue_spare_tick(node, tick);
        }
    });
}

fn tick(node: Node, delta: f32) {
    for round in 0..=MAX_ROUNDS {
        let count = node.write("update", |runtime, id| {
            let (frame, step) = (runtime.frame, runtime.time.step);
            let state = runtime.state_of::<TimerState>(id);
            Ok(state.count(frame, if state.real_time { step } else { delta }))
        });
        let Some(Count { time, spare }) = count.flatten() else { return };
        let Some(spare) = spare else {
            // A frame with a timeout has reported the whole duration, and that is what stays on show.
            if round == 0 {
                emit::<TimeChanged>(node.key, time);
            }
            return;
        };
        with_spare_time(spare, || {
            emit::<TimeChanged>(node.key, time);
            if node.is_alive() {
                emit::<Timeout>(node.key, ());
            }
        });
    }
    let (subject, origin) = with_runtime(|runtime| {
        let frame = runtime.frame;
        runtime.state_of::<TimerState>(node.key).cursor.take(frame);
        (runtime.describe(node.key), runtime.info[node.key].origin)
    });
    warn_of_rounds(&subject, origin);
}
