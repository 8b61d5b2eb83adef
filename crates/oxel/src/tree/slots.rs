//! The memory of all nodes.
//!
//! A slotmap hands out the ids. The nodes lie in an array beside it, so that each starts on a cache line and can be
//! prefetched without being read.

use std::cell::Cell;

use slotmap::SlotMap;

use super::node::{NodeId, TreeNode};

#[derive(Default)]
pub(super) struct Slots {
    ids: SlotMap<NodeId, ()>,
    nodes: Vec<TreeNode>,
    /// How often a node has been looked up, for tests of how work grows. Only debug builds count.
    pub lookups: Cell<u64>,
}

impl Slots {
    /// Makes an unbound node.
    pub fn insert(&mut self) -> NodeId {
        let id = self.ids.insert(());
        let (slot, _) = id.slot_and_version();
        self.nodes.resize_with(self.nodes.len().max(slot + 1), TreeNode::default);
        self.reset(id);
        id
    }

    /// Makes a node unbound again.
    pub fn reset(&mut self, id: NodeId) {
        let (slot, version) = id.slot_and_version();
        self.nodes[slot] = TreeNode { version, ..TreeNode::default() };
    }

    /// Gives what the node was.
    pub fn remove(&mut self, id: NodeId) -> Option<&TreeNode> {
        self.ids.remove(id)?;
        let node = self.get_mut(id)?;
        node.version = 0;
        Some(node)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&TreeNode> {
        self.count_lookup();
        let (slot, version) = id.slot_and_version();
        self.nodes.get(slot).filter(|node| node.version == version)
    }

    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut TreeNode> {
        self.count_lookup();
        let (slot, version) = id.slot_and_version();
        self.nodes.get_mut(slot).filter(|node| node.version == version)
    }

    /// Whatever is in the slot of a node. This does not read it.
    #[inline]
    pub fn slot_of(&self, id: NodeId) -> Option<&TreeNode> {
        self.nodes.get(id.slot_and_version().0)
    }

    #[inline]
    fn count_lookup(&self) {
        if cfg!(debug_assertions) {
            self.lookups.set(self.lookups.get() + 1);
        }
    }
}
