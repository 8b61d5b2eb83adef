//! The node tree: a slotmap of what every frame touches, and a second table for the rest.

pub(crate) mod descent;
pub(crate) mod destroy;
pub(crate) mod inherit;
pub(crate) mod kind;
mod lent_poses;
mod ownership;
mod riders;
pub(crate) mod transform;
pub(crate) mod watch;

use std::any::Any;
use std::ops::{Index, IndexMut};
use std::panic::Location;

use glam::Affine2;
use oxel_physics::{BodyId, ColliderId};
use oxel_reactive::Scope;
use rustc_hash::FxHashMap;
use slotmap::{Key as _, KeyData, SecondaryMap, SlotMap};
use smallvec::SmallVec;

use self::inherit::Pace;
use self::kind::{Kind, Reach};
use self::transform::{Basis, Pose};
use crate::error::Origin;
use crate::hooks::context::Contexts;
use crate::hooks::events::Listener;
use crate::script::ScriptViews;

slotmap::new_key_type! {
    /// Names a node within one game.
    pub(crate) struct NodeId;
}

impl NodeId {
    /// The number by which the physics world knows the node.
    pub fn to_key(self) -> u64 {
        self.data().as_ffi()
    }

    pub fn from_key(key: u64) -> Self {
        KeyData::from_ffi(key).into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Life {
    /// `use_node` has reserved the slot, and no `ref` has bound it yet.
    #[default]
    Unbound,
    /// In the tree, in a mount that may still fail.
    Building,
    Alive,
    /// Out of the tree, but still readable.
    Dead,
}

/// What updates, moves and drawing read of a node.
#[derive(Default)]
pub(crate) struct TreeNode {
    pub life: Life,
    pub parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,

    pub local: Pose,
    /// The pose before frame `moved_in`, to draw between the two.
    pub earlier: Pose,
    pub moved_in: u32,
    pub born_in: u32,
    /// Out of date while this node or an ancestor `is_moved`, as is `global_rotation`.
    pub global: Affine2,
    pub global_rotation: f32,
    pub is_moved: bool,
    pub basis: Basis,

    pub collider: Option<ColliderId>,
    /// Its collider belongs to a body that the simulation moves.
    pub is_carried: bool,
    /// The body that moves this node.
    pub body: Option<BodyId>,
    /// It is a body beside its colliders, and its position and rotation are its parent's.
    pub moves_parent: bool,

    pub pace: Pace,
    pub is_hidden: bool,
    pub sorts_by_y: bool,
    pub z_index: i32,
    /// [`Kind::reach`] as drawing last found it, unless the kind may have changed since.
    pub reach: Option<Reach>,
}

/// The rest of a node.
pub(crate) struct NodeInfo {
    /// Absent while unbound, and while one of its own methods runs.
    pub kind: Option<Box<dyn Kind>>,
    pub tag: &'static str,
    pub origin: Origin,
    /// The component whose markup holds it.
    pub component: Option<Scope>,
    pub id: Option<Box<str>>,
    /// Counts up in the order of mounting.
    pub serial: u64,
    /// What its own props ask for; [`TreeNode::pace`] takes its ancestors' into account.
    pub own_pace: Pace,
    /// The body or detector node that claims this one,
    pub claimed_by: Option<NodeId>,
    /// and the nearest that claims it or an ancestor.
    pub owner: Option<NodeId>,
    pub contexts: Contexts,
    pub script: Option<Box<ScriptViews>>,
    pub listeners: Vec<Listener>,
    /// Owns its reactive props and its script.
    pub scope: Option<Scope>,
    /// The scopes of which it is a root.
    pub holders: SmallVec<[Scope; 1]>,
    /// While a handle from `use_node` lays claim to it: gives the type of state that this needs.
    pub ref_type: Option<fn() -> Option<std::any::TypeId>>,
}

impl Default for NodeInfo {
    #[track_caller]
    fn default() -> Self {
        Self {
            kind: None,
            tag: "unbound",
            origin: Location::caller(),
            component: None,
            id: None,
            serial: 0,
            own_pace: Pace::default(),
            claimed_by: None,
            owner: None,
            contexts: Contexts::default(),
            script: None,
            listeners: Vec::new(),
            scope: None,
            holders: SmallVec::new(),
            ref_type: None,
        }
    }
}

pub(crate) struct Tree {
    nodes: SlotMap<NodeId, TreeNode>,
    pub info: SecondaryMap<NodeId, NodeInfo>,
    pub root: NodeId,
    /// The nodes that are flagged `is_moved`.
    pub moved: Vec<NodeId>,
    /// The pose of each [`Basis::Borrower`]'s shape, unless it is the default.
    pub lent_poses: FxHashMap<NodeId, Pose>,
}

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self {
            nodes: SlotMap::default(),
            info: SecondaryMap::new(),
            root: NodeId::default(),
            moved: Vec::new(),
            lent_poses: FxHashMap::default(),
        };
        let root = tree.reserve();
        tree.root = root;
        tree[root].life = Life::Alive;
        tree.info[root].tag = "Game";
        tree.info[root].kind = Some(Box::new(crate::game::control::RootState));
        tree
    }

    /// Makes an unbound node.
    pub fn reserve(&mut self) -> NodeId {
        let id = self.nodes.insert(TreeNode::default());
        self.info.insert(id, NodeInfo::default());
        id
    }

    /// Frees a node that is out of the tree. What is returned may hold a game's closures.
    pub fn free(&mut self, id: NodeId) -> Option<NodeInfo> {
        self.nodes.remove(id);
        self.info.remove(id)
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

    /// `None` once the node is freed.
    #[inline]
    pub fn life(&self, id: NodeId) -> Option<Life> {
        self.nodes.get(id).map(|node| node.life)
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&TreeNode> {
        self.nodes.get(id)
    }

    #[inline]
    pub fn is_alive(&self, id: NodeId) -> bool {
        matches!(self.life(id), Some(Life::Building | Life::Alive))
    }

    /// The state of a node's tag, if it is of that kind.
    #[inline]
    pub fn state<K: Kind>(&self, id: NodeId) -> Option<&K> {
        (self.info.get(id)?.kind.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn state_mut<K: Kind>(&mut self, id: NodeId) -> Option<&mut K> {
        self.nodes.get_mut(id)?.reach = None;
        (self.info.get_mut(id)?.kind.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Makes a loose node a child of `parent`: before one of its children, or last.
    pub fn link(&mut self, id: NodeId, parent: NodeId, before: Option<NodeId>) {
        let previous = before.map_or(self[parent].last_child, |before| self[before].previous);
        let node = &mut self[id];
        (node.parent, node.previous, node.next) = (Some(parent), previous, before);
        *self.link_after(parent, previous) = Some(id);
        *self.link_before(parent, before) = Some(id);
    }

    /// Takes a node out of its parent's children. It still knows that parent.
    pub fn unlink(&mut self, id: NodeId) {
        let node = &mut self[id];
        let (Some(parent), previous, next) = (node.parent, node.previous.take(), node.next.take()) else { return };
        *self.link_after(parent, previous) = next;
        *self.link_before(parent, next) = previous;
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
        self[id].first_child.or_else(|| self.lineage(id).take_while(|&up| up != top).find_map(|up| self[up].next))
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
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut TreeNode {
        &mut self.nodes[id]
    }
}
