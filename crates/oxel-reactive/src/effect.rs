//! Code that runs again when what it read changes.

use std::panic::Location;

use crate::graph::{Key, Node, flush, notify, refresh, track, try_with_graph, with_graph};
use crate::scope::own;

/// When an effect runs after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Before the write that caused it returns.
    AtOnce,
    /// Likewise, and also after writes that are made while it runs: by the code that it mounts or ends.
    /// It may end computeds that are younger than it, so those wait for it.
    Structure,
    /// At the next [`run_effects`] for this timing.
    Early,
    /// Likewise, for a second point in the frame.
    Late,
}

impl Timing {
    /// Which of the four queues it waits in.
    pub(crate) fn queue(self) -> usize {
        match self {
            Self::AtOnce => 0,
            Self::Structure => 1,
            Self::Early => 2,
            Self::Late => 3,
        }
    }
}

/// Makes an effect in the current scope. Its first run is at the next [`run_effects`] for its timing.
pub fn create_effect(timing: Timing, origin: &'static Location<'static>, body: impl FnMut() + 'static) {
    let key = effect_node(timing, origin, body);
    with_graph(|graph| graph.schedule(key, timing));
}

/// Makes an effect in the current scope, and runs it for the first time.
pub fn start_effect(timing: Timing, origin: &'static Location<'static>, body: impl FnMut() + 'static) {
    refresh(effect_node(timing, origin, body));
}

fn effect_node(timing: Timing, origin: &'static Location<'static>, mut body: impl FnMut() + 'static) -> Key {
    let run = move || {
        body();
        false
    };
    own(Node::reacting(Some(timing), origin, Box::new(run)))
}

/// Runs the effects that are due, until none is.
pub fn run_effects(timing: Timing) {
    flush(timing);
}

/// For each cycle of effects that was cut short since the last call, where its effects were made.
pub fn take_runaways() -> Vec<Vec<&'static Location<'static>>> {
    with_graph(|graph| std::mem::take(&mut graph.runaways))
}

/// Stands in the graph for a value that is kept elsewhere. No scope owns it: it ends when dropped.
pub struct Notifier(Key);

impl Default for Notifier {
    fn default() -> Self {
        Self(with_graph(|graph| graph.nodes.insert(Node::default())))
    }
}

impl Notifier {
    /// Subscribes the running effect or computed.
    pub fn track(&self) {
        track(self.0);
    }

    /// Tells the subscribers of a change.
    pub fn notify(&self) {
        notify(self.0);
    }

    /// Whether anything subscribes to it.
    pub fn is_read(&self) -> bool {
        with_graph(|graph| graph.is_read(self.0))
    }
}

impl Drop for Notifier {
    fn drop(&mut self) {
        try_with_graph(|graph| drop(graph.nodes.remove(self.0)));
    }
}
