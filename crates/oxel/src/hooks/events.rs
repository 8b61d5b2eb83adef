//! Listening to a node.

use std::panic::Location;

use crate::world::catch_up::catch_up_with;
use crate::world::events::Event;
use crate::world::node::{Handle, Node};
use crate::world::owners::HookKind;
use crate::world::subscriber::Subscriber;

/// Calls `handler` each time that a node sends an event, until the calling component ends.
///
/// The node need not be mounted yet. An inline prop such as `onColliderEnter={..}` does the same.
///
/// ```
/// # use oxel::prelude::*;
/// # let _game = Headless::new(320, 180);
/// let collider = use_node::<Collider>();
/// use_event(collider, ColliderEntered, move |other| println!("{collider} met {other}"));
/// ```
#[track_caller]
pub fn use_event<H: Handle, E: Event<H>>(node: H, event: E, handler: impl FnMut(E::Payload) + 'static) {
    let (node, _): (Node, _) = (node.into(), event);
    catch_up_with(node.key);
    if node.visit(|_, _| ()).is_none() {
        return node.warn_stale(Location::caller());
    }
    E::subscribe(node, Subscriber::of_hook(HookKind::Listening(node.key)), Box::new(handler));
}
