//! A game's own events.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use oxel_reactive::{after_update, create_signal, untrack};

use super::events::Handler;
use super::home::Subscriber;
use crate::Signal;
use crate::markup::prop::copy_handles;

struct Connection<T> {
    subscriber: Subscriber,
    handler: RefCell<Option<Handler<T>>>,
}

/// An event of the game's own, which carries a `T`. Make one with [`create_trigger`].
///
/// It is `Copy`, so it can be passed as a prop or through a context.
pub struct Trigger<T = ()>(Signal<Vec<Rc<Connection<T>>>>);

copy_handles!(Trigger<T>);

/// Makes a trigger that lives as long as the calling component.
#[track_caller]
pub fn create_trigger<T: Clone + 'static>() -> Trigger<T> {
    Trigger(create_signal(Vec::new()))
}

/// Calls `handler` each time that `trigger` is emitted, until the calling component ends.
///
/// To stop sooner, call this inside an effect: the handler then ends before the effect runs again.
pub fn use_trigger<T: Clone + 'static>(trigger: Trigger<T>, handler: impl FnMut(T) + 'static) {
    let connection =
        Rc::new(Connection { subscriber: Subscriber::here(), handler: RefCell::new(Some(Box::new(handler))) });
    trigger.0.update(|connections| {
        connections.retain(|connection| connection.subscriber.is_running());
        connections.push(connection);
    });
}

impl<T: Clone + 'static> Trigger<T> {
    /// Calls every handler, at once and in the order in which they were added.
    pub fn emit(self, payload: T) {
        after_update(move || {
            for connection in untrack(|| self.0.try_get()).unwrap_or_default() {
                // A handler that emits its own trigger is out of its place, and does not hear of that.
                if let Some(mut handler) = connection.handler.take() {
                    if connection.subscriber.is_running() {
                        connection.subscriber.call(|| handler(payload.clone()));
                    }
                    connection.handler.replace(Some(handler));
                }
            }
        });
    }
}
