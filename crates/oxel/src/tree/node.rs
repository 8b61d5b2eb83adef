//! What updates, moves and drawing read of a node.

use std::num::NonZeroU32;

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::Aabb;
use slotmap::{Key as _, KeyData};

use super::pace::Pace;
use super::pose::{Basis, Moment, Pose};

slotmap::new_key_type! {
    /// Names a node within one game.
    pub(crate) struct NodeId;
}

impl NodeId {
    /// The id as a plain number, for crates that know no nodes.
    #[inline]
    pub fn to_key(self) -> u64 {
        self.data().as_ffi()
    }

    #[inline]
    pub fn from_key(key: u64) -> Self {
        KeyData::from_ffi(key).into()
    }

    /// The number of its slot, and how often that has been taken and freed, which is never 0.
    #[inline]
    pub(super) fn slot_and_version(self) -> (usize, u32) {
        (self.to_key() as u32 as usize, (self.to_key() >> 32) as u32)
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

/// Which of a node's moves go into the tree's [log](super::moves::MoveLog).
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Logging {
    #[default]
    Off,
    /// All, and a translation as soon as it is made, which is quicker.
    Eager,
    /// All, when the transforms are flushed.
    On,
    /// Likewise, and so does the move of each subtree that carries it along.
    WithSubtrees,
}

/// What the reader of the log calls an [eager](Logging::Eager) node.
pub(crate) type LogKey = NonZeroU32;

/// A node's part in [stowing](super::stowing).
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stowage {
    #[default]
    None,
    /// All its children are stowed.
    Carrier,
    Stowed,
}

/// A node's part in a [borrowed pose](super::borrowed_poses).
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum PoseRole {
    #[default]
    None,
    Lender,
    Borrower,
}

/// What a node and all below it cover, in its own space.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Bounds {
    /// Something has changed since they were worked out. Then the parent's are unknown too, unless that is hidden.
    #[default]
    Unknown,
    Nothing,
    Within(Aabb),
    Anywhere,
}

/// How a node stands in the spatial index that a parent with many children has.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Indexing {
    #[default]
    None,
    /// It is new or has changed, and is listed in [`Tree::unindexed`](super::links::Tree::unindexed).
    Queued,
    /// The index tests it by itself.
    Loose,
    /// The index knows where it lies.
    Indexed,
}

/// A node's part in a layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayoutFlags {
    /// A container has given it a [`Place`](super::links::Place).
    pub has_place: bool,
    /// A change to it may change a layout.
    pub is_measured: bool,
    /// It is listed in [`Tree::layout_changes`](super::links::Tree::layout_changes).
    pub has_changed: bool,
    pub has_other_children: bool,
}

/// It fills three cache lines. An update and a translation touch only the first two.
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct TreeNode {
    /// Its global transform, which [`Tree::global`](super::links::Tree::global) gives. That and `global_rotation` are
    /// out of date while this node or an ancestor `is_moved`.
    pub(super) linear: Mat2,
    pub(super) translation: Vec2,
    pub local: Pose,
    /// The pose before frame `moved_in`, to draw between the two.
    pub earlier: Pose,

    /// That of its id, or 0 in a free slot.
    pub(super) version: u32,
    pub parent: Option<NodeId>,
    pub(super) first_child: Option<NodeId>,
    pub moved_in: u32,
    pub born_in: u32,
    pub pace: Pace,
    pub(super) log_key: Option<LogKey>,
    /// Of a carrier: the key and the local position of its eager child.
    pub(super) cargo: Option<(LogKey, Vec2)>,
    pub life: Life,
    pub is_moved: bool,
    /// Its handle reads and writes its parent's pose, as for a body beside its colliders.
    pub moves_parent: bool,
    pub basis: Basis,
    pub pose_role: PoseRole,
    pub(super) logging: Logging,
    pub(super) stowage: Stowage,
    pub indexing: Indexing,
    pub layout: LayoutFlags,

    pub(super) last_child: Option<NodeId>,
    pub(super) previous: Option<NodeId>,
    pub(super) next: Option<NodeId>,
    pub global_rotation: f32,
    /// Grows from one sibling to the next, unless the parent `has_stale_ranks`.
    pub rank: u32,
    pub z_index: i32,
    pub bounds: Bounds,
    /// Its own state counts in its bounds, and not only its children.
    pub has_own_bounds: bool,
    /// For how many more pictures its bounds count as having changed lately.
    pub restless_pictures: u8,
    pub has_index: bool,
    pub has_stale_ranks: bool,
    /// The game has given it a pose, even if only the default one.
    pub is_placed: bool,
    /// Signals can change or end it.
    pub is_driven: bool,
    pub is_hidden: bool,
    pub sorts_by_y: bool,
}

const _: () = assert!(size_of::<TreeNode>() == 3 * 64);

impl TreeNode {
    #[inline]
    pub fn logging(&self) -> Logging {
        self.logging
    }

    /// Its global transform, unless it is stowed.
    #[inline]
    pub(super) fn kept_global(&self) -> Affine2 {
        Affine2 { matrix2: self.linear, translation: self.translation }
    }

    #[inline]
    pub fn has_bounds(&self) -> bool {
        !matches!(self.bounds, Bounds::Unknown)
    }

    #[inline]
    pub fn pose_at(&self, moment: Moment) -> Pose {
        if self.moved_in == moment.frame && moment.progress < 1.0 {
            self.earlier.toward(self.local, moment.progress)
        } else {
            self.local
        }
    }

    #[inline]
    pub(super) fn change_local(&mut self, frame: u32, change: impl Fn(&mut Pose)) {
        if std::mem::replace(&mut self.moved_in, frame) != frame {
            self.earlier = self.local;
        }
        change(&mut self.local);
        if self.born_in == frame {
            self.earlier = self.local;
        }
    }
}
