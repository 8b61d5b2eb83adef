//! Values that change smoothly over game time.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use oxel_geometry::Number;
use oxel_reactive::Retained;
use slotmap::DefaultKey;

use super::tween_registry::Registry;
use crate::base::easing;
use crate::base::lerp::Lerp;
use crate::base::validate::{Validate, not_negative};
use crate::base::warnings::warn;
use crate::hooks::task::{Started, note_started};
use crate::world::runtime::with_runtime;
use crate::world::spare_time::{SpareTime, overshoot, share_of, with_spare_time};
use crate::world::subscriber::Subscriber;
use crate::world::update_list::Run;
use crate::world::updates::add_updater;

/// Runs a value from `from` to `to` over some seconds, giving it to `apply` in each frame from the next on.
///
/// It follows the pause and the time scale of the component that starts it, also from a callback, and ends with it.
/// Started by the end of a tween, a timer or a keyframe, it is given the rest of that frame, so a chain loses no time.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Puff() -> Element {
///     let puff = use_node::<Geometry>();
///     tween(1.0, 0.0, 0.3, move |size| puff.set_scale(size))
///         .easing(easing::ease_in_quad)
///         .on_complete(move || puff.destroy());
///     scene! { <geometry ref={puff} shape={shapes::circle(6)} /> }
/// }
/// ```
#[track_caller]
pub fn tween<T: Lerp>(from: T, to: T, seconds: impl Number, mut apply: impl FnMut(T) + 'static) -> Tween {
    let (seconds, origin) = (seconds.to_f32(), Location::caller());
    let tween = Running::start(seconds.into(), Track::Value(RefCell::new(Box::new(move |t| apply(from.lerp(to, t))))));
    if let Err(problem) = seconds.check().and(not_negative(&seconds)) {
        warn(origin, problem.of("tween").refusal("its duration", origin));
        tween.stop();
    }
    tween
}

/// A tween that only takes time: for a gap in a [`sequence`], or to do something later.
#[track_caller]
pub fn wait(seconds: impl Number) -> Tween {
    tween(0.0, 0.0, seconds, |_| {})
}

/// Plays tweens one after another. From now on it drives them, so pause or stop this, not those.
#[track_caller]
pub fn sequence(tweens: impl IntoIterator<Item = Tween>) -> Tween {
    let tweens = adopt(tweens);
    Running::start(tweens.iter().map(Running::seconds_left).sum(), Track::Sequence(tweens))
}

/// Plays tweens together, and is complete when all are. From now on it drives them.
#[track_caller]
pub fn parallel(tweens: impl IntoIterator<Item = Tween>) -> Tween {
    let tweens = adopt(tweens);
    Running::start(tweens.iter().map(Running::seconds_left).fold(0.0, f64::max), Track::Parallel(tweens))
}

fn adopt(tweens: impl IntoIterator<Item = Tween>) -> Vec<Running> {
    tweens.into_iter().filter_map(Tween::run).inspect(|tween| tween.0.is_adopted.set(true)).collect()
}

/// A running [`tween`], [`sequence`] or [`parallel`]. It runs whether or not this `Copy` handle is kept, and a
/// [task](crate::use_task) can await it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tween(DefaultKey);

impl Tween {
    /// Sets the curve of a single tween: one of [`easing`], or any function of your own.
    pub fn easing(self, curve: fn(f32) -> f32) -> Self {
        self.run().inspect(|run| run.0.easing.set(curve));
        self
    }

    /// Has it count every frame in full, whatever the pause, the time scale or a freeze.
    pub fn real_time(self) -> Self {
        if let Some(run) = self.run().filter(|run| !run.0.is_in_real_time.replace(true)) {
            run.drive();
        }
        self
    }

    /// Calls `then` once the last value has been applied. Stopping it does not.
    pub fn on_complete(self, then: impl FnOnce() + 'static) -> Self {
        self.run().inspect(|run| run.0.on_complete.borrow_mut().push(Box::new(then)));
        self
    }

    /// Holds it where it is.
    pub fn pause(&self) {
        self.run().inspect(|run| run.shift(Phase::Playing, Phase::Paused));
    }

    /// Lets it go on after [`pause`](Self::pause).
    pub fn resume(&self) {
        self.run().inspect(|run| run.shift(Phase::Paused, Phase::Playing));
    }

    /// Ends it where it is, for good.
    pub fn stop(&self) {
        self.run().inspect(Running::stop);
    }

    /// Whether it is neither paused, stopped nor complete.
    pub fn is_playing(&self) -> bool {
        self.run().is_some_and(|run| run.0.phase.get() == Phase::Playing)
    }

    /// How much of its time has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.run()
            .map_or_else(|| REGISTRY.with_borrow(|registry| registry.last_progress(self.0)), |run| run.0.progress())
    }

    fn run(self) -> Option<Running> {
        REGISTRY.try_with(|registry| registry.borrow().get(self.0)).ok()?.map(Running)
    }
}

impl Started for Tween {
    fn is_over(&self) -> bool {
        self.run().is_none_or(|run| run.0.phase.get() == Phase::Over || !run.0.subscriber.is_running())
    }

    fn stop(&self) {
        Self::stop(self);
    }
}

thread_local! {
    static REGISTRY: RefCell<Registry<State>> = RefCell::default();
}

/// What keeps a tween alive: its driver, or the sequence or parallel that it is in.
#[derive(Clone)]
struct Running(Rc<State>);

struct State {
    key: DefaultKey,
    track: Track,
    /// The component that it ends with, whatever drives it.
    subscriber: Subscriber,
    duration: f64,
    elapsed: Cell<f64>,
    easing: Cell<fn(f32) -> f32>,
    phase: Cell<Phase>,
    /// A sequence or a parallel drives it.
    is_adopted: Cell<bool>,
    is_in_real_time: Cell<bool>,
    on_complete: RefCell<Vec<Box<dyn FnOnce()>>>,
}

enum Track {
    Value(RefCell<Box<dyn FnMut(f32)>>),
    Sequence(Vec<Running>),
    Parallel(Vec<Running>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Playing,
    Paused,
    Over,
}

/// Ends a tween when its updates do, as when its node is destroyed.
struct Driver {
    tween: Running,
    is_in_real_time: bool,
    _captured: Retained,
}

impl Driver {
    fn tick(&self, delta: f32) -> bool {
        self.is_in_charge() && self.tween.tick(1.0, delta)
    }

    fn is_in_charge(&self) -> bool {
        !self.tween.0.is_adopted.get() && self.tween.0.is_in_real_time.get() == self.is_in_real_time
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if self.is_in_charge() {
            self.tween.stop();
        }
    }
}

impl State {
    fn progress(&self) -> f32 {
        if self.duration > 0.0 {
            (self.elapsed.get() / self.duration).min(1.0) as f32
        } else {
            f32::from(self.phase.get() == Phase::Over)
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        _ = REGISTRY.try_with(|registry| registry.borrow_mut().remove(self.key, self.progress()));
    }
}

impl Running {
    #[track_caller]
    fn start(duration: f64, track: Track) -> Tween {
        let origin = Location::caller();
        let (subscriber, _captured) = Subscriber::of_component();
        let tween = Self(Rc::new_cyclic(|state| State {
            key: REGISTRY.with_borrow_mut(|registry| registry.add(state.clone())),
            track,
            subscriber,
            duration,
            elapsed: Cell::new(0.0),
            easing: Cell::new(easing::linear),
            phase: Cell::new(Phase::Playing),
            is_adopted: Cell::new(false),
            is_in_real_time: Cell::new(false),
            on_complete: RefCell::default(),
        }));
        tween.drive();
        with_runtime(|runtime| {
            // One of no length waits for the next frame, or a chain of those would never end.
            if let Some(share) = runtime.spare_share().filter(|&share| share > 0.0 && duration > 0.0) {
                let (tween, step) = (tween.clone(), runtime.time.step);
                let tick = move |delta| _ = tween.tick(share, if tween.0.is_in_real_time.get() { step } else { delta });
                runtime.resources.get_mut::<SpareTime>().queue(subscriber, origin, tick);
            }
        });
        note_started(Tween(tween.0.key));
        Tween(tween.0.key)
    }

    #[track_caller]
    fn drive(&self) {
        let (subscriber, is_in_real_time) = (self.0.subscriber, self.0.is_in_real_time.get());
        let driver = Driver { tween: self.clone(), is_in_real_time, _captured: subscriber.maker.retain() };
        add_updater(None, subscriber, Run::ticking(is_in_real_time, move |delta| driver.tick(delta)));
    }

    fn stop(&self) {
        self.0.phase.set(Phase::Over);
        self.0.on_complete.take();
        if let Track::Sequence(tweens) | Track::Parallel(tweens) = &self.0.track {
            tweens.iter().for_each(Self::stop);
        }
    }

    fn shift(&self, from: Phase, to: Phase) {
        if self.0.phase.get() == from {
            self.0.phase.set(to);
        }
    }

    fn seconds_left(&self) -> f64 {
        if self.0.phase.get() == Phase::Over { 0.0 } else { self.0.duration - self.0.elapsed.get() }
    }

    /// Runs it for a share of a frame that lasts `delta`, unless another drives it. Says whether it wants more.
    fn tick(&self, share: f64, delta: f32) -> bool {
        // One of no length takes the whole frame, and leaves nothing to spare.
        let seconds = if self.0.duration > 0.0 { f64::from(delta) * share } else { 0.0 };
        !self.0.is_adopted.get() && self.advance(seconds, delta).is_none()
    }

    /// Lets the last `seconds` of a frame pass. Once it is over, gives how many of them it did not need.
    fn advance(&self, seconds: f64, delta: f32) -> Option<f64> {
        let state = &*self.0;
        if !state.subscriber.is_running() {
            self.stop();
        }
        match state.phase.get() {
            Phase::Over => return Some(seconds),
            Phase::Paused => return None,
            Phase::Playing => {}
        }
        let elapsed = state.elapsed.get() + seconds;
        state.elapsed.set(elapsed);
        let spare = match &state.track {
            Track::Value(apply) => {
                let spare = overshoot(elapsed, state.duration);
                apply.borrow_mut()(if spare.is_some() { 1.0 } else { state.easing.get()(state.progress()) });
                spare
            }
            Track::Sequence(tweens) => tweens.iter().try_fold(seconds, |left, tween| tween.advance(left, delta)),
            // Every one must advance, so this cannot stop at the first that goes on.
            Track::Parallel(tweens) => tweens
                .iter()
                .map(|tween| tween.advance(seconds, delta))
                .reduce(|a, b| Some(a?.min(b?)))
                .unwrap_or(Some(seconds)),
        }?;
        state.elapsed.set(state.duration);
        state.phase.set(Phase::Over);
        with_spare_time(share_of(spare, delta), || {
            state.on_complete.take().into_iter().for_each(|then| then());
        });
        Some(spare)
    }
}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tween").field("is_playing", &self.is_playing()).field("progress", &self.progress()).finish()
    }
}
