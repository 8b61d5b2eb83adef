//! While a signal is inside its `update`, nothing else may read it. So all that could is held back until then.

use std::cell::Cell;

use crate::current::with_value;
use crate::graph::{Key, with_graph};

/// Tasks that cause tasks run inside each other up to this depth, and then in turn, to spare the stack.
const MAX_TASK_DEPTH: u32 = 32;

thread_local! {
    static IS_UPDATING: Cell<bool> = const { Cell::new(false) };
    /// The `update` that is under way has read something that a flush could change.
    static HAS_WANTED_FLUSH: Cell<bool> = const { Cell::new(false) };
    static TASK_DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Whether some signal is inside its `update`.
#[inline]
pub fn is_updating() -> bool {
    IS_UPDATING.get()
}

/// Runs `task` now, or inside the `update` of a signal, once that has returned.
pub fn after_update(task: impl FnOnce() + 'static) {
    if IS_UPDATING.get() || TASK_DEPTH.get() >= MAX_TASK_DEPTH {
        return with_graph(|graph| graph.held_tasks.push_back(Box::new(task)));
    }
    with_value(&TASK_DEPTH, TASK_DEPTH.get() + 1, task);
    run_held_tasks();
}

fn run_held_tasks() {
    while TASK_DEPTH.get() < MAX_TASK_DEPTH
        && let Some(task) = with_graph(|graph| graph.held_tasks.pop_front())
    {
        with_value(&TASK_DEPTH, TASK_DEPTH.get() + 1, task);
    }
}

pub(crate) fn note_wanted_flush() {
    HAS_WANTED_FLUSH.set(true);
}

/// Marks the readers of a signal that has changed.
pub(crate) fn notify(key: Key) {
    with_graph(|graph| if IS_UPDATING.get() { graph.held_changes.push(key) } else { graph.mark_readers(key) });
}

/// Runs `body` while the value of `key` is borrowed for writing. Also says whether it would have needed a flush.
pub(crate) fn while_borrowed<R>(key: Key, body: impl FnOnce() -> R) -> (R, bool) {
    /// Ends the borrow, even if `body` panics.
    struct Borrow;
    impl Drop for Borrow {
        fn drop(&mut self) {
            with_graph(|graph| graph.borrowed.pop());
        }
    }
    let is_outermost = !IS_UPDATING.get();
    let result = with_value(&IS_UPDATING, true, || {
        with_graph(|graph| graph.borrowed.push(key));
        let _borrow = Borrow;
        body()
    });
    if !is_outermost {
        return (result, false);
    }
    with_graph(|graph| {
        while let Some(changed) = graph.held_changes.pop() {
            graph.mark_readers(changed);
        }
    });
    let has_wanted_flush = HAS_WANTED_FLUSH.replace(false);
    run_held_tasks();
    (result, has_wanted_flush)
}
