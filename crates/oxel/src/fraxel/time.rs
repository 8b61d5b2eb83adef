//! The browser's timers, on the game's frames. As there, they go on through a pause and outlive their component.

use oxel_macros::scene;
use oxel_reactive::untrack;

use super::js::map::Map;
use super::js::var::Global;
use crate::game::control::use_game;
use crate::tree::pace::GameMode;
use crate::world::node::Node;
use crate::world::runtime::with_runtime;

/// A frame's length has the rounding of an `f32`, which must not cost a timer a frame.
const TOLERANCE_MS: f64 = 1e-3;

/// The node of each timer that is waiting, by its id.
const WAITING: Global<Map<f64, Node>> = Global::new(Map::new);
const LAST_ID: Global<f64> = Global::new(|| 0.0);

/// Calls `tick` in each frame from the next on, until the node that this gives is destroyed.
#[track_caller]
pub(super) fn every_frame(tick: impl FnMut() + 'static) -> Option<Node> {
    use_game().spawn(scene! { <transform gameMode={GameMode::Always} onUpdate={tick} /> })
}

/// The milliseconds that the game's frames have taken so far. It stands for `performance.now()` and `Date.now()`.
#[track_caller]
pub fn now() -> f64 {
    let frames_a_second = 1.0 / with_runtime(|runtime| runtime.time.step);
    untrack(|| use_game().frame_count()) as f64 * 1000.0 / f64::from((frames_a_second * 100.0).round() / 100.0)
}

/// Calls a function once, after some milliseconds. Gives an id for [`clear_timeout`].
#[track_caller]
pub fn set_timeout(then: impl FnMut() + 'static, milliseconds: f64) -> f64 {
    start(then, milliseconds, false)
}

/// Calls a function every so many milliseconds, but at most once in a frame. Gives an id for [`clear_timeout`].
#[track_caller]
pub fn set_interval(then: impl FnMut() + 'static, milliseconds: f64) -> f64 {
    start(then, milliseconds, true)
}

/// Calls a function in the next frame, with [`now`]. Gives an id for [`clear_timeout`].
#[track_caller]
pub fn request_animation_frame(mut then: impl FnMut(f64) + 'static) -> f64 {
    set_timeout(move || then(now()), 0.0)
}

/// Cancels a timeout, an interval or an animation frame, if it is still waiting.
pub fn clear_timeout(id: impl Into<Option<f64>>) {
    let waiting = WAITING.get();
    if let Some(id) = id.into() {
        waiting.get(id).into_iter().for_each(Node::destroy);
        waiting.delete(id);
    }
}

#[track_caller]
fn start(mut then: impl FnMut() + 'static, milliseconds: f64, repeats: bool) -> f64 {
    let (id, delay) = (LAST_ID.get() + 1.0, milliseconds.max(0.0));
    let mut due = now() + delay;
    let node = every_frame(move || {
        if now() + TOLERANCE_MS >= due {
            due += delay;
            then();
            clear_timeout((!repeats).then_some(id));
        }
    });
    LAST_ID.set(id);
    node.into_iter().for_each(|node| WAITING.get().set(id, node));
    id
}
