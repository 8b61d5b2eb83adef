//! Makes getters reactive without slowing setters down.
//!
//! A getter that is called inside an effect leaves a watch: itself and its last result. Whatever changes a node
//! touches it, which marks its watches. The next flush asks those again, and runs the readers of any that differ.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use oxel_reactive::{Watch, is_flushing, when_drained};
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use crate::tree::node::NodeId;

/// So many changes in one phase each mark the watches of the whole world. Later ones wait for the end of the phase, or a
/// crowd that moves and looks in turn would have each of those asked once for each of its members.
const MAX_WORLD_MARKS: u32 = 32;

/// What can change the answer of a getter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dependency {
    /// Only the props of the node and of its ancestors.
    Own,
    /// Anything that touches the node.
    Node,
    /// Anything that touches that part of the node.
    Part(NodePart),
    /// Anything in the game, as for what a collider overlaps. It is asked again after any change.
    World,
}

/// A side of a node that changes by itself, so that those who watch it need not hear of other changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NodePart {
    Main,
    Children,
    /// One of many like things, such as the cells of a map.
    Item(u64),
}

/// Tells one getter of a node from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WatchKey {
    pub part: NodePart,
    /// The type of its closure, and a hash of what that captures.
    pub getter: Option<(TypeId, u64)>,
}

#[derive(Default)]
pub(crate) struct Watches {
    by_node: SecondaryMap<NodeId, BTreeMap<WatchKey, Rc<Watch>>>,
    /// Those with [`Dependency::World`], and some that have ended.
    of_world: BTreeSet<(NodeId, WatchKey)>,
    has_world_changed: bool,
    /// How often those have been marked in this phase.
    world_marks: u32,
}

impl Watches {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.by_node.is_empty()
    }

    #[inline]
    pub fn is_watched(&self, id: NodeId) -> bool {
        self.is_in_use() && self.by_node.contains_key(id)
    }

    pub fn get_or_insert(
        &mut self,
        id: NodeId,
        key: WatchKey,
        dependency: Dependency,
        make: impl FnOnce() -> Watch,
    ) -> Option<Rc<Watch>> {
        let watch = self.by_node.entry(id)?.or_default().entry(key).or_insert_with(|| {
            self.of_world.extend((dependency == Dependency::World).then_some((id, key)));
            Rc::new(make())
        });
        Some(watch.clone())
    }

    /// Notes that something about a node may have changed.
    #[inline]
    pub fn touch(&mut self, id: NodeId) {
        self.touch_part(id, NodePart::Main);
    }

    #[inline]
    pub fn touch_part(&mut self, id: NodeId, part: NodePart) {
        if self.is_watched(id) {
            self.invalidate(id, Some(part));
        }
    }

    #[inline]
    pub fn touch_all_parts(&mut self, id: NodeId) {
        if self.is_watched(id) {
            self.invalidate(id, None);
        }
    }

    /// Notes that anything may have changed. `mark_later` calls [`mark_world`](Self::mark_world).
    #[inline]
    pub fn note_world_change(&mut self, mark_later: fn()) {
        if !self.of_world.is_empty() {
            self.has_world_changed = true;
            if is_flushing() {
                // All the props that one flush sets count as one change.
                when_drained(mark_later);
            } else {
                self.mark_world();
            }
        }
    }

    pub fn mark_world(&mut self) {
        if self.world_marks < MAX_WORLD_MARKS {
            self.world_marks += 1;
            self.touch_world();
        }
    }

    /// Marks the watches of the whole world for the changes that have not done so yet.
    pub fn end_phase(&mut self) {
        self.world_marks = 0;
        if self.has_world_changed {
            self.touch_world();
        }
    }

    fn touch_world(&mut self) {
        self.has_world_changed = false;
        self.of_world.retain(|&(id, key)| {
            let Some(watches) = self.by_node.get_mut(id) else { return false };
            let is_read = watches.get(&key).is_some_and(|watch| watch.invalidate());
            if !is_read && watches.remove(&key).is_some() && watches.is_empty() {
                self.by_node.remove(id);
            }
            is_read
        });
    }

    pub fn forget(&mut self, id: NodeId) {
        self.by_node.remove(id);
    }

    /// Marks the watches of one part or of all, and drops those that nothing reads any more.
    fn invalidate(&mut self, id: NodeId, part: Option<NodePart>) {
        let watches = &mut self.by_node[id];
        let first = WatchKey { part: part.unwrap_or(NodePart::Main), getter: None };
        let touched = watches.range(first..).take_while(|(key, _)| part.is_none_or(|part| key.part == part));
        let unread: SmallVec<[WatchKey; 2]> =
            touched.filter(|(_, watch)| !watch.invalidate()).map(|(&key, _)| key).collect();
        unread.iter().for_each(|key| _ = watches.remove(key));
        if watches.is_empty() {
            self.by_node.remove(id);
        }
    }
}
