//! Gives a game that is being edited the answers that an earlier run of it got from outside, and keeps the new ones.
//!
//! Unlike a replay, it turns to the player's machine for all else: an edit may ask for a save that no run has read.

use std::cell::RefCell;

use oxel_live::Answer;
use rustc_hash::FxHashMap;

struct Memory {
    known: FxHashMap<(String, String), Option<String>>,
    unsent: Vec<Answer>,
    is_repeating: bool,
}

thread_local! {
    static MEMORY: RefCell<Option<Memory>> = const { RefCell::new(None) };
}

/// With `is_repeating`, the game is to leave no trace outside until [`end_repeating`].
pub(crate) fn start_remembering(answers: &[Answer], is_repeating: bool) {
    let known = answers.iter().map(|Answer { question, answer }| (question.clone(), answer.clone())).collect();
    MEMORY.set(Some(Memory { known, unsent: Vec::new(), is_repeating }));
}

/// From here on, only the earlier answers on these topics hold.
pub(crate) fn end_repeating(lasting_topics: &[&str]) {
    with_memory(|memory| {
        memory.is_repeating = false;
        memory.known.retain(|(topic, _), _| lasting_topics.contains(&&**topic));
    });
}

pub(crate) fn is_remembering() -> bool {
    with_memory(|_| ()).is_some()
}

pub(crate) fn take_new_answers() -> Vec<Answer> {
    with_memory(|memory| std::mem::take(&mut memory.unsent)).unwrap_or_default()
}

pub(super) fn is_repeating() -> bool {
    with_memory(|memory| memory.is_repeating).unwrap_or(false)
}

/// The earlier answer, or else what `find` gives.
pub(super) fn recall(topic: &str, subject: &str, find: impl FnOnce() -> Option<String>) -> Option<String> {
    let question = (topic.to_owned(), subject.to_owned());
    with_memory(|memory| memory.known.get(&question).cloned()).flatten().unwrap_or_else(|| {
        let answer = find();
        with_memory(|memory| memory.unsent.push(Answer { question, answer: answer.clone() }));
        answer
    })
}

fn with_memory<R>(use_memory: impl FnOnce(&mut Memory) -> R) -> Option<R> {
    MEMORY.with_borrow_mut(|memory| memory.as_mut().map(use_memory))
}
