//! Makes getters reactive without slowing setters down.
//!
//! A getter that is called inside an effect leaves a watch: itself and its last result. Whatever
//! changes a node only says that it touched it. The node's watches are then asked again, and
//! those whose result differs notify. Each phase of a frame ends by asking all watches, which
//! covers what physics and input have changed.

use std::any::TypeId;
use std::rc::Rc;

use oxel_reactive::Notifier;
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use super::NodeId;
use crate::runtime::{Runtime, with_runtime};

/// Tells one question about a node from another: the type of its closure, and a hash of what that captures.
pub(crate) type Question = (TypeId, u64);

struct Watch {
    question: Question,
    notifier: Rc<Notifier>,
    has_changed: Box<dyn FnMut(&mut Runtime) -> bool>,
}

#[derive(Default)]
pub(crate) struct Watches {
    by_node: SecondaryMap<NodeId, Vec<Watch>>,
    /// The keys of `by_node`, and some that it no longer has.
    watched: Vec<NodeId>,
    touched: Vec<NodeId>,
}

impl Watches {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.watched.is_empty()
    }

    #[inline]
    pub fn is_watched(&self, id: NodeId) -> bool {
        self.is_in_use() && self.by_node.contains_key(id)
    }

    #[inline]
    pub fn has_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    /// Notes that something about a node may have changed.
    #[inline]
    pub fn touch(&mut self, id: NodeId) {
        if self.is_watched(id) && self.touched.last() != Some(&id) {
            self.touched.push(id);
        }
    }

    pub fn forget(&mut self, id: NodeId) {
        self.by_node.remove(id);
    }
}

impl Runtime {
    /// Subscribes the running effect to the answer of `ask`.
    pub fn watch<T: PartialEq + 'static>(
        &mut self,
        id: NodeId,
        question: Question,
        ask: impl Fn(&mut Self) -> T + 'static,
    ) {
        let known =
            self.watches.by_node.get(id).and_then(|watches| watches.iter().find(|watch| watch.question == question));
        if let Some(watch) = known {
            return watch.notifier.track();
        }
        let mut last = ask(self);
        let has_changed = Box::new(move |runtime: &mut Self| {
            let earlier = std::mem::replace(&mut last, ask(runtime));
            earlier != last
        });
        let notifier = Rc::new(Notifier::default());
        notifier.track();
        if !self.watches.by_node.contains_key(id) {
            self.watches.by_node.insert(id, Vec::new());
            self.watches.watched.push(id);
        }
        self.watches.by_node[id].push(Watch { question, notifier, has_changed });
    }

    /// Asks the watches of one node again, dropping those that nothing reads any more.
    fn changes_of(&mut self, id: NodeId) -> SmallVec<[Rc<Notifier>; 4]> {
        let mut changed = SmallVec::new();
        let Some(mut watches) = self.watches.by_node.get_mut(id).map(std::mem::take) else { return changed };
        watches.retain_mut(|watch| {
            let is_read = watch.notifier.is_read();
            if is_read && (watch.has_changed)(self) {
                changed.push(watch.notifier.clone());
            }
            is_read
        });
        self.watches.by_node[id] = watches;
        changed
    }
}

/// Notifies of what has changed about the nodes that were touched.
pub(crate) fn notify_touched() {
    while let Some(changed) = with_runtime(|runtime| runtime.watches.touched.pop().map(|id| runtime.changes_of(id))) {
        changed.iter().for_each(|notifier| notifier.notify());
    }
}

/// Notifies of all that has changed.
pub(crate) fn notify_all() {
    with_runtime(|runtime| {
        let Watches { by_node, watched, touched } = &mut runtime.watches;
        watched.retain(|&id| {
            if by_node.get(id).is_some_and(Vec::is_empty) {
                by_node.remove(id);
            }
            by_node.contains_key(id)
        });
        touched.clear();
        touched.extend(watched.iter().rev());
    });
    notify_touched();
}
