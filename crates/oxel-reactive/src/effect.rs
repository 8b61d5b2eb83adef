//! Code that runs again when what it read changes.

use crate::current::own;
use crate::graph::{Key, Node, Origin, Role, Timing, with_graph};
use crate::scheduler::refresh;

/// Makes an effect in the current scope. Its first run is at the next [`run_effects`](crate::run_effects) for its timing.
pub fn create_effect(timing: Timing, origin: Origin, body: impl FnMut() + 'static) {
    let key = effect_node(timing, origin, body);
    with_graph(|graph| graph.enqueue(key));
}

/// Makes an effect in the current scope, and runs it for the first time.
pub fn start_effect(timing: Timing, origin: Origin, body: impl FnMut() + 'static) {
    refresh(effect_node(timing, origin, body));
}

fn effect_node(timing: Timing, origin: Origin, mut body: impl FnMut() + 'static) -> Key {
    let run = move || {
        body();
        false
    };
    own(Node::reacting(Role::Effect(timing), origin, Box::new(run)), origin)
}
