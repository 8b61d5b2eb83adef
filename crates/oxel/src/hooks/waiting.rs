//! What a [task](crate::use_task) can wait for.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::Poll;

use oxel_reactive::Scope;

use super::task::{Branch, Outlook, Task, Waker, pending, stop_on_drop, task_delta};
use super::trigger::{Trigger, use_trigger};
use crate::world::call_context::current_context;
use crate::world::events::Event;
use crate::world::node::{Handle, Node};
use crate::world::runtime::with_runtime;
use crate::world::subscriber::{Handler, Subscriber};

/// Waits until `condition` holds. It is asked at once, and then in each frame.
pub fn until(mut condition: impl FnMut() -> bool) -> impl Future<Output = ()> {
    poll_fn(move |_| if condition() { Poll::Ready(()) } else { pending(Outlook::Possible) })
}

/// Waits for the task's next frame, and gives the seconds that this lasts.
pub async fn next_frame() -> f32 {
    let frame = || with_runtime(|runtime| runtime.frame);
    let start = frame();
    until(|| frame() != start).await;
    task_delta()
}

/// Waits for the first event of a node from this call on, and gives what a handler would be given.
///
/// If the node is destroyed without one, the task ends there, unless another side of a [`race`] may still win.
pub fn next_event<H: Handle, E: Event<H>>(node: H, event: E) -> impl Future<Output = E::Payload> {
    let (node, _): (Node, _) = (node.into(), event);
    let subscribe = move |scope, handler| {
        let subscriber = Subscriber {
            context: current_context(),
            owner: Some(scope),
            maker: Scope::default(),
            is_from_callback: false,
        };
        E::subscribe(node, subscriber, handler);
    };
    next_payload(subscribe, move || node.visit(|_, _| ()).is_some())
}

/// Waits for the first [`emit`](Trigger::emit) of a trigger from this call on, as [`next_event`] does.
pub fn next_trigger<T: Clone + 'static>(trigger: Trigger<T>) -> impl Future<Output = T> {
    next_payload(move |scope, handler| scope.run(|| use_trigger(trigger, handler)), move || trigger.is_alive())
}

/// `subscribe` adds a handler that ends with the scope.
fn next_payload<T: 'static, P: Fn() -> bool, S: FnOnce(Scope, Handler<T>)>(
    subscribe: S,
    is_possible: P,
) -> impl Future<Output = T> + use<T, P, S> {
    struct Listening(Scope);
    impl Drop for Listening {
        fn drop(&mut self) {
            self.0.dispose();
        }
    }
    let (listening, heard) =
        (Listening(Scope::create(Scope::default())), Rc::new(RefCell::new((None, Waker::default()))));
    let own = heard.clone();
    let hear = move |payload| {
        let (first, waker) = &mut *own.borrow_mut();
        if first.is_none() {
            *first = Some(payload);
            waker.wake();
        }
    };
    subscribe(listening.0, Box::new(hear));
    poll_fn(move |_| {
        let (_listening, (payload, _)) = (&listening, heard.replace((None, Waker::of_current_task())));
        payload.map_or_else(|| pending(if is_possible() { Outlook::Possible } else { Outlook::Hopeless }), Poll::Ready)
    })
}

/// Which side of a [`race`] has ended first, with what that gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner<A, B> {
    /// The first. It also wins a tie.
    First(A),
    /// The second.
    Second(B),
}

/// Waits for whichever of two things ends first. The other is cancelled, with the tweens and tasks that it has started.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// use_task(async {
///     let credits = async { wait(60).await };
///     race(credits, next_press(Key::Escape)).await;
///     use_game().quit();
/// });
/// ```
pub fn race<A: IntoFuture, B: IntoFuture>(first: A, second: B) -> impl Future<Output = Winner<A::Output, B::Output>> {
    let (mut first, mut second) = (Branch::new(first.into_future()), Branch::new(second.into_future()));
    poll_fn(move |context| match first.poll(context) {
        Poll::Ready(output) => Poll::Ready(Winner::First(output)),
        Poll::Pending => second.poll(context).map(Winner::Second),
    })
}

/// Runs two things side by side, and gives what each gave once both have ended.
pub fn join<A: IntoFuture, B: IntoFuture>(first: A, second: B) -> impl Future<Output = (A::Output, B::Output)> {
    fn advance<F: Future>(future: Pin<&mut F>, output: &mut Option<F::Output>, context: &mut std::task::Context<'_>) {
        if output.is_none()
            && let Poll::Ready(value) = future.poll(context)
        {
            *output = Some(value);
        }
    }
    let (first, second) = (first.into_future(), second.into_future());
    async move {
        let (mut first, mut second, mut outputs) = (pin!(first), pin!(second), (None, None));
        let both = poll_fn(|context| {
            advance(first.as_mut(), &mut outputs.0, context);
            advance(second.as_mut(), &mut outputs.1, context);
            match std::mem::take(&mut outputs) {
                (Some(first), Some(second)) => Poll::Ready((first, second)),
                unfinished => {
                    outputs = unfinished;
                    Poll::Pending
                }
            }
        });
        both.await
    }
}

/// Awaiting it ends when it [is done](Task::is_done). If the task has started it and stops waiting, as in a race, it is
/// cancelled.
impl IntoFuture for Task {
    type Output = ();
    type IntoFuture = Pin<Box<dyn Future<Output = ()>>>;

    fn into_future(self) -> Self::IntoFuture {
        let own = stop_on_drop(self);
        Box::pin(async move {
            let _own = own;
            self.wake_at_end();
            until(|| self.is_done()).await;
        })
    }
}
