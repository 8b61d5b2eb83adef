//! What a game learns of the world outside it, other than input: its saves, the language, the clipboard.
//!
//! Each such fact is asked for here, so that a replay holds it and can give it back. They are kept outside the runtime,
//! which is not there yet when a game first asks, and is likely to be borrowed when it crashes.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// A question that had an answer.
#[derive(Clone)]
pub(crate) struct Fact {
    /// One word.
    pub topic: String,
    pub subject: String,
    pub answer: String,
}

/// Answers by topic and subject.
pub(crate) type Answers = FxHashMap<(String, String), String>;

/// What a game runs in.
#[derive(Clone, Default)]
pub(crate) enum Surroundings {
    /// It is being made, and nothing has an answer yet.
    #[default]
    Unknown,
    /// Nothing of the player's is looked at.
    Headless,
    #[cfg(any(feature = "window", test))]
    Window,
    Replay(Arc<Answers>),
}

#[derive(Default)]
struct Outside {
    surroundings: Surroundings,
    facts: Vec<Fact>,
    /// Each asks again what was asked too early, and says whether that changes any answer.
    second_looks: Vec<fn() -> bool>,
}

thread_local! {
    static OUTSIDE: RefCell<Outside> = RefCell::default();
}

/// What `find` gives, or in a replay what it gave. One question must always have one answer.
pub(crate) fn fact(topic: &str, subject: &str, find: impl FnOnce() -> Option<String>) -> Option<String> {
    let (topic, subject) = (topic.to_owned(), subject.to_owned());
    let answer = match surroundings() {
        Surroundings::Unknown => None,
        Surroundings::Replay(answers) => answers.get(&(topic.clone(), subject.clone())).cloned(),
        #[cfg(feature = "dev")]
        Surroundings::Window => super::repeat::recall(&topic, &subject, find),
        _ => find(),
    }?;
    OUTSIDE.with_borrow_mut(|outside| outside.facts.push(Fact { topic, subject, answer: answer.clone() }));
    Some(answer)
}

/// Those that have been learned, but for the first few.
pub(crate) fn facts_after(count: usize) -> Vec<Fact> {
    OUTSIDE.with_borrow(|outside| outside.facts[count..].to_vec())
}

pub(crate) fn surroundings() -> Surroundings {
    OUTSIDE.with_borrow(|outside| outside.surroundings.clone())
}

/// Whether the player's own machine may be asked.
#[cfg(feature = "window")]
pub(crate) fn is_in_window() -> bool {
    matches!(surroundings(), Surroundings::Window)
}

/// Whether the game is doing again what it did before an edit, and so must leave no trace outside.
pub(crate) fn is_repeating() -> bool {
    cfg_select! {
        feature = "dev" => { super::repeat::is_repeating() }
        _ => { false }
    }
}

/// Has `look` called once the surroundings are known, if they are not yet. It says whether an answer has changed.
pub(crate) fn look_again_later(look: fn() -> bool) {
    if matches!(surroundings(), Surroundings::Unknown) {
        OUTSIDE.with_borrow_mut(|outside| outside.second_looks.push(look));
    }
}

/// Says whether the game has been given any answer that now turns out wrong.
pub(crate) fn set_surroundings(surroundings: Surroundings) -> bool {
    let looks = OUTSIDE.with_borrow_mut(|outside| {
        outside.surroundings = surroundings;
        std::mem::take(&mut outside.second_looks)
    });
    looks.into_iter().filter(|look| look()).count() > 0
}

/// For the end of a game.
pub(crate) fn forget_outside() {
    _ = OUTSIDE.try_with(RefCell::take);
}
