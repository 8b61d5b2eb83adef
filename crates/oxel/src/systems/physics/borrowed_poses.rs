//! A collider that takes its shape from a geometry also lies where that is drawn, until it is given a place.
//!
//! Only the shape moves, as with an `offset`. The collider's node keeps the default pose.

use glam::Affine2;
use oxel_physics::Movement;
use smallvec::SmallVec;

use super::state::Physics;
use crate::tree::links::Tree;
use crate::tree::node::NodeId;

impl Physics {
    /// Puts a collider's shape at a geometry's pose. If that is no longer beside it, the last pose stays.
    pub fn borrow_pose(&mut self, tree: &mut Tree, id: NodeId, lender: NodeId) {
        let is_new = !self.change_link(tree, id, |link| std::mem::replace(&mut link.borrows_pose, true));
        if !tree.is_alive(lender) {
            return;
        }
        if is_new {
            self.change_link(tree, lender, |link| link.lends_pose = true);
            let borrowers = self.borrowers.entry(lender).or_default();
            if borrowers.len() == borrowers.capacity() {
                borrowers.retain(|borrower| tree.is_alive(*borrower));
                borrowers.reserve(borrowers.len());
            }
            borrowers.push(id);
        }
        if tree[lender].parent == tree[id].parent {
            self.borrowed_poses.insert(id, tree[lender].local);
        }
    }

    /// Puts a collider's shape back at its own node.
    pub fn return_pose(&mut self, tree: &mut Tree, id: NodeId) {
        if self.link(id).borrows_pose {
            self.change_link(tree, id, |link| link.borrows_pose = false);
            self.borrowed_poses.remove(&id);
        }
    }

    /// Passes a geometry's move on to the colliders that take its pose.
    pub fn lend_pose(&mut self, tree: &Tree, lender: NodeId, global: Affine2, movement: Movement) {
        let Some(node) = tree.get(lender) else { return };
        for &id in self.borrowers.get(&lender).into_iter().flatten() {
            let link = self.links.get(id).filter(|link| link.borrows_pose);
            if let Some(collider) = link.and_then(|link| link.collider).filter(|_| tree[id].parent == node.parent) {
                self.borrowed_poses.insert(id, node.local);
                self.world.place_collider(collider, global, movement);
            }
        }
    }

    /// Drops the list of a geometry's borrowers once a collider that leaves was the last of them.
    pub fn forget_lender(&mut self, tree: &Tree, lender: NodeId) {
        let is_used = |borrowers: &SmallVec<[NodeId; 1]>| borrowers.iter().rev().any(|&id| self.link(id).borrows_pose);
        if self.borrowers.get(&lender).is_some_and(|borrowers| !tree.is_alive(lender) || !is_used(borrowers)) {
            self.borrowers.remove(&lender);
        }
    }
}
