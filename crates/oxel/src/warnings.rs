//! Tells of what a running game refused, without flooding the log at sixty frames a second.

use std::cell::RefCell;

use crate::error::Origin;

/// How many different warnings one line of a game may give.
const MOST_PER_LINE: usize = 8;

thread_local! {
    static WARNINGS: RefCell<Vec<(Origin, String)>> = const { RefCell::new(Vec::new()) };
}

/// Sends a warning to `log`, or with no logger to stderr, unless `origin` has given it before.
#[cold]
pub(crate) fn warn(origin: Origin, message: String) {
    let is_new = WARNINGS.with_borrow_mut(|warnings| {
        let mut earlier = warnings.iter().filter(|(from, _)| *from == origin);
        let is_new = earlier.clone().count() < MOST_PER_LINE && earlier.all(|(_, given)| *given != message);
        if is_new {
            warnings.push((origin, message.clone()));
        }
        is_new
    });
    if !is_new {
        return;
    }
    if log::max_level() == log::LevelFilter::Off {
        eprintln!("oxel: warning: {message}");
    } else {
        log::warn!(target: "oxel", "{message}");
    }
}

pub(crate) fn all() -> Vec<String> {
    WARNINGS.with_borrow(|warnings| warnings.iter().map(|(_, message)| message.clone()).collect())
}

pub(crate) fn clear() {
    WARNINGS.with_borrow_mut(Vec::clear);
}
