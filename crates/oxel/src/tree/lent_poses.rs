//! A collider that takes its shape from a geometry also lies where that is drawn, until it is given a place.
//!
//! Only the shape moves, as with an `offset`. The collider's node keeps the default pose.

use glam::Affine2;
use smallvec::SmallVec;

use super::kind::Kind;
use super::transform::{Basis, Pose};
use super::{Life, NodeId};
use crate::runtime::Runtime;
use crate::tags::collider::ColliderState;
use crate::tags::geometry::GeometryState;

impl Runtime {
    /// The global transform of a collider's shape.
    #[inline]
    pub fn shape_transform(&self, id: NodeId) -> Affine2 {
        let node = &self.tree[id];
        let lent = if node.basis == Basis::Borrower { self.tree.lent_poses.get(&id) } else { None };
        lent.map_or(node.global, |pose| pose.under(node.global))
    }

    /// Puts a collider's shape at a geometry's pose. If that is no longer beside it, the last pose stays.
    pub fn borrow_pose(&mut self, id: NodeId, lender: NodeId) {
        self.tree[id].basis = Basis::Borrower;
        if self.tree.is_alive(lender) && self.tree[lender].parent == self.tree[id].parent {
            self.tree[lender].basis = Basis::Lender;
            self.set_lent_pose(id, self.tree[lender].local);
        }
    }

    /// Puts a collider's shape back at its own node.
    pub fn return_pose(&mut self, id: NodeId) {
        if self.tree[id].basis == Basis::Borrower {
            self.tree[id].basis = Basis::Parent;
            self.set_lent_pose(id, Pose::default());
        }
    }

    /// Notes that the game gives a node a place, even if that is the default.
    #[inline]
    pub fn note_own_place(&mut self, id: NodeId) {
        if (self.tree[id].life == Life::Building || self.tree[id].basis == Basis::Borrower)
            && let Some(collider) = self.tree.state_mut::<ColliderState>(id)
        {
            collider.has_own_place = true;
            self.return_pose(id);
        }
    }

    /// Passes a geometry's new pose on, and gives the colliders that took it.
    #[cold]
    pub(super) fn lend_pose(&mut self, lender: NodeId) -> SmallVec<[NodeId; 1]> {
        let mut borrowers = self.tree.state::<GeometryState>(lender).map(Kind::dependents).unwrap_or_default();
        borrowers.retain(|&mut id| self.tree.is_alive(id) && self.tree[id].basis == Basis::Borrower);
        borrowers.iter().for_each(|&id| self.borrow_pose(id, lender));
        borrowers
    }

    fn set_lent_pose(&mut self, id: NodeId, pose: Pose) {
        let poses = &mut self.tree.lent_poses;
        let old = if pose == Pose::default() { poses.remove(&id) } else { poses.insert(id, pose) };
        if old.unwrap_or_default() != pose {
            self.tree.mark_moved(id);
        }
    }
}
