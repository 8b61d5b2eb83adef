//! `<timer>`.

use super::needs;
use crate::hooks::events::emit;
use crate::hooks::home::Subscriber;
use crate::hooks::updates;
use crate::markup::component::Given;
use crate::markup::define::{events, handle, handlers, props};
use crate::markup::rules::{Rule, not_negative};
use crate::tree::kind::Kind;
use crate::{Node, Number, Tag};

/// Deltas are rounded, so sixty of them may fall this far short of a second.
pub(crate) const TIME_TOLERANCE: f64 = 1e-5;

handle! {
    /// A `<timer>`.
    Timer: TimerState, use_timer
}

/// `<timer>` counts game time, so it waits while the game is paused.
#[track_caller]
pub fn timer() -> Tag<Timer, needs::duration> {
    Tag::new("timer", TimerState::default())
}

#[derive(Default)]
struct TimerState {
    duration: f32,
    auto_play: bool,
    looping: bool,
    time: f64,
    is_playing: bool,
}

props!(Timer: TimerState {
    /// How long it runs, in seconds.
    duration: f32 where not_negative, needs (Given, B) => set_duration;
    /// It starts when it is mounted. Default false.
    auto_play: bool;
    /// It starts over after each timeout, without losing time. Default false.
    looping | r#loop: bool => set_looping;
});

pub(crate) mod events {
    super::events! {
        /// A timer has run for its duration. It is already reset, so the handler may play it again. Gives `()`.
        Timeout(());
        /// A timer has counted on. Gives the seconds that it has run.
        TimeChanged(f32);
    }
}
use self::events::{TimeChanged, Timeout};

handlers!(Timer {
    Timeout => on_timeout;
    TimeChanged => on_time_change;
});

impl Timer {
    /// Starts it, or lets it go on from where it was paused.
    #[track_caller]
    pub fn play(self) {
        self.change("play", |state| state.is_playing = true);
    }

    /// Starts it as if it had run for some seconds; from 0 it starts over.
    #[track_caller]
    pub fn play_from(self, seconds: impl Number) {
        let seconds = seconds.to_f32();
        self.write("play_from", |runtime, id| {
            let state = runtime.state_of::<TimerState>(id);
            seconds
                .check()
                .and(not_negative(&seconds))
                .map(|()| (state.time, state.is_playing) = (seconds.into(), true))
        });
    }

    /// Stops it where it is.
    #[track_caller]
    pub fn pause(self) {
        self.change("pause", |state| state.is_playing = false);
    }

    /// Stops it and sets it back to 0.
    #[track_caller]
    pub fn stop(self) {
        self.change("stop", |state| (state.time, state.is_playing) = (0.0, false));
    }

    /// Whether it is counting.
    #[track_caller]
    pub fn is_playing(self) -> bool {
        self.read_state(|state: &TimerState| state.is_playing)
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

impl TimerState {
    /// The time that it has now run, and whether that is all of it. `None` while it is not playing.
    fn count(&mut self, delta: f32) -> Option<(f32, bool)> {
        if !self.is_playing {
            return None;
        }
        self.time += f64::from(delta);
        let (reached, duration) = ((self.time as f32).min(self.duration), f64::from(self.duration));
        let is_over = self.time + TIME_TOLERANCE >= duration;
        if is_over {
            // At most one timeout a frame, so a very short loop must not pile up a debt.
            (self.time, self.is_playing) =
                if self.looping { ((self.time - duration).clamp(0.0, duration), true) } else { (0.0, false) };
        }
        Some((reached, is_over))
    }
}

impl Kind for TimerState {
    fn enter(&mut self, _: &mut crate::runtime::Runtime, _: crate::tree::NodeId) -> crate::error::Checked {
        self.is_playing |= self.auto_play;
        Ok(())
    }

    fn starter(&self) -> Option<fn(Node)> {
        Some(|node| {
            updates::add(Some(node.key), Subscriber::inline(node.key), Box::new(move |delta| tick(node, delta)))
        })
    }
}

fn tick(node: Node, delta: f32) {
    if let Some((time, is_over)) =
        node.write("update", |runtime, id| Ok(runtime.state_of::<TimerState>(id).count(delta))).flatten()
    {
        emit::<TimeChanged>(node.key, time);
        if is_over && node.is_alive() {
            emit::<Timeout>(node.key, ());
        }
    }
}
