//! Stands in the graph for a value that is kept elsewhere.

use std::panic::Location;

use crate::current::track;
use crate::graph::{Burst, Key, Node, Role, State, try_with_graph, with_graph};
use crate::scheduler::refresh;

/// Lets effects follow a value that is no signal. No scope owns it: it ends when dropped.
pub struct Watch(Key);

impl Watch {
    /// `has_changed` says whether the value differs from when it was last called. Its first call only takes the value.
    #[track_caller]
    pub fn new(has_changed: impl FnMut() -> bool + 'static) -> Self {
        Self::boxed(Box::new(has_changed))
    }

    /// Compiled once, and not for each of the engine's getters.
    #[track_caller]
    fn boxed(has_changed: Box<dyn FnMut() -> bool>) -> Self {
        let node = Node::reacting(Role::Watch, Location::caller(), has_changed);
        Self(with_graph(|graph| graph.nodes.insert(node)))
    }

    /// Subscribes the running effect or computed.
    pub fn track(&self) {
        refresh(self.0);
        track(self.0);
    }

    /// Has the next flush ask whether the value has changed, and says whether anything follows it. This runs no caller's code.
    pub fn invalidate(&self) -> bool {
        with_graph(|graph| {
            if graph.reaction(self.0).is_some_and(|reaction| reaction.state != State::Clean || reaction.run.is_none()) {
                return true;
            }
            let is_read = graph.is_read(self.0);
            if let Some(reaction) = graph.reaction(self.0).filter(|_| is_read) {
                reaction.state = State::Dirty;
                graph.enqueue(self.0);
                graph.burst = Burst::Mixed;
            }
            is_read
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        try_with_graph(|graph| graph.nodes.remove(self.0));
    }
}
