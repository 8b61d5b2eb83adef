//! Walks the nodes that may be in some part of the screen, in the order in which they are drawn.
//!
//! A subtree whose [`Bounds`] lie outside is skipped whole. A node without bounds is always visited, and gets them
//! on the way back up.

use std::mem::take;

use glam::{Affine2, Vec2};
use oxel_geometry::{Aabb, CompactSort};
use oxel_physics::prefetch;
use oxel_render::Layer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::child_index::{ChildIndex, MANY_CHILDREN};
use super::screen_area::{ScreenArea, clipped, placed};
use crate::systems::camera::parallax::{Parallax, parallax_of};
use crate::systems::camera::view::{Eye, nearest_pixel};
use crate::systems::input::gate::Gate;
use crate::tree::links::Tree;
use crate::tree::node::{Bounds, Indexing, NodeId, TreeNode};
use crate::tree::pose::{Basis, Moment};
use crate::world::resources::resource;
use crate::world::runtime::{DrawContext, Kind, Runtime};

/// The children of the game with a higher `zIndex`, such as a cursor, are drawn over modals.
const Z_INDEX_OF_MODALS: i32 = 1000;

/// One look at a part of the tree.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub top: NodeId,
    pub eye: Eye,
    /// From the screen to the pixels of the picture.
    pub lens: Affine2,
    /// The part of the picture to look at.
    pub area: Aabb,
    /// The middle of the screen, in the picture.
    pub center: Vec2,
    pub moment: Moment,
    /// The viewport that it is of. That shows only the world, and has one camera for all of it.
    pub viewport: Option<NodeId>,
}

impl Sight {
    /// The whole game through the scene's camera, with so many pixels of the picture to each of its own.
    pub fn of_screen(runtime: &Runtime, resolution: f32, moment: Moment) -> Self {
        let (size, lens) = (runtime.size.as_vec2() * resolution, Affine2::from_scale(Vec2::splat(resolution)));
        let (eye, area) = (Eye::of_scene(runtime, moment), Aabb { min: Vec2::ZERO, max: size });
        Self { top: runtime.tree.root, eye, lens, area, center: 0.5 * size, moment, viewport: None }
    }
}

/// Whoever is shown the nodes. Transforms lead from a node's own pixels to the picture.
pub(crate) trait Visitor {
    fn visit(&mut self, id: NodeId, kind: &mut dyn Kind, transform: Affine2, context: &DrawContext);

    /// The nodes up to the next [`end_layer`](Self::end_layer) are in a layer.
    fn begin_layer(&mut self, _transform: Affine2, _layer: &Layer) {}

    fn end_layer(&mut self) {}

    /// If it gives a sight, the nodes of that come next, and then [`end_viewport`](Self::end_viewport).
    fn begin_viewport(
        &mut self,
        _runtime: &Runtime,
        _id: NodeId,
        _transform: Affine2,
        _moment: Moment,
    ) -> Option<Sight> {
        None
    }

    fn end_viewport(&mut self) {}
}

/// What the walk keeps from one time to the next.
#[derive(Default)]
struct Walk {
    /// The children of each open node that are still to be visited, last first, each with its rank.
    waiting: Vec<(NodeId, u32)>,
    levels: Vec<Level>,
    indexes: FxHashMap<NodeId, ChildIndex>,
    /// The modals that have been passed over, to be visited on top of the rest.
    modals: Vec<NodeId>,
}

resource!(Walk);

/// What the children of an open node share.
#[derive(Clone, Copy)]
struct Level {
    node: NodeId,
    space: Affine2,
    /// From that space to the picture.
    camera: Affine2,
    eye: Eye,
    parallax: Parallax,
    context: DrawContext,
    /// The part of the picture that they can show in.
    area: Aabb,
    has_layer: bool,
    /// How many were waiting before its children.
    floor: usize,
}

/// Shows a visitor each node that is on show and may be in sight.
pub(crate) fn walk(runtime: &mut Runtime, sight: &Sight, visitor: &mut impl Visitor) {
    runtime.flush_layout();
    let mut walk: Walk = take(runtime.resources.get_mut());
    walk.take_changed_children(&mut runtime.tree);
    walk.run(runtime, sight, visitor);
    walk.visit_modals(runtime, sight, visitor);
    *runtime.resources.get_mut() = walk;
}

impl Level {
    fn above(sight: &Sight, floor: usize) -> Self {
        let (Sight { top: node, eye, center, moment, area, .. }, camera) = (*sight, sight.lens * sight.eye.transform);
        let context = DrawContext { world: camera, center, moment };
        Self {
            node,
            space: Affine2::IDENTITY,
            camera,
            eye,
            parallax: Parallax::NONE,
            context,
            area,
            has_layer: false,
            floor,
        }
    }

    /// The level of one of its children.
    fn enter(&self, runtime: &Runtime, id: NodeId, sight: &Sight) -> Self {
        let (node, mut level) = (&runtime.tree[id], Self { node: id, has_layer: false, ..*self });
        match node.basis {
            Basis::Screen => {
                level.look_through(Eye::NONE, sight);
                level.space = Affine2::IDENTITY;
            }
            Basis::Camera if sight.viewport.is_none() => {
                level.look_through(Eye::of(runtime, id, sight.moment), sight);
                // The space is found anew, since below an anchor it counts from that.
                let outer = runtime.tree.space_of(id);
                level.space = outer.map_or(Affine2::IDENTITY, |outer| runtime.tree.global_at(outer, sight.moment));
            }
            Basis::Parallax => {
                level.parallax = level.parallax.and(parallax_of(runtime, id));
                level.context.world = sight.lens * level.eye.at_parallax(level.parallax);
                level.camera.translation += level.context.world.translation - self.context.world.translation;
            }
            Basis::Parent | Basis::Camera | Basis::Viewport => {}
        }
        if node.basis != Basis::Camera {
            level.space = node.pose_at(sight.moment).under(level.space);
        }
        if level.eye.anchor == Some(id) {
            // Its parts are placed from a whole pixel, or each would round its own way and tremble.
            let on_screen = nearest_pixel(level.eye.transform.transform_vector2(level.space.translation));
            level.camera.translation += sight.lens.transform_vector2(on_screen);
            level.space.translation = Vec2::ZERO;
        }
        level
    }

    fn look_through(&mut self, eye: Eye, sight: &Sight) {
        self.eye = eye;
        self.parallax = Parallax::NONE;
        self.camera = sight.lens * eye.transform;
        self.context.world = self.camera;
    }
}

impl Walk {
    fn run(&mut self, runtime: &mut Runtime, sight: &Sight, visitor: &mut impl Visitor) {
        let (moment, outer_levels) = (sight.moment, self.levels.len());
        self.levels.push(Level::above(sight, self.waiting.len()));
        self.waiting.push((sight.top, 0));
        while let Some(level) = self.levels.last() {
            if level.floor == self.waiting.len() {
                let Level { node, has_layer, .. } = *level;
                self.levels.pop();
                if self.levels.len() == outer_levels {
                    return;
                }
                has_layer.then(|| visitor.end_layer());
                self.update_bounds(runtime, node, moment.frame);
                continue;
            }
            let Some(&(id, _)) = self.waiting.last() else { return };
            if !self.modals.is_empty()
                && level.node == runtime.tree.root
                && sight.viewport.is_none()
                && runtime.tree[id].z_index > Z_INDEX_OF_MODALS
                && id != sight.top
            {
                self.visit_modals(runtime, sight, visitor);
                continue;
            }
            self.waiting.pop();
            if let [.., (later, _), _, _, _, (soon, _), _, _, _] = self.waiting[..] {
                runtime.tree.get(later).map(prefetch);
                runtime.info.get(soon).and_then(|info| info.kind.as_deref()).map(prefetch);
            }
            let (has_children, node) = (runtime.tree.has_children(id), &mut runtime.tree[id]);
            if node.is_hidden || !node.pace.is_active {
                node.bounds = Bounds::Nothing;
            } else if !has_children && node.basis == Basis::Parent && level.eye.anchor != Some(id) {
                // Most nodes are such leaves, and need no level of their own.
                let transform = level.camera * node.pose_at(moment).under(level.space);
                if let Some(kind) = &mut runtime.info[id].kind {
                    visitor.visit(id, &mut **kind, transform, &level.context);
                }
                self.update_bounds(runtime, id, moment.frame);
            } else if node.basis == Basis::Screen
                && sight.viewport.is_none()
                && id != sight.top
                && runtime.resources.get::<Gate>().modals.contains_key(id)
            {
                node.bounds = Bounds::Anywhere;
                self.modals.push(id);
            } else if !(sight.viewport.is_some() && matches!(node.basis, Basis::Screen | Basis::Viewport)) {
                let level = level.enter(runtime, id, sight);
                self.open(runtime, level, sight, visitor);
            }
        }
    }

    /// In the order in which they have opened. One may hold others.
    fn visit_modals(&mut self, runtime: &mut Runtime, sight: &Sight, visitor: &mut impl Visitor) {
        let place = |runtime: &Runtime, id| runtime.resources.get::<Gate>().modals[id];
        while let Some(index) = (0..self.modals.len()).min_by_key(|&index| place(runtime, self.modals[index])) {
            let top = self.modals.remove(index);
            self.run(runtime, &Sight { top, ..*sight }, visitor);
        }
    }

    /// Visits a level's node, and queues its children.
    fn open(&mut self, runtime: &mut Runtime, mut level: Level, sight: &Sight, visitor: &mut impl Visitor) {
        let (id, transform, moment) = (level.node, level.camera * level.space, sight.moment);
        if runtime.tree[id].basis == Basis::Viewport
            && let Some(sight) = visitor.begin_viewport(runtime, id, transform, moment)
        {
            self.run(runtime, &sight, visitor);
            visitor.end_viewport();
        }
        if let Some(kind) = &mut runtime.info[id].kind {
            visitor.visit(id, &mut **kind, transform, &level.context);
            // A layer around the viewport itself is open already.
            let is_open = || sight.viewport.is_some_and(|viewport| runtime.tree.lineage(viewport).any(|up| up == id));
            if let Some(layer) = kind.layer().filter(|_| !is_open()) {
                visitor.begin_layer(transform, layer);
                level.has_layer = true;
                level.area = layer.clip.map_or(level.area, |clip| clipped(level.area, clip, transform));
            }
        }
        self.levels.push(Level { floor: self.waiting.len(), ..level });
        self.queue_children(&mut runtime.tree, id, &ScreenArea::new(transform, level.area), moment);
    }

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
    fn queue_children(&mut self, tree: &mut Tree, parent: NodeId, area: &ScreenArea, moment: Moment) {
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
            index.search(tree, parent, area, moment, found);
        } else {
            let in_view = tree.children(parent).filter(|&child| !area.misses_node(&tree[child], moment));
            in_view.for_each(|child| found(child, &tree[child]));
        }
        let children = &mut self.waiting[floor..];
        if sorts_by_y || has_z_index {
            let y_of = |id: NodeId| if sorts_by_y { tree[id].local.position.y } else { 0.0 };
            children.compact_sort_by(|&(a, a_rank), &(b, b_rank)| {
                tree[a]
                    .z_index
                    .cmp(&tree[b].z_index)
                    .then_with(|| y_of(a).total_cmp(&y_of(b)))
                    .then(a_rank.cmp(&b_rank))
            });
        } else {
            children.compact_sort_by_key(|&(_, rank)| rank);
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
