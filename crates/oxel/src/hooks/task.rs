//! Code that reads from top to bottom, and takes game time.
//!
//! A task is polled in each of its owner's updates, so a future needs no waker to be heard. Waking only lets the task
//! go on at the very moment within a frame at which something has ended.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{self, Poll};

use oxel_reactive::{Retained, Scope};
use slotmap::{DefaultKey, Key, SlotMap};

use crate::base::error::Origin;
use crate::world::call_context::current_context;
use crate::world::node::Node;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, try_with_runtime, with_runtime};
use crate::world::spare_time::{SpareTime, with_spare_time};
use crate::world::subscriber::Subscriber;
use crate::world::update_list::Run;
use crate::world::updates::add_updater;
use crate::world::watches::Dependency;

/// Runs `steps` with the calling component's updates, from the next on. So it follows the component's pause and time
/// scale, and ends with it.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Gate(keys: Signal<u32>) -> Element {
///     let gate = use_geometry();
///     use_task(async move {
///         until(move || keys.get() == 3).await;
///         wait(0.5).await;
///         tween(0.0, -32.0, 1.0, move |y| gate.set_position([0.0, y])).await;
///         gate.destroy();
///     });
///     scene! { <rectangle ref={gate} size={[8, 32]} /> }
/// }
/// ```
///
/// What is left of the frame in which one wait ends goes to the next, so a long scene loses no time.
#[track_caller]
pub fn use_task(steps: impl IntoFuture<Output = (), IntoFuture: 'static>) -> Task {
    start(Box::pin(steps.into_future()), Location::caller())
}

/// A task from [`use_task`]. It runs whether or not this `Copy` handle is kept, and another task can await it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    game: Node,
    key: DefaultKey,
}

impl Task {
    /// Ends it at its next `await`, and stops the tweens and tasks that it has started.
    pub fn cancel(self) {
        self.state().inspect(|state| state.end());
    }

    /// Whether it has run to its end, has been cancelled, or has ended with its component. This is reactive.
    #[track_caller]
    pub fn is_done(self) -> bool {
        let is_running = move |runtime: &mut Runtime, _| {
            runtime.resources.get::<Tasks>().0.get(self.key).is_some_and(|state| state.subscriber.is_running())
        };
        self.game.ask(Dependency::Own, self.key.data().as_ffi(), is_running).value() != Some(true)
    }

    /// Has the task that is running woken when this one ends.
    pub(super) fn wake_at_end(self) {
        self.state().inspect(|state| state.waiters.borrow_mut().push(Waker::of_current_task()));
    }

    fn state(self) -> Option<Rc<State>> {
        self.game.visit(|runtime, _| runtime.resources.get::<Tasks>().0.get(self.key).cloned())?
    }
}

/// Something that stops if the task that has started it is cancelled.
pub(crate) trait Started: Any {
    fn is_over(&self) -> bool;
    fn stop(&self);
}

impl Started for Task {
    fn is_over(&self) -> bool {
        self.state().is_none()
    }

    fn stop(&self) {
        self.cancel();
    }
}

/// Those that have not ended.
#[derive(Default)]
struct Tasks(SlotMap<DefaultKey, Rc<State>>);

resource!(Tasks);

struct State {
    handle: Task,
    subscriber: Subscriber,
    origin: Origin,
    /// Absent while it is polled, and once it has ended.
    steps: RefCell<Option<Branch<()>>>,
    /// The signals that it has captured or made, which it may read after any wait.
    values: RefCell<Vec<Retained>>,
    /// The frame in which it was woken, and the share of that which was left.
    woken: Cell<Option<(u32, f64)>>,
    waiters: RefCell<Vec<Waker>>,
    /// What the futures have said in this poll.
    outlook: Cell<Outlook>,
    /// The seconds that this frame gives it.
    delta: Cell<f32>,
    presses: RefCell<Presses>,
}

/// The presses that have ended a wait, each with its frame. They pass to the tasks that a task starts or wakes.
type Presses = Vec<(u32, u64)>;

/// Whether what a task waits for can still happen. The best of its branches counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Outlook {
    Unknown,
    Hopeless,
    Possible,
}

thread_local! {
    /// The task that is being polled, and what its innermost branch has started.
    static CURRENT: RefCell<Weak<State>> = const { RefCell::new(Weak::new()) };
    static STARTED: RefCell<Vec<Box<dyn Started>>> = const { RefCell::new(Vec::new()) };
}

/// Ends a task when its updates do.
struct Driver(Rc<State>);

impl Drop for Driver {
    fn drop(&mut self) {
        self.0.end();
    }
}

fn start(steps: Pin<Box<dyn Future<Output = ()>>>, origin: Origin) -> Task {
    let (subscriber, captured) = Subscriber::of_component();
    let state = with_runtime(|runtime| {
        let game = runtime.handle(runtime.tree.root);
        let Tasks(tasks) = runtime.resources.get_mut();
        let key = tasks.insert_with_key(|key| {
            Rc::new(State {
                handle: Task { game, key },
                subscriber,
                origin,
                steps: RefCell::new(Some(Branch { future: steps, started: Vec::new() })),
                values: RefCell::new(vec![captured]),
                woken: Cell::new(None),
                waiters: RefCell::default(),
                outlook: Cell::new(Outlook::Unknown),
                delta: Cell::new(0.0),
                presses: current_task().map(|parent| parent.presses.clone()).unwrap_or_default(),
            })
        });
        tasks[key].clone()
    });
    let driver = Driver(state.clone());
    add_updater(None, subscriber, Run::ticking(false, move |delta| driver.0.poll(delta)));
    Waker(Rc::downgrade(&state)).wake();
    note_started(state.handle);
    state.handle
}

impl State {
    /// Says whether it goes on.
    fn poll(self: &Rc<Self>, delta: f32) -> bool {
        let Some(mut steps) = self.steps.take() else { return false };
        let frame = with_runtime(|runtime| runtime.frame);
        let share = self.woken.take().filter(|&(woken_in, _)| woken_in == frame).map_or(1.0, |(_, share)| share);
        self.delta.set(delta);
        self.outlook.set(Outlook::Unknown);
        let (outer, mut is_complete) = (CURRENT.replace(Rc::downgrade(self)), false);
        with_spare_time(share, || {
            is_complete = steps.poll(&mut task::Context::from_waker(task::Waker::noop())).is_ready();
            CURRENT.set(outer);
            let made = Scope::visible();
            if made != self.subscriber.maker && made.last_origin().is_some() {
                self.values.borrow_mut().push(made.retain());
            }
            if is_complete || self.outlook.get() == Outlook::Hopeless {
                // What it has started and not awaited plays on.
                STARTED.take();
                steps.started.clear();
                self.end();
            }
        });
        let goes_on = self.handle.state().is_some();
        self.steps.replace(goes_on.then_some(steps));
        goes_on
    }

    fn end(&self) {
        let _own = self.handle.game.visit(|runtime, _| {
            runtime.watches.touch(runtime.tree.root);
            runtime.resources.get_mut::<Tasks>().0.remove(self.handle.key)
        });
        drop(self.steps.take());
        for waiter in self.waiters.take() {
            let presses = self.presses.borrow().clone();
            waiter.0.upgrade().inspect(|task| task.presses.borrow_mut().extend(presses));
            waiter.wake();
        }
    }
}

/// Lets a task go on within the frame.
#[derive(Clone, Default)]
pub(crate) struct Waker(Weak<State>);

impl Waker {
    pub fn of_current_task() -> Self {
        Self(CURRENT.with_borrow(Weak::clone))
    }

    /// If a timer, a tween or the like has just ended, the task gets the rest of that frame.
    pub fn wake(&self) {
        let Some(state) = self.0.upgrade() else { return };
        try_with_runtime(|runtime| {
            let woken = (runtime.frame, runtime.spare_share()?);
            // Of two things that end in one frame, a task that waits for both goes on after the later.
            let earlier = state.woken.get().filter(|earlier| earlier.0 == woken.0);
            state.woken.set(Some(earlier.filter(|earlier| earlier.1 < woken.1).unwrap_or(woken)));
            let (subscriber, origin) = (state.subscriber, state.origin);
            let tick = move |delta| _ = state.woken.get().is_some() && state.poll(delta);
            runtime.resources.get_mut::<SpareTime>().queue(subscriber, origin, tick);
            Some(())
        });
    }
}

fn current_task() -> Option<Rc<State>> {
    CURRENT.with_borrow(Weak::upgrade)
}

/// What a future gives that is not ready.
pub(super) fn pending<T>(outlook: Outlook) -> Poll<T> {
    current_task().filter(|task| task.outlook.get() < outlook).inspect(|task| task.outlook.set(outlook));
    Poll::Pending
}

/// The seconds that this frame gives the task that is running.
pub(super) fn task_delta() -> f32 {
    current_task().map_or(0.0, |task| task.delta.get())
}

/// Says whether the task that is running has not had this frame's press of a button yet, so that one press ends one wait.
pub(crate) fn take_press(button: u64) -> bool {
    let frame = with_runtime(|runtime| runtime.frame);
    current_task().is_none_or(|task| {
        let mut presses = task.presses.borrow_mut();
        let is_new = !presses.contains(&(frame, button));
        presses.retain(|&(had_in, other)| had_in == frame && other != button);
        presses.push((frame, button));
        is_new
    })
}

/// Notes what the running task starts. What a component that it spawns starts is that component's.
pub(crate) fn note_started(started: impl Started) {
    if current_task().is_some_and(|task| task.subscriber.context.component == current_context().component) {
        STARTED.with_borrow_mut(|all| all.push(Box::new(started)));
    }
}

/// Stops something once the running branch no longer waits for it, if that branch has started it.
pub(crate) fn stop_on_drop<T: Started + PartialEq>(started: T) -> Option<impl Sized> {
    struct Guard<T: Started>(T);
    impl<T: Started> Drop for Guard<T> {
        fn drop(&mut self) {
            self.0.stop();
        }
    }
    has_started_here(&started).then(|| Guard(started))
}

fn has_started_here<T: Started + PartialEq>(started: &T) -> bool {
    STARTED.with_borrow(|all| all.iter().any(|other| (&**other as &dyn Any).downcast_ref() == Some(started)))
}

/// A task or one side of a race. If it is dropped before its end, what it has started stops.
pub(super) struct Branch<T, F: ?Sized = dyn Future<Output = T>>
where
    F: Future<Output = T>,
{
    future: Pin<Box<F>>,
    started: Vec<Box<dyn Started>>,
}

impl<T, F: Future<Output = T>> Branch<T, F> {
    pub fn new(future: F) -> Self {
        Self { future: Box::pin(future), started: Vec::new() }
    }
}

impl<T, F: Future<Output = T> + ?Sized> Branch<T, F> {
    /// At its end, what it has started passes to the branch around it.
    pub fn poll(&mut self, context: &mut task::Context<'_>) -> Poll<T> {
        self.started.retain(|started| !started.is_over());
        let outer = STARTED.replace(std::mem::take(&mut self.started));
        let outcome = self.future.as_mut().poll(context);
        self.started = STARTED.replace(outer);
        if outcome.is_ready() {
            STARTED.with_borrow_mut(|outer| outer.append(&mut self.started));
        }
        outcome
    }
}

impl<T, F: Future<Output = T> + ?Sized> Drop for Branch<T, F> {
    fn drop(&mut self) {
        self.started.iter().for_each(|started| started.stop());
    }
}
