//! The hooks for state, effects and updates.

use std::panic::Location;

use oxel_reactive::{Computed, Signal, Timing, create_computed, create_effect, create_signal, on_cleanup};

use crate::markup::mounting::{Mounting, Start};
use crate::world::call_context::{current_context, in_context};
use crate::world::owners::HookKind;
use crate::world::runtime::with_resource;
use crate::world::subscriber::Subscriber;
use crate::world::update_list::Run;
use crate::world::updates::add_updater;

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

/// A value worked out from signals and node getters. It runs once for any number of changes, and a read always
/// gives the new value.
#[track_caller]
pub fn use_computed<T: PartialEq + 'static>(mut compute: impl FnMut() -> T + 'static) -> Computed<T> {
    let context = current_context();
    create_computed(move || in_context(context, &mut compute))
}

/// Runs `effect` in the next frame, after the updates and before collision, and again in each
/// frame in which something that it read has changed. Its own writes do not run it again.
///
/// It may return a closure, which runs before the next time and when the component ends.
#[track_caller]
pub fn use_effect<C: Cleanup>(effect: impl FnMut() -> C + 'static) {
    create_effect_for(Subscriber::of_hook(HookKind::Recurring), Timing::Early, effect);
}

/// Like [`use_effect`], but after physics, so it sees the positions that are about to be drawn.
#[track_caller]
pub fn use_post_physics_effect<C: Cleanup>(effect: impl FnMut() -> C + 'static) {
    create_effect_for(Subscriber::of_hook(HookKind::Recurring), Timing::Late, effect);
}

#[track_caller]
pub(crate) fn create_effect_for<C: Cleanup>(
    subscriber: Subscriber,
    timing: Timing,
    mut effect: impl FnMut() -> C + 'static,
) {
    let (owner, origin) = (subscriber.owner.unwrap_or(subscriber.maker), Location::caller());
    let run = move || {
        let cleanup = subscriber.call_tracked(&mut effect);
        in_context(subscriber.context, || cleanup.register());
    };
    owner.run(|| create_effect(timing, origin, run));
}

/// Runs `mounted` once, when the component's nodes are mounted and their refs bound.
///
/// It may return a closure, which runs when the component ends.
#[track_caller]
pub fn use_mount<C: Cleanup>(mounted: impl FnOnce() -> C + 'static) {
    let subscriber = Subscriber::of_hook(HookKind::Cleanup);
    let task = move || {
        if let Some(owner) = subscriber.owner.filter(|_| subscriber.is_still_running()) {
            let cleanup = subscriber.call(mounted);
            in_context(subscriber.context, || owner.run(|| cleanup.register()));
        }
    };
    with_resource(|mounting: &mut Mounting| mounting.hooks.push(Start::Task(Box::new(task))));
}

/// Runs `cleanup` when the component ends. It can still read the component's signals and nodes.
#[track_caller]
pub fn use_cleanup(cleanup: impl FnOnce() + 'static) {
    let Subscriber { context, maker, .. } = Subscriber::of_hook(HookKind::Cleanup);
    maker.run(|| on_cleanup(move || in_context(context, cleanup)));
}

/// Calls `update` every frame with the seconds that the frame lasts, while any of the component's root nodes is
/// active and not paused.
#[track_caller]
pub fn use_update(update: impl FnMut(f32) + 'static) {
    add_updater(None, Subscriber::of_hook(HookKind::Recurring), Run::Always(Box::new(update)));
}
