//! Which node a body or a detector moves, and so which colliders it owns.

use oxel_physics::{BodyDef, BodyId};

use super::NodeId;
use super::transform::Pose;
use crate::error::{Checked, Problem};
use crate::runtime::Runtime;

impl Runtime {
    /// Makes a body or a detector the owner of the colliders at and below `moved`.
    pub fn claim(&mut self, owner: NodeId, moved: NodeId, def: BodyDef) -> Checked<BodyId> {
        if self.tree.info[moved].claimed_by.is_some() {
            let text = format!(
                "{} already has a body or is a detector; give each its own `<transform>`",
                self.describe(moved)
            );
            return Err(Problem::new(text));
        }
        let node = &self.tree[moved];
        let position = Some(node.global.translation).filter(|position| position.is_finite()).unwrap_or_default();
        let body = self.physics.add_body(def, position, node.global_rotation.to_radians());
        (self.tree[moved].body, self.tree.info[moved].claimed_by) = (Some(body), Some(owner));
        Ok(body)
    }

    /// Undoes [`claim`](Self::claim).
    pub fn release(&mut self, moved: NodeId) {
        self.tree.info[moved].claimed_by = None;
        self.tree[moved].body.take().inspect(|&body| self.physics.remove_body(body));
    }

    /// A body with no children moves its parent, unless that is the game itself.
    pub fn node_to_move(&self, id: NodeId) -> Checked<NodeId> {
        let parent = self.tree[id].parent.filter(|_| !self.tree.has_children(id));
        if parent != Some(self.tree.root) {
            return Ok(parent.unwrap_or(id));
        }
        if self.mounting.has_collider_at_top {
            return Err(Problem::new(
                "it has no parent to move; put it and the colliders beside it in a `<transform>`",
            ));
        }
        Ok(id)
    }

    /// From now on the body's position and rotation are its parent's, starting with any that its props gave.
    pub fn hand_pose_to_parent(&mut self, id: NodeId, parent: NodeId) {
        let (own, mut pose, unset) = (self.tree[id].local, self.tree[parent].local, Pose::default());
        if own != unset {
            pose.position = if own.position == unset.position { pose.position } else { own.position };
            pose.rotation = if own.rotation == unset.rotation { pose.rotation } else { own.rotation };
            pose.scale = if own.scale == unset.scale { pose.scale } else { own.scale };
            (self.tree[id].local, self.tree[id].earlier) = (unset, unset);
            self.mounting.displaced.push((parent, self.tree[parent].local));
            self.teleport(parent, pose);
        }
        self.tree[id].moves_parent = true;
    }
}
