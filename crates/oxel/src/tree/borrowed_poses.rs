//! A node may borrow the pose of a sibling, as a collider does that of the geometry whose shape it takes.
//!
//! That only shifts where its moves are logged to. The node and its children keep their own poses.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::node::NodeId;
use super::pose::Pose;

#[derive(Default)]
pub(super) struct BorrowedPoses {
    /// For each borrower, unless that is the default pose.
    pub poses: FxHashMap<NodeId, Pose>,
    /// For each lender: its borrowers, and some that no longer are.
    pub borrowers: FxHashMap<NodeId, SmallVec<[NodeId; 1]>>,
}

impl BorrowedPoses {
    pub fn forget(&mut self, id: NodeId) {
        self.poses.remove(&id);
        self.borrowers.remove(&id);
    }
}
