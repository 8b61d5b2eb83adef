//! Subscribing to a node's events, and sending them.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use oxel_physics::prefetch;
use oxel_reactive::Scope;
use smallvec::SmallVec;

use super::catch_up::catch_up_with;
use super::node::Node;
use super::runtime::{Runtime, with_runtime};
use super::subscriber::{Handler, Listener, Subscriber};
use crate::tree::node::{Life, NodeId};

/// An event that nodes with the handle `H` send. The events are in [`events`](crate::events).
#[diagnostic::on_unimplemented(message = "a `{H}` has no `{Self}` event", label = "not an event of `{H}`")]
pub trait Event<H>: EventKind {}

/// The sealed part of [`Event`].
pub trait EventKind: 'static {
    /// What the handler is given.
    type Payload: Clone + 'static;

    #[doc(hidden)]
    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<Self::Payload>) {
        listen::<Self>(node, subscriber, handler);
    }
}

impl Listener {
    fn hear<P: 'static>(&self, payload: P, is_node_dead: bool) {
        let subscriber = &self.subscriber;
        // A dead node hears only the rest of what had begun. Its component has stopped, but must hear that too.
        let is_listening =
            if is_node_dead { subscriber.owner.is_none_or(Scope::is_alive) } else { subscriber.is_still_running() };
        let handler = self.handler.downcast_ref::<RefCell<Handler<P>>>().expect("an event has one type of payload");
        if let Some(mut handler) = handler.try_borrow_mut().ok().filter(|_| is_listening) {
            subscriber.call(|| handler(payload));
        }
    }
}

pub(crate) fn listen<E: EventKind + ?Sized>(node: Node, subscriber: Subscriber, handler: Handler<E::Payload>) {
    let listener = Listener { event: TypeId::of::<E>(), subscriber, handler: Rc::new(RefCell::new(handler)) };
    let _ended = node.visit(|runtime, _| {
        let listeners = &mut runtime.info[node.key].listeners;
        // Those of components that have ended are dropped only when the list would have to grow.
        let is_full = listeners.len() == listeners.capacity();
        let has_ended = |listener: &mut Listener| !listener.subscriber.owner.is_none_or(Scope::is_alive);
        let ended: Vec<Listener> =
            if is_full && !listeners.is_empty() { listeners.extract_if(.., has_ended).collect() } else { Vec::new() };
        listeners.reserve_exact(if is_full { listeners.len().max(2) } else { 0 });
        listeners.push(listener);
        ended
    });
}

/// Sends an event to a node's listeners. One that causes its own event does not hear of that.
pub(crate) fn emit<E: EventKind>(id: NodeId, payload: E::Payload) {
    emit_with::<E>(id, |_| Some(payload));
}

/// Like [`emit`], with a payload that is made only if someone listens. `None` sends nothing.
#[inline]
pub(crate) fn emit_with<E: EventKind>(id: NodeId, payload: impl FnOnce(&Runtime) -> Option<E::Payload>) {
    catch_up_with(id);
    let found = with_runtime(|runtime| {
        let listeners = runtime.info.get(id)?.listeners.iter();
        let mut matching = listeners.filter(|listener| listener.event == TypeId::of::<E>());
        let (first, payload) = (matching.next()?, payload(runtime)?);
        // Copies, as a handler may add listeners. Nearly always there is only the first.
        let others = matching.next().map(|second| [second].into_iter().chain(matching).cloned().collect::<Vec<_>>());
        Some((first.clone(), others, payload, runtime.tree[id].life == Life::Dead))
    });
    if let Some((first, others, payload, is_dead)) = found {
        first.hear(payload.clone(), is_dead);
        others.iter().flatten().for_each(|listener| listener.hear(payload.clone(), is_dead));
    }
}

impl Runtime {
    /// Asks for the listeners of nodes that are about to get events. Each lies behind a chain of
    /// pointers, and this follows many chains at once.
    pub fn prefetch_listeners(&self, nodes: impl Iterator<Item = NodeId>) {
        let nodes: SmallVec<[NodeId; 64]> = nodes.collect();
        for &id in &nodes {
            if let Some((_, with_life)) = self.tree.storage(id) {
                prefetch(with_life);
            }
            if let Some(listeners) = self.info.get(id).map(|info| &info.listeners) {
                listeners.iter().take(2).for_each(prefetch);
            }
        }
        for info in nodes.iter().filter_map(|&id| self.info.get(id)) {
            info.listeners.iter().take(2).for_each(|listener| prefetch(&*listener.handler));
        }
    }

    #[inline]
    pub fn listens<E: EventKind>(&self, id: NodeId) -> bool {
        self.info.get(id).is_some_and(|info| info.listeners.iter().any(|listener| listener.event == TypeId::of::<E>()))
    }
}

/// Gives each event a second impl. With only one, the compiler quotes it and its macro in every error about the event.
pub enum NoTag {}

/// Defines event types: `Name(Payload);`.
macro_rules! events {
    ($($(#[$doc:meta])* $event:ident($payload:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $event;

        impl $crate::world::events::EventKind for $event {
            type Payload = $payload;
        }

        #[diagnostic::do_not_recommend]
        impl $crate::world::events::Event<$crate::world::events::NoTag> for $event {}
    )*};
}
pub(crate) use events;
