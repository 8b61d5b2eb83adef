//! Markup, the tree, hooks, input and the frame loop, through the public API.

mod bursts;
mod fraxel_docs;
mod getters;
mod handlers;
mod handles;
mod hooks;
mod input;
mod lifecycle;
mod markup;
mod ownership;
mod players;
mod portable_math;
mod random;
mod real_time;
mod rebinding;
mod reentrancy;
mod removed_rows;
mod scenes;
mod signals;
mod spawning_handlers;
mod tasks;
mod time;
mod warnings;

use std::panic::{AssertUnwindSafe, catch_unwind};

use oxel::prelude::*;

fn game() -> Headless {
    Headless::new(320, 180)
}

/// What has happened, in order. It outlives the game.
#[derive(Clone, Default)]
struct Log(std::rc::Rc<std::cell::RefCell<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    fn note<T>(&self, entry: &'static str) -> impl Fn(T) + use<T> {
        let log = self.clone();
        move |_| log.push(entry)
    }

    /// The entries since the last call.
    fn take(&self) -> String {
        self.0.take().join(", ")
    }
}

fn ids(parent: Node) -> Vec<String> {
    parent.children().into_iter().filter_map(Node::id).collect()
}

#[track_caller]
fn panic_of(body: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(body)).unwrap_err().downcast().unwrap()
}
