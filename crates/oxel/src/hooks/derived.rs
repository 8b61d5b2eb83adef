//! Short forms of common computeds.

use oxel_reactive::{Computed, Signal};

use super::events::use_event;
use super::state::{use_computed, use_signal};
use crate::markup::prop::{IntoProp, Source};
use crate::world::events::Event;
use crate::world::node::Handle;

/// `then` while `condition` holds, and `otherwise` while it does not.
#[track_caller]
pub fn use_when<T: Clone + PartialEq + 'static, M>(
    condition: impl IntoProp<bool, M>,
    then: T,
    otherwise: T,
) -> Computed<T> {
    use_match(condition, [(true, then)], otherwise)
}

/// The value that `cases` pairs with the current `key`, or `fallback`.
#[track_caller]
pub fn use_match<K: PartialEq + 'static, T: Clone + PartialEq + 'static, M>(
    key: impl IntoProp<K, M>,
    cases: impl IntoIterator<Item = (K, T)>,
    fallback: T,
) -> Computed<T> {
    let (mut key, cases): (_, Vec<_>) = (key.into_source(), cases.into_iter().collect());
    let value_for = move |key: Option<&K>| {
        cases.iter().find(|(case, _)| Some(case) == key).map_or(&fallback, |(_, value)| value).clone()
    };
    use_computed(move || match &mut key {
        Source::Fixed(key) => value_for(key.as_ref().ok()),
        Source::Live(read) => value_for(read().as_ref().ok()),
        Source::Absent => value_for(None),
    })
}

/// A signal that one event of a node sets and another clears. It starts false.
#[track_caller]
pub fn use_condition<H: Handle>(node: H, on: impl Event<H>, off: impl Event<H>) -> Signal<bool> {
    let holds = use_signal(false);
    use_event(node, on, move |_| holds.set(true));
    use_event(node, off, move |_| holds.set(false));
    holds
}
