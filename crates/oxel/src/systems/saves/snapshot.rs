//! The saves as they are now, for a game that is being edited to come back to.

use std::collections::BTreeMap;

use oxel_live::Answer;
use oxel_reactive::untrack;
use serde_json::Value;

use super::place::DUTIES;
use super::saved::with_saving;
use super::store::{Content, FAULT_TOPIC, KEYS_TOPIC, VALUE_TOPIC};

pub(crate) const SAVE_TOPICS: [&str; 3] = [VALUE_TOPIC, FAULT_TOPIC, KEYS_TOPIC];

/// For the end of a game: what only its replay has saved would otherwise be lost.
pub(crate) fn write_new_saves() {
    if DUTIES.with_borrow(Option::is_some) {
        with_saving(|saving| saving.store.write_new_saves());
    }
}

/// What a game would be told that started with them. It leaves out those that this one has not read.
pub(crate) fn saves_as_answers() -> Vec<Answer> {
    if DUTIES.with_borrow(Option::is_none) {
        return Vec::new();
    }
    let (mut contents, mut keys, changed) = with_saving(|saving| {
        let changed = saving.changed.iter().filter_map(|key| Some((key.clone(), saving.signals.get(key)?.clone())));
        (BTreeMap::from_iter(saving.store.contents()), saving.store.keys(), Vec::from_iter(changed))
    });
    // A signal reaches the store only at the end of the frame.
    for (key, signal) in changed {
        if let Some(value) = untrack(&signal.encode).ok().filter(|value| signal.known.borrow().as_ref() != Some(value))
        {
            keys.extend((!keys.contains(&key)).then(|| key.clone()));
            contents.insert(key, Content::Value(value));
        }
    }
    let answer = |topic: &str, key: &str, answer| Answer { question: (topic.to_owned(), key.to_owned()), answer };
    let of_key = |(key, content): (String, Content)| {
        let (value, fault) = match content {
            Content::Missing => (None, None),
            Content::Value(value) => (Some(value.to_string()), None),
            Content::Unusable(cause) => (None, Some(cause)),
        };
        [answer(VALUE_TOPIC, &key, value), answer(FAULT_TOPIC, &key, fault)]
    };
    keys.sort();
    contents.into_iter().flat_map(of_key).chain([answer(KEYS_TOPIC, "", Some(Value::from(keys).to_string()))]).collect()
}
