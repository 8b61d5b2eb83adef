//! Keeps each [borrowed pose](super::borrowed_poses) in step with its lender.

use glam::Affine2;
use smallvec::SmallVec;

use super::links::Tree;
use super::node::{NodeId, PoseRole};
use super::pose::Pose;

impl Tree {
    /// A node's global transform, shifted by the pose that it has borrowed.
    #[inline]
    pub fn shifted_global(&self, id: NodeId) -> Affine2 {
        let pose = if self[id].pose_role == PoseRole::Borrower { self.borrowed.poses.get(&id) } else { None };
        pose.map_or(self.global(id), |pose| pose.under(self.global(id)))
    }

    /// Has a node follow a sibling's pose. If that is no longer beside it, the last pose stays.
    pub fn borrow_pose(&mut self, id: NodeId, lender: NodeId) {
        let is_new = std::mem::replace(&mut self[id].pose_role, PoseRole::Borrower) != PoseRole::Borrower;
        if !self.is_alive(lender) {
            return;
        }
        if is_new {
            self[lender].pose_role = PoseRole::Lender;
            let mut borrowers = self.borrowed.borrowers.remove(&lender).unwrap_or_default();
            self.push_and_prune(&mut borrowers, id);
            self.borrowed.borrowers.insert(lender, borrowers);
        }
        if self[lender].parent == self[id].parent {
            self.set_borrowed_pose(id, self[lender].local);
        }
    }

    #[inline]
    pub fn return_pose(&mut self, id: NodeId) {
        if self[id].pose_role == PoseRole::Borrower {
            self[id].pose_role = PoseRole::None;
            self.set_borrowed_pose(id, Pose::default());
        }
    }

    /// The nodes that borrow this one's pose.
    pub fn borrowers_of(&self, lender: NodeId) -> SmallVec<[NodeId; 1]> {
        let listed = self.borrowed.borrowers.get(&lender).into_iter().flatten().copied();
        listed.filter(|&id| self.is_alive(id) && self[id].pose_role == PoseRole::Borrower).collect()
    }

    /// Passes a node's new pose on to its borrowers, and flags them.
    #[cold]
    pub(super) fn lend_pose(&mut self, lender: NodeId) {
        self.borrowers_of(lender).into_iter().for_each(|id| self.borrow_pose(id, lender));
    }

    fn set_borrowed_pose(&mut self, id: NodeId, pose: Pose) {
        let poses = &mut self.borrowed.poses;
        let old = if pose == Pose::default() { poses.remove(&id) } else { poses.insert(id, pose) };
        if old.unwrap_or_default() != pose {
            self.unstow_if_logged(id);
            self.mark_moved(id);
        }
    }
}
