//! The physics world, and what it holds for each node.

use glam::Vec2;
use oxel_physics::{BodyId, ColliderId, World};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SecondaryMap;

use super::shape_cache::ShapeCache;
use crate::tree::ancestors::AncestorCache;
use crate::tree::links::Tree;
use crate::tree::node::{Logging, NodeId};
use crate::world::resources::resource;
use crate::world::runtime::Runtime;

const EARTH_GRAVITY: Vec2 = Vec2::new(0.0, 980.0);

/// Reach it through [`physics`](super::moves::physics), which first tells it what has moved.
pub(crate) struct Physics {
    pub world: World,
    pub links: SecondaryMap<NodeId, NodeLink>,
    pub shapes: ShapeCache,
    /// The joints that must be attached again when a node moves, comes or goes.
    pub joints_at: FxHashMap<NodeId, FxHashSet<NodeId>>,
    pub stale_joints: FxHashSet<NodeId>,
    /// They stay so after their bodies have ended.
    pub broken_joints: FxHashSet<NodeId>,
    /// What is done before each step. The first joint and the first area set these, so other games do not link them.
    pub attach_joints: Option<fn(&mut Runtime)>,
    pub apply_areas: Option<fn(&mut Runtime)>,
    /// The owner of each node of a deep tree, and the tree's `reparent_count` that this holds for.
    pub owners: (AncestorCache<Option<BodyId>>, u64),
    /// The first root of the last mount that had a body at the top of the game, and whether a collider was there too.
    pub top_mount: Option<(NodeId, bool)>,
    pub has_warned_of_escape: bool,
    /// Some collider has been `oneSided`.
    pub has_one_sided: bool,
}

resource!(Physics);

/// What the physics world has for one node.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeLink {
    pub collider: Option<ColliderId>,
    /// The body that moves this node. To the physics world a detector is one too.
    pub body: Option<BodyId>,
    /// Its collider belongs to a body that the simulation moves.
    pub is_carried: bool,
    /// Its collider only reports what it meets, so a move changes nothing but its place.
    pub is_plain: bool,
    pub has_joints: bool,
    pub casts_shadow: bool,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            world: World::new(EARTH_GRAVITY),
            links: SecondaryMap::new(),
            shapes: ShapeCache::default(),
            joints_at: FxHashMap::default(),
            stale_joints: FxHashSet::default(),
            broken_joints: FxHashSet::default(),
            attach_joints: None,
            apply_areas: None,
            owners: (AncestorCache::new(None), 0),
            top_mount: None,
            has_warned_of_escape: false,
            has_one_sided: false,
        }
    }
}

impl Physics {
    #[inline]
    pub fn link(&self, id: NodeId) -> NodeLink {
        self.links.get(id).copied().unwrap_or_default()
    }

    /// Changes what a node has here, and has the tree log the moves that this needs.
    #[inline]
    pub fn change_link<R>(&mut self, tree: &mut Tree, id: NodeId, change: impl FnOnce(&mut NodeLink) -> R) -> R {
        let mut link = self.link(id);
        let result = change(&mut link);
        if tree.get(id).is_some() {
            self.links.insert(id, link);
            let logging = match link {
                NodeLink { body: Some(_), .. } => Logging::WithSubtrees,
                _ if link.has_joints => Logging::On,
                NodeLink { collider: Some(_), is_plain: true, .. } => Logging::Eager,
                NodeLink { collider: Some(_), .. } => Logging::On,
                _ => Logging::Off,
            };
            tree.set_logging(id, logging, link.collider.map(ColliderId::to_key));
        }
        result
    }

    /// The body or detector node that a body stands for.
    #[inline]
    pub fn node_of(&self, body: BodyId) -> NodeId {
        NodeId::from_key(self.world.body(body).def().key)
    }

    /// Has the joints at a node attached again before the next step.
    pub fn mark_joints_at(&mut self, id: NodeId) {
        self.stale_joints.extend(self.joints_at.get(&id).into_iter().flatten());
    }
}
