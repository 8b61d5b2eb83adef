//! A game's own events.

use std::cell::RefCell;
use std::rc::Rc;

use oxel_reactive::{Scope, Signal, after_update, create_signal, untrack};

use crate::base::handles::copy_handles;
use crate::world::owners::HookKind;
use crate::world::subscriber::{Handler, Subscriber};

struct Connection<T> {
    subscriber: Subscriber,
    handler: RefCell<Option<Handler<T>>>,
}

/// An event of the game's own, which carries a `T`. Make one with [`create_trigger`].
///
/// It is `Copy`, so it can be passed as a prop or through a context.
pub struct Trigger<T = ()>(Signal<Connections<T>>);

/// Some may have ended.
type Connections<T> = RefCell<Vec<Rc<Connection<T>>>>;

copy_handles!(Trigger<T>);

/// Two handles are equal when they name the same trigger.
impl<T> PartialEq for Trigger<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Makes a trigger that lives as long as the calling component.
#[track_caller]
pub fn create_trigger<T: Clone + 'static>() -> Trigger<T> {
    Trigger(create_signal(RefCell::default()))
}

/// Calls `handler` each time that `trigger` is emitted, until the calling component ends.
///
/// To stop sooner, call this inside an effect: the handler then ends before the effect runs again.
#[track_caller]
pub fn use_trigger<T: Clone + 'static>(trigger: Trigger<T>, handler: impl FnMut(T) + 'static) {
    let subscriber = Subscriber::of_hook(HookKind::Waiting);
    let connection = Rc::new(Connection { subscriber, handler: RefCell::new(Some(Box::new(handler))) });
    trigger.with_connections(|connections| {
        // Those that have ended are dropped only when the list would have to grow.
        let ended = if connections.len() == connections.capacity() { take_ended(connections) } else { Vec::new() };
        connections.push(connection);
        ended
    });
}

/// They are returned, to be dropped outside the borrow.
fn take_ended<T>(connections: &mut Vec<Rc<Connection<T>>>) -> Vec<Rc<Connection<T>>> {
    let ended = connections.extract_if(.., |connection| !connection.subscriber.is_running()).collect();
    connections.reserve(connections.len());
    ended
}

impl<T: Clone + 'static> Trigger<T> {
    /// Calls every handler, at once and in the order in which they were added.
    pub fn emit(self, payload: T) {
        Scope::note_handed_out::<T>();
        after_update(move || {
            let connections = self.with_connections(|connections| (take_ended(connections), connections.clone()));
            for connection in connections.unwrap_or_default().1 {
                // A handler is taken out while it runs, so it does not hear what it emits itself.
                if let Some(mut handler) = connection.handler.take() {
                    if connection.subscriber.is_still_running() {
                        connection.subscriber.call(|| handler(payload.clone()));
                    }
                    connection.handler.replace(Some(handler));
                }
            }
        });
    }

    pub(super) fn is_alive(self) -> bool {
        self.0.is_alive()
    }

    /// `None` once the trigger's component is gone.
    fn with_connections<R>(self, change: impl FnOnce(&mut Vec<Rc<Connection<T>>>) -> R) -> Option<R> {
        self.0.is_alive().then(|| untrack(|| self.0.with(|connections| change(&mut connections.borrow_mut()))))
    }
}
