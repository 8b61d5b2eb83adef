//! A spatial index of the children of one node, so that a level of any size costs only what is in view.
//!
//! The children that stay as they are lie in a bounding volume hierarchy. The others are loose, and tested one by one.

use std::ops::Range;

use oxel_geometry::Aabb;

use super::screen_area::{ScreenArea, placed};
use crate::tree::links::Tree;
use crate::tree::node::{Bounds, Indexing, NodeId, TreeNode};
use crate::tree::pose::Moment;

/// A node with more children than this gets an index. It is also the most that one leaf of the hierarchy holds.
pub(super) const MANY_CHILDREN: usize = 32;

/// A child that has moved within so many frames is likely to move again.
const RESTLESS_FRAMES: u32 = 30;

#[derive(Default)]
pub(super) struct ChildIndex {
    /// Those that have changed or left since are no longer [`Indexing::Indexed`] below this parent.
    entries: Vec<(NodeId, Aabb)>,
    /// The box around all entries, then those around each half, and so on, laid out as a binary heap.
    boxes: Vec<Aabb>,
    pub loose: Vec<NodeId>,
    /// How many have left the hierarchy since it was built, at most.
    pub departures: usize,
    /// How many loose ones could have been in it at the last search.
    calm_count: usize,
}

impl ChildIndex {
    /// An index in which all children are loose.
    pub fn new(tree: &mut Tree, parent: NodeId) -> Self {
        let loose: Vec<NodeId> = tree.children(parent).collect();
        for &child in &loose {
            tree[child].indexing = Indexing::Loose;
        }
        tree[parent].has_index = true;
        Self { loose, ..Self::default() }
    }

    /// What all the children cover, if none is loose.
    pub fn bounds(&self) -> Bounds {
        match self.boxes.first() {
            _ if !self.loose.is_empty() => Bounds::Unknown,
            Some(&bounds) => Bounds::Within(bounds),
            None => Bounds::Nothing,
        }
    }

    /// Drops the loose children that have left, or have been queued to come back.
    pub fn drop_departed(&mut self, tree: &Tree, parent: NodeId) {
        self.loose.retain(|&child| is_child(tree.get(child), parent, Indexing::Loose));
    }

    /// Calls `found` with each child that may be in view.
    pub fn search(
        &mut self,
        tree: &mut Tree,
        parent: NodeId,
        area: &ScreenArea,
        moment: Moment,
        mut found: impl FnMut(NodeId, &TreeNode),
    ) {
        // Each rebuild is paid for by a share of the children having changed.
        let worth_rebuilding = MANY_CHILDREN + self.entries.len() / 8;
        if self.calm_count >= worth_rebuilding || self.departures >= 4 * worth_rebuilding && !self.entries.is_empty() {
            self.rebuild(tree, parent, moment.frame);
        }
        self.search_box(0, 0..self.entries.len(), area, &mut |child| {
            tree.get(child)
                .filter(|&node| is_child(Some(node), parent, Indexing::Indexed))
                .inspect(|node| found(child, node));
        });
        let (mut kept, mut calm_count) = (0, 0);
        for index in 0..self.loose.len() {
            let child = self.loose[index];
            let Some(node) = tree.get_mut(child).filter(|node| is_child(Some(node), parent, Indexing::Loose)) else {
                continue;
            };
            self.loose[kept] = child;
            kept += 1;
            node.restless_pictures = node.restless_pictures.saturating_sub(1);
            calm_count += usize::from(is_calm(node, moment.frame));
            // Most that move are in view, which their position tells sooner than their bounds.
            if node.moved_in == moment.frame && area.holds(node.local.position) || !area.misses_node(node, moment) {
                found(child, node);
            }
        }
        self.loose.truncate(kept);
        self.calm_count = calm_count;
    }

    fn search_box(&self, index: usize, entries: Range<usize>, area: &ScreenArea, found: &mut impl FnMut(NodeId)) {
        if entries.is_empty() || area.misses(self.boxes[index]) {
            return;
        }
        if entries.len() <= MANY_CHILDREN {
            let in_view = self.entries[entries].iter().filter(|&&(_, bounds)| !area.misses(bounds));
            return in_view.for_each(|&(child, _)| found(child));
        }
        let middle = entries.start + entries.len() / 2;
        self.search_box(2 * index + 1, entries.start..middle, area, found);
        self.search_box(2 * index + 2, middle..entries.end, area, found);
    }

    fn rebuild(&mut self, tree: &mut Tree, parent: NodeId, frame: u32) {
        self.entries.retain(|&(child, _)| is_child(tree.get(child), parent, Indexing::Indexed));
        self.drop_departed(tree, parent);
        for child in self.loose.extract_if(.., |&mut child| is_calm(&tree[child], frame)).collect::<Vec<_>>() {
            let node = &mut tree[child];
            node.indexing = Indexing::Indexed;
            if let Bounds::Within(bounds) = node.bounds {
                self.entries.push((child, placed(bounds, node.local)));
            }
        }
        self.departures = 0;
        self.boxes.clear();
        if !self.entries.is_empty() {
            build_box(&mut self.boxes, 0, &mut self.entries);
        }
    }
}

/// Fills in the box around some entries, and sorts them into two halves along its longer side.
fn build_box(boxes: &mut Vec<Aabb>, index: usize, entries: &mut [(NodeId, Aabb)]) {
    let around = entries.iter().fold(Aabb::EMPTY, |all, &(_, bounds)| all.union(bounds));
    boxes.resize(boxes.len().max(index + 1), Aabb::EMPTY);
    boxes[index] = around;
    if entries.len() > MANY_CHILDREN {
        let (axis, middle) = (usize::from(around.size().y > around.size().x), entries.len() / 2);
        entries.select_nth_unstable_by(middle, |a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));
        let (first, second) = entries.split_at_mut(middle);
        build_box(boxes, 2 * index + 1, first);
        build_box(boxes, 2 * index + 2, second);
    }
}

#[inline]
fn is_child(node: Option<&TreeNode>, parent: NodeId, indexing: Indexing) -> bool {
    node.is_some_and(|node| node.indexing == indexing && node.parent == Some(parent))
}

/// Whether a node has bounds that are likely to last.
#[inline]
fn is_calm(node: &TreeNode, frame: u32) -> bool {
    let is_still = node.moved_in <= node.born_in || frame.wrapping_sub(node.moved_in) > RESTLESS_FRAMES;
    is_still
        && node.restless_pictures == 0
        && match node.bounds {
            Bounds::Nothing => true,
            Bounds::Within(bounds) => placed(bounds, node.local).size().is_finite(),
            Bounds::Unknown | Bounds::Anywhere => false,
        }
}
