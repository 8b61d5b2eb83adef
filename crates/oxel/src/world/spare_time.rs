//! What is left of a frame when a timer, a tween, a keyframe or a sound ends partway through it.
//!
//! Whatever their handlers start is given that time, after the frame's updates or its sounds. So a chain keeps its
//! beat, even where its links are shorter than a frame. The time is kept as a share of the frame, as each node has
//! its own time scale and sound has none.

use std::collections::VecDeque;

use super::catch_up::catch_up_with;
use super::node::Node;
use super::resources::resource;
use super::runtime::{Runtime, with_resource, with_runtime};
use super::subscriber::Subscriber;
use crate::base::error::Origin;
use crate::base::warnings::warn;

/// How many timeouts, keyframes or links of a chain may follow each other in one frame.
pub(crate) const MAX_ROUNDS: usize = 4000;

/// Deltas are rounded, so sixty of them may fall this far short of a second.
const TIME_TOLERANCE: f64 = 1e-5;

#[derive(Default)]
pub(crate) struct SpareTime {
    /// While such a handler runs: the share of the frame that is left, from 0 to 1.
    share: Option<f64>,
    late_ticks: VecDeque<LateTick>,
}

resource!(SpareTime);

/// Something that was started with time to spare.
struct LateTick {
    subscriber: Subscriber,
    origin: Origin,
    tick: Tick,
}

/// Each is given the seconds of the whole frame, and knows its own share of them.
enum Tick {
    Node(Node, fn(Node, f32)),
    Closure(Box<dyn FnOnce(f32)>),
}

/// How much of a frame a timer, an animation player or a sound has yet to count.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct FrameCursor {
    frame: Option<u32>,
    share_left: f64,
}

impl FrameCursor {
    /// Moves to the end of a frame, and gives the share of it that was left.
    pub fn take(&mut self, frame: u32) -> f64 {
        let share = if self.frame == Some(frame) { self.share_left } else { 1.0 };
        self.set(frame, 0.0);
        share
    }

    pub fn set(&mut self, frame: u32, share_left: f64) {
        *self = Self { frame: Some(frame), share_left };
    }
}

/// The seconds by which `elapsed` is past `duration`, once it has reached that but for rounding.
pub(crate) fn overshoot(elapsed: f64, duration: f64) -> Option<f64> {
    // A fixed tolerance would make what is very short run fast. Over minutes, the step's own rounding outgrows it.
    let tolerance = (TIME_TOLERANCE * duration.min(1.0)).max(f64::from(f32::EPSILON) * duration);
    (elapsed + tolerance >= duration).then(|| (elapsed - duration).max(0.0))
}

/// What share some seconds are of a frame that lasts `delta`.
pub(crate) fn share_of(seconds: f64, delta: f32) -> f64 {
    if delta > 0.0 { (seconds / f64::from(delta)).clamp(0.0, 1.0) } else { 0.0 }
}

/// Runs the handlers of something that ended with a share of the frame to spare.
pub(crate) fn with_spare_time(share: f64, handlers: impl FnOnce()) {
    let outer = with_resource(|spare_time: &mut SpareTime| spare_time.share.replace(share));
    handlers();
    with_resource(|spare_time: &mut SpareTime| spare_time.share = outer);
}

impl SpareTime {
    /// Has `tick` called later in this frame, at the pace of the subscriber's node.
    pub fn queue(&mut self, subscriber: Subscriber, origin: Origin, tick: impl FnOnce(f32) + 'static) {
        self.late_ticks.push_back(LateTick { subscriber, origin, tick: Tick::Closure(Box::new(tick)) });
    }
}

impl Runtime {
    /// The share of the frame that is to spare, inside [`with_spare_time`].
    pub fn spare_share(&self) -> Option<f64> {
        self.resources.get::<SpareTime>().share
    }

    /// Has a node's `tick` called later in this frame, if there is time to spare.
    pub fn queue_spare_tick(&mut self, node: Node, tick: fn(Node, f32)) {
        let spare_time = self.resources.get_mut::<SpareTime>();
        if spare_time.share.is_some_and(|share| share > 0.0) {
            spare_time.late_ticks.push_back(LateTick {
                subscriber: Subscriber::inline(node.key),
                origin: self.info[node.key].origin,
                tick: Tick::Node(node, tick),
            });
        }
    }
}

/// Gives the rest of the frame to what was started partway through it, and then to what that starts in turn.
pub(crate) fn run_late_ticks() {
    let next = || with_resource(|spare_time: &mut SpareTime| spare_time.late_ticks.pop_front());
    for _ in 0..MAX_ROUNDS {
        let count = with_resource(|spare_time: &mut SpareTime| spare_time.late_ticks.len());
        if count == 0 {
            return;
        }
        std::iter::from_fn(next).take(count).for_each(LateTick::run);
    }
    std::iter::from_fn(next).for_each(|late_tick| warn_of_rounds("a chain of timers or tweens", late_tick.origin));
}

#[cold]
pub(crate) fn warn_of_rounds(subject: &str, origin: Origin) {
    let message = format!(
        "{subject} came round more than {MAX_ROUNDS} times in one frame, and the rest were skipped; \
         make it longer, or its time scale smaller (at {origin})"
    );
    warn(origin, message);
}

impl LateTick {
    fn run(self) {
        let Self { subscriber, tick, .. } = self;
        match tick {
            Tick::Node(node, _) => catch_up_with(node.key),
            Tick::Closure(_) => _ = subscriber.is_still_running(),
        }
        let delta = with_runtime(|runtime| {
            let id = match (&tick, runtime.owner_with_roots(subscriber)) {
                (Tick::Node(node, _), _) => runtime.living(*node),
                (Tick::Closure(_), Some((owner, _))) => return runtime.delta_of_roots(owner),
                (Tick::Closure(_), None) => runtime.node_of(subscriber),
            };
            runtime.time.frame.delta_at(runtime.tree[id?].pace)
        });
        if let Some(delta) = delta {
            subscriber.call(|| match tick {
                Tick::Node(node, tick) => tick(node, delta),
                Tick::Closure(tick) => tick(delta),
            });
        }
    }
}
