//! The events of every node.

use super::events::{EventKind, events};
use super::node::Node;
use super::subscriber::{Handler, Subscriber};
use super::update_list::Run;
use super::updates::add_updater;

events! {
    /// Any node, once: its mount is complete. Children start before their parent. Gives `()`.
    Started(());
    /// Any node, once: it has been destroyed, and can still be read. Parents come first. Gives `()`.
    Destroyed(());
    /// Any node: its `zIndex` has changed. Gives the new one.
    ZIndexChanged(i32);
}

/// Any node, every frame while it is active and not paused. Parents come before their children,
/// and otherwise nodes come in the order of mounting. Gives the seconds that the frame lasts.
#[derive(Clone, Copy, Debug)]
pub struct Updated;

impl EventKind for Updated {
    type Payload = f32;

    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn subscribe(node: Node, subscriber: Subscriber, handler: Handler<f32>) {
        add_updater(Some(node.key), subscriber, Run::Always(handler));
    }
}
