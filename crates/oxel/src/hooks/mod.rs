//! Hooks: what a component calls to get state, nodes and callbacks that end when it does.

pub(crate) mod context;
pub(crate) mod derived;
pub(crate) mod events;
pub(crate) mod holdings;
pub(crate) mod home;
pub(crate) mod nodes;
pub(crate) mod press;
pub(crate) mod spare_time;
pub(crate) mod time;
pub(crate) mod trigger;
pub(crate) mod updates;

use std::panic::Location;

use oxel_reactive::{Timing, create_computed, create_effect, create_signal, on_cleanup};

use self::home::Subscriber;
use crate::markup::mount::Start;
use crate::runtime::with_runtime;
use crate::{Computed, Signal};

/// What an effect or [`use_mount`] may return: nothing, or a closure that undoes what it did.
#[diagnostic::on_unimplemented(
    message = "an effect returns nothing or a cleanup closure, not `{Self}`",
    label = "end it with `;`"
)]
pub trait Cleanup: sealed::Cleanup {}

#[diagnostic::do_not_recommend]
impl<T: sealed::Cleanup> Cleanup for T {}

mod sealed {
    pub trait Cleanup: 'static {
        fn register(self);
    }

    impl Cleanup for () {
        fn register(self) {}
    }

    impl<F: FnOnce() + 'static> Cleanup for F {
        fn register(self) {
            super::use_cleanup(self);
        }
    }
}

/// A value that props, effects and computeds follow.
///
/// ```
/// # use oxel::prelude::*;
/// # let mut game = Headless::new(320, 180);
/// let score = use_signal(0);
/// game.mount(scene! { <text text={move || format!("Score: {}", score.get())} /> });
/// score.update(|score| *score += 10);
/// ```
#[track_caller]
pub fn use_signal<T: 'static>(value: T) -> Signal<T> {
    create_signal(value)
}

/// A value worked out from signals and node getters, again as soon as one of them changes.
#[track_caller]
pub fn use_computed<T: PartialEq + 'static>(mut compute: impl FnMut() -> T + 'static) -> Computed<T> {
    let home = home::current();
    create_computed(move || home::at(home, &mut compute))
}

/// Runs `effect` in the next frame, after the updates and before collision, and again in each
/// frame in which something that it read has changed. Its own writes do not run it again.
///
/// It may return a closure, which runs before the next time and when the component ends.
#[track_caller]
pub fn use_effect<C: Cleanup>(effect: impl FnMut() -> C + 'static) {
    schedule(Timing::Early, effect);
}

/// Like [`use_effect`], but after physics, so it sees the positions that are about to be drawn.
#[track_caller]
pub fn use_post_physics_effect<C: Cleanup>(effect: impl FnMut() -> C + 'static) {
    schedule(Timing::Late, effect);
}

#[track_caller]
fn schedule<C: Cleanup>(timing: Timing, mut effect: impl FnMut() -> C + 'static) {
    let subscriber = Subscriber::here();
    create_effect(timing, Location::caller(), move || subscriber.call_tracked(&mut effect).register());
}

/// Runs `mounted` once, when the component's nodes are mounted and their refs bound.
///
/// It may return a closure, which runs when the component ends.
#[track_caller]
pub fn use_mount<C: Cleanup>(mounted: impl FnOnce() -> C + 'static) {
    let subscriber = Subscriber::here();
    let task = move || {
        if let Some(owner) = subscriber.owner.filter(|owner| owner.is_running()) {
            let cleanup = subscriber.call(mounted);
            home::at(subscriber.home, || owner.run(|| cleanup.register()));
        }
    };
    with_runtime(|runtime| runtime.mounting.hooks.push(Start::Task(Box::new(task))));
}

/// Runs `cleanup` when the component ends. It can still read the component's signals and nodes.
pub fn use_cleanup(cleanup: impl FnOnce() + 'static) {
    let home = home::current();
    on_cleanup(move || home::at(home, cleanup));
}

/// Calls `update` every frame with the seconds that the frame lasts, while the component's first
/// root node is active and not paused.
#[track_caller]
pub fn use_update(update: impl FnMut(f32) + 'static) {
    with_runtime(|_| ());
    updates::add(None, Subscriber::here(), Box::new(update));
}
