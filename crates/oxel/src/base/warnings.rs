//! Tells of what a running game refused, without flooding the log at sixty frames a second.

use std::cell::RefCell;

use super::error::Origin;

/// How many different warnings one line of a game may give.
const MOST_PER_LINE: usize = 8;

thread_local! {
    static WARNINGS: RefCell<Vec<(Origin, String)>> = const { RefCell::new(Vec::new()) };
}

/// Sends a warning to `log`, stderr or the browser's console, unless `origin` has given it before.
#[cold]
pub(crate) fn warn(origin: Origin, message: String) {
    let Some(message) = WARNINGS.with_borrow_mut(|warnings| keep(warnings, origin, message)) else { return };
    oxel_platform::host::warn(&message);
}

/// Gives what is to be shown of a warning, if anything.
fn keep(warnings: &mut Vec<(Origin, String)>, origin: Origin, mut message: String) -> Option<String> {
    let mut earlier = warnings.iter().filter(|(from, _)| *from == origin);
    let count = earlier.clone().count();
    if count > MOST_PER_LINE || earlier.any(|(_, given)| *given == message) {
        return None;
    }
    if count == MOST_PER_LINE {
        message = format!("{origin} has given {MOST_PER_LINE} warnings, so any more from there are dropped");
    }
    warnings.push((origin, message.clone()));
    Some(message)
}

pub(crate) fn all_warnings() -> Vec<String> {
    WARNINGS.with_borrow(|warnings| warnings.iter().map(|(_, message)| message.clone()).collect())
}

pub(crate) fn clear_warnings() {
    WARNINGS.with_borrow_mut(Vec::clear);
}
