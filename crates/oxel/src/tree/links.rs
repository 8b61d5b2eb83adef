//! The links between nodes.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::borrowed_poses::BorrowedPoses;
use super::moves::MoveLog;
use super::node::{Bounds, Indexing, Life, NodeId, PoseRole, TreeNode};
use super::slots::Slots;

/// Leaves room between the ranks of siblings for what a list or a conditional child puts there.
const RANK_STEP: u32 = 256;

/// A node whose bounds have changed counts as likely to change again for so many pictures.
const RESTLESS_PICTURES: u8 = 30;

/// A node's local position is the sum of these.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// From its container.
    pub given: Vec2,
    /// Its own `position`.
    pub shift: Vec2,
}

pub(crate) struct Tree {
    nodes: Slots,
    pub root: NodeId,
    /// The nodes that are flagged `is_moved`.
    pub moved: Vec<NodeId>,
    pub log: MoveLog,
    pub(super) borrowed: BorrowedPoses,
    /// The nodes that are [`Indexing::Queued`], and some that have died.
    pub unindexed: SmallVec<[NodeId; 1]>,
    pub(super) places: FxHashMap<NodeId, Place>,
    /// The nodes whose layout may be out of date, and those with a layout that have been freed.
    pub layout_changes: Vec<NodeId>,
    /// How often a node has been given another parent.
    pub reparent_count: u64,
}

impl Tree {
    pub fn new() -> Self {
        let mut nodes = Slots::default();
        let root = nodes.insert();
        let mut tree = Self {
            nodes,
            root,
            moved: Vec::new(),
            log: MoveLog::default(),
            borrowed: BorrowedPoses::default(),
            unindexed: SmallVec::new(),
            places: FxHashMap::default(),
            layout_changes: Vec::new(),
            reparent_count: 0,
        };
        tree[root].life = Life::Alive;
        tree
    }

    /// Makes an unbound node.
    pub fn reserve(&mut self) -> NodeId {
        self.nodes.insert()
    }

    /// Makes a node that is out of the tree unbound again.
    pub fn unbind(&mut self, id: NodeId) {
        self.nodes.reset(id);
    }

    /// Frees a node that is out of the tree.
    pub fn free(&mut self, id: NodeId) {
        let Some(node) = self.nodes.remove(id) else { return };
        if node.pose_role != PoseRole::None {
            self.borrowed.forget(id);
        }
        if node.layout.has_place {
            self.places.remove(&id);
        }
        if node.layout.is_measured {
            self.layout_changes.push(id);
        }
    }

    /// How many slots are in use, in any stage of life.
    pub fn slot_count(&self) -> usize {
        self.nodes.len()
    }

    /// While it does, asking for memory ahead only costs time.
    #[inline]
    pub fn fits_in_cache(&self) -> bool {
        self.nodes.len() < 1500
    }

    /// Parts of the two cache lines of a node that an update reads, for prefetching.
    #[inline]
    pub fn storage(&self, id: NodeId) -> Option<(&impl Sized, &impl Sized)> {
        self.nodes.slot_of(id).map(|node| (&node.translation.x, &node.version))
    }

    /// `None` once the node is freed.
    #[inline]
    pub fn life(&self, id: NodeId) -> Option<Life> {
        self.get(id).map(|node| node.life)
    }

    #[inline]
    pub fn is_alive(&self, id: NodeId) -> bool {
        matches!(self.life(id), Some(Life::Building | Life::Alive))
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&TreeNode> {
        self.nodes.get(id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut TreeNode> {
        self.nodes.get_mut(id)
    }

    /// Adds a node to a list that the dead do not leave. They are dropped whenever it is full, so it stays bounded.
    pub fn push_and_prune(&self, list: &mut SmallVec<[NodeId; 1]>, id: NodeId) {
        if list.len() == list.capacity() {
            list.retain(|listed| self.is_alive(*listed));
            list.reserve(list.len());
        }
        list.push(id);
    }

    /// How often a node has been looked up, for tests of how work grows. Only debug builds count.
    pub fn lookup_count(&self) -> u64 {
        self.nodes.lookups.get()
    }

    /// Makes a loose node a child of `parent`: before one of its children, or last.
    pub fn link(&mut self, id: NodeId, parent: NodeId, before: Option<NodeId>) {
        self.unstow(parent);
        let previous = before.map_or(self[parent].last_child, |before| self[before].previous);
        let floor = previous.map_or(0, |previous| self[previous].rank);
        let rank = match before {
            Some(before) => floor.checked_add(1).filter(|&rank| rank < self[before].rank),
            None => floor.checked_add(RANK_STEP),
        };
        self[parent].has_stale_ranks |= rank.is_none();
        let node = &mut self[id];
        node.parent = Some(parent);
        node.previous = previous;
        node.next = before;
        node.rank = rank.unwrap_or(floor);
        *self.link_after(parent, previous) = Some(id);
        *self.link_before(parent, before) = Some(id);
        if self[parent].has_index {
            self.queue_for_index(id);
        }
        self.note_other_children(parent);
    }

    /// Takes a node out of its parent's children. It still knows that parent.
    pub fn unlink(&mut self, id: NodeId) {
        self.unstow(id);
        let node = &mut self[id];
        let (Some(parent), previous, next) = (node.parent, node.previous.take(), node.next.take()) else { return };
        if node.indexing != Indexing::Queued {
            node.indexing = Indexing::None;
        }
        *self.link_after(parent, previous) = next;
        *self.link_before(parent, next) = previous;
        self.note_other_children(parent);
    }

    pub fn note_other_children(&mut self, parent: NodeId) {
        self.invalidate_bounds(parent);
        let layout = &mut self[parent].layout;
        if layout.is_measured {
            layout.has_other_children = true;
            self.invalidate_layout(parent);
        }
    }

    /// Notes that a node's size may have changed, or whether it shows.
    pub fn invalidate_layout(&mut self, id: NodeId) {
        let layout = &mut self[id].layout;
        if layout.is_measured && !std::mem::replace(&mut layout.has_changed, true) {
            self.layout_changes.push(id);
        }
    }

    /// Gives the children of a node ranks that are in order.
    pub fn renumber_children(&mut self, parent: NodeId) {
        let step = RANK_STEP.min(u32::MAX / (self.children(parent).count() as u32 + 1));
        let (mut next, mut rank) = (self[parent].first_child, 0);
        while let Some(child) = next {
            rank += step;
            self[child].rank = rank;
            next = self[child].next;
        }
        self[parent].has_stale_ranks = false;
    }

    #[inline]
    pub fn has_children(&self, id: NodeId) -> bool {
        self[id].first_child.is_some()
    }

    #[inline]
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].first_child, |&child| self[child].next)
    }

    /// Nearest first, as are [`earlier_siblings`](Self::earlier_siblings).
    pub fn later_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].next, |&sibling| self[sibling].next)
    }

    pub fn earlier_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].previous, |&sibling| self[sibling].previous)
    }

    /// The node, then its parent, and so on up.
    #[inline]
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The node and all below it, parents first.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(top), move |&id| self.next_in(top, id))
    }

    /// The node after `id` in [`subtree`](Self::subtree), for walks that change nodes as they go.
    #[inline]
    pub fn next_in(&self, top: NodeId, id: NodeId) -> Option<NodeId> {
        let (mut up, mut next) = (id, self[id].first_child);
        while next.is_none() && up != top {
            (next, up) = (self[up].next, self[up].parent?);
        }
        next
    }

    fn link_after(&mut self, parent: NodeId, sibling: Option<NodeId>) -> &mut Option<NodeId> {
        match sibling {
            Some(sibling) => &mut self[sibling].next,
            None => &mut self[parent].first_child,
        }
    }

    fn link_before(&mut self, parent: NodeId, sibling: Option<NodeId>) -> &mut Option<NodeId> {
        match sibling {
            Some(sibling) => &mut self[sibling].previous,
            None => &mut self[parent].last_child,
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = TreeNode;

    #[inline]
    fn index(&self, id: NodeId) -> &TreeNode {
        self.get(id).expect("a node that has not been freed")
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut TreeNode {
        self.get_mut(id).expect("a node that has not been freed")
    }
}

/// Drawing works out the [`Bounds`] of nodes. The tree keeps track of which still hold.
impl Tree {
    /// Notes that what a node covers has changed, and so what its ancestors do.
    pub fn invalidate_bounds(&mut self, id: NodeId) {
        let mut next = Some(id);
        while let Some(id) = next {
            let Some(node) = self.get_mut(id).filter(|node| node.has_bounds()) else { return };
            node.bounds = Bounds::Unknown;
            node.restless_pictures = RESTLESS_PICTURES;
            next = node.parent;
            if node.indexing == Indexing::Indexed {
                self.queue_for_index(id);
            }
        }
    }

    /// Notes that a node has moved within its parent.
    #[inline(always)]
    pub(super) fn invalidate_place(&mut self, id: NodeId) {
        let TreeNode { indexing, parent, .. } = self[id];
        if indexing == Indexing::Indexed {
            self.queue_for_index(id);
        }
        if let Some(parent) = parent.filter(|&parent| self.get(parent).is_some_and(TreeNode::has_bounds)) {
            self.invalidate_bounds(parent);
        }
    }

    fn queue_for_index(&mut self, id: NodeId) {
        if std::mem::replace(&mut self[id].indexing, Indexing::Queued) == Indexing::Queued {
            return;
        }
        // A game may go on for hours without another picture.
        let mut unindexed = std::mem::take(&mut self.unindexed);
        self.push_and_prune(&mut unindexed, id);
        self.unindexed = unindexed;
    }
}
