//! Walks the nodes that may be in some part of the screen, in the order in which they are drawn.
//!
//! A subtree whose [`Bounds`] lie outside is skipped whole. A node without bounds is always visited, and gets them
//! on the way back up.

use std::mem::take;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use rustc_hash::{FxHashMap, FxHashSet};

use super::child_index::{ChildIndex, MANY_CHILDREN};
use super::viewport::{Viewport, placed};
use crate::systems::camera::view::{camera_anchor, camera_transform, nearest_pixel, scene_camera, scene_transform};
use crate::tree::links::Tree;
use crate::tree::node::{Bounds, Indexing, NodeId, TreeNode};
use crate::tree::pose::{Basis, Moment};
use crate::world::resources::resource;
use crate::world::runtime::{Kind, Runtime};

/// What the walk keeps from one time to the next.
#[derive(Default)]
struct Walk {
    /// The children of each open node that are still to be visited, last first, each with its rank.
    waiting: Vec<(NodeId, u32)>,
    levels: Vec<Level>,
    indexes: FxHashMap<NodeId, ChildIndex>,
}

resource!(Walk);

/// What the children of an open node share.
#[derive(Clone, Copy)]
struct Level {
    node: NodeId,
    space: Affine2,
    camera: Affine2,
    /// The node that the camera moves with.
    anchor: Option<NodeId>,
    /// How many were waiting before its children.
    floor: usize,
}

/// Calls `visit` with each node that is on show and may be in `area`, and with what takes its pixels to the screen.
pub(crate) fn walk_screen(
    runtime: &mut Runtime,
    area: Aabb,
    moment: Moment,
    mut visit: impl FnMut(NodeId, &mut dyn Kind, Affine2),
) {
    let mut walk: Walk = take(runtime.resources.get_mut());
    walk.take_changed_children(&mut runtime.tree);
    let root = runtime.tree.root;
    let anchor = scene_camera(runtime).and_then(|camera| camera_anchor(runtime, camera));
    let top =
        Level { node: root, space: Affine2::IDENTITY, camera: scene_transform(runtime, moment), anchor, floor: 0 };
    walk.waiting.push((root, 0));
    loop {
        while let Some(level) = walk.levels.pop_if(|level| level.floor == walk.waiting.len()) {
            walk.update_bounds(runtime, level.node, moment.frame);
        }
        let Some((id, _)) = walk.waiting.pop() else { break };
        let node = &mut runtime.tree[id];
        if node.is_hidden || !node.pace.is_active {
            node.bounds = Bounds::Nothing;
            continue;
        }
        let level = walk.levels.last().unwrap_or(&top).enter(runtime, id, moment);
        let to_screen = level.camera * level.space;
        if let Some(kind) = &mut runtime.info[id].kind {
            visit(id, &mut **kind, to_screen);
        }
        if runtime.tree.has_children(id) {
            walk.levels.push(Level { floor: walk.waiting.len(), ..level });
            walk.queue_children(&mut runtime.tree, id, &Viewport::new(to_screen, area), moment);
        } else {
            walk.update_bounds(runtime, id, moment.frame);
        }
    }
    *runtime.resources.get_mut() = walk;
}

impl Level {
    /// The level of one of its children.
    #[inline]
    fn enter(&self, runtime: &Runtime, id: NodeId, moment: Moment) -> Self {
        let (node, mut level) = (&runtime.tree[id], Self { node: id, ..*self });
        match node.basis {
            Basis::Parent => level.space = node.pose_at(moment).under(level.space),
            Basis::Screen => {
                level.space = node.pose_at(moment).under(Affine2::IDENTITY);
                level.camera = Affine2::IDENTITY;
                level.anchor = None;
            }
            Basis::Camera => {
                // The space is found anew, since below an anchor it counts from that.
                let outer = runtime.tree.space_of(id);
                level.space = outer.map_or(Affine2::IDENTITY, |outer| runtime.tree.global_at(outer, moment));
                level.camera = camera_transform(runtime, id, moment);
                level.anchor = camera_anchor(runtime, id);
            }
        }
        if level.anchor == Some(id) {
            // Its parts are placed from a whole pixel, or each would round its own way and tremble.
            level.camera.translation += nearest_pixel(level.camera.transform_vector2(level.space.translation));
            level.space.translation = Vec2::ZERO;
        }
        level
    }
}

impl Walk {
    /// Makes the children that are new or have changed loose in their parents' indexes.
    fn take_changed_children(&mut self, tree: &mut Tree) {
        let mut changed = take(&mut tree.unindexed);
        changed.retain(|&mut id| tree.is_alive(id) && tree[id].indexing == Indexing::Queued);
        let mut cleaned = FxHashSet::default();
        for id in changed.drain(..) {
            let parent = tree[id].parent.filter(|&parent| tree[parent].has_index);
            let Some((parent, index)) = parent.and_then(|parent| Some((parent, self.indexes.get_mut(&parent)?))) else {
                tree[id].indexing = Indexing::None;
                continue;
            };
            if cleaned.insert(parent) {
                index.drop_departed(tree, parent);
            }
            // One that was listed twice is loose already.
            if std::mem::replace(&mut tree[id].indexing, Indexing::Loose) == Indexing::Queued {
                index.loose.push(id);
                index.departures += 1;
            }
        }
        tree.unindexed = changed;
    }

    /// Puts the children of a node that may be in view on the stack, so that the first to be drawn is on top.
    fn queue_children(&mut self, tree: &mut Tree, parent: NodeId, viewport: &Viewport, moment: Moment) {
        if !tree[parent].has_index && tree.children(parent).nth(MANY_CHILDREN).is_some() {
            if self.indexes.len() == self.indexes.capacity() {
                self.indexes.retain(|&parent, _| tree.is_alive(parent));
                self.indexes.reserve(self.indexes.len());
            }
            self.indexes.insert(parent, ChildIndex::new(tree, parent));
        }
        if tree[parent].has_stale_ranks {
            tree.renumber_children(parent);
        }
        let (floor, sorts_by_y, mut has_z_index) = (self.waiting.len(), tree[parent].sorts_by_y, false);
        let mut found = |child: NodeId, node: &TreeNode| {
            has_z_index |= node.z_index != 0;
            self.waiting.push((child, node.rank));
        };
        if tree[parent].has_index
            && let Some(index) = self.indexes.get_mut(&parent)
        {
            index.search(tree, parent, viewport, moment, found);
        } else {
            let in_view = tree.children(parent).filter(|&child| !viewport.misses_node(&tree[child], moment));
            in_view.for_each(|child| found(child, &tree[child]));
        }
        let children = &mut self.waiting[floor..];
        if sorts_by_y || has_z_index {
            let y_of = |id: NodeId| if sorts_by_y { tree[id].local.position.y } else { 0.0 };
            children.sort_unstable_by(|&(a, a_rank), &(b, b_rank)| {
                tree[a]
                    .z_index
                    .cmp(&tree[b].z_index)
                    .then_with(|| y_of(a).total_cmp(&y_of(b)))
                    .then(a_rank.cmp(&b_rank))
            });
        } else {
            children.sort_unstable_by_key(|&(_, rank)| rank);
        }
        children.reverse();
    }

    /// Gives a node bounds if it has none, and all its children have some and are at rest.
    #[inline]
    fn update_bounds(&self, runtime: &mut Runtime, id: NodeId, frame: u32) {
        if matches!(runtime.tree[id].bounds, Bounds::Unknown) {
            runtime.tree[id].bounds = self.bounds_of(runtime, id, frame);
        }
    }

    fn bounds_of(&self, runtime: &mut Runtime, id: NodeId, frame: u32) -> Bounds {
        let tree = &runtime.tree;
        let below = match self.indexes.get(&id).filter(|_| tree[id].has_index && tree.has_children(id)) {
            Some(index) => index.bounds(),
            None => {
                tree.children(id).fold(Bounds::Nothing, |all, child| union(all, bounds_in_parent(&tree[child], frame)))
            }
        };
        if matches!(below, Bounds::Unknown) {
            return below;
        }
        let own = runtime.info[id].kind.as_mut().map_or(Bounds::Anywhere, |kind| kind.bounds());
        runtime.tree[id].has_own_bounds = !matches!(own, Bounds::Nothing);
        if runtime.tree[id].basis == Basis::Parent { union(own, below) } else { Bounds::Anywhere }
    }
}

fn bounds_in_parent(node: &TreeNode, frame: u32) -> Bounds {
    match node.bounds {
        // It is drawn at another place in each picture until the next frame.
        Bounds::Within(_) if node.moved_in == frame && node.earlier != node.local => Bounds::Unknown,
        Bounds::Within(bounds) => Some(placed(bounds, node.local))
            .filter(|bounds| bounds.size().is_finite())
            .map_or(Bounds::Anywhere, Bounds::Within),
        other => other,
    }
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    match (a, b) {
        (Bounds::Unknown, _) | (_, Bounds::Unknown) => Bounds::Unknown,
        (Bounds::Anywhere, _) | (_, Bounds::Anywhere) => Bounds::Anywhere,
        (Bounds::Nothing, other) | (other, Bounds::Nothing) => other,
        (Bounds::Within(a), Bounds::Within(b)) => Bounds::Within(a.union(b)),
    }
}
