//! Bodies that a common parent moves together, and that must not carry each other a second time.

use glam::Affine2;
use oxel_physics::{Motion, Shift};

use super::NodeId;
use super::transform::within_half_turn;
use crate::runtime::Runtime;

impl Runtime {
    /// Takes the characters below `top` that have moved along with their ground to be carried already.
    pub(super) fn keep_footings(&mut self, top: NodeId) {
        for body in self.tree.subtree(top).filter_map(|id| self.tree[id].body) {
            let ground = self.physics.ground_of(body).map(NodeId::from_key);
            if ground.is_some_and(|ground| self.tree.lineage(ground).any(|up| up == top)) {
                self.physics.renew_footing(body);
            }
        }
    }

    /// The next step replays the move of a kinematic body. Its fellow travellers below `top` then
    /// replay theirs too, so that they stay together. Static ground cannot, and beside that none does.
    ///
    /// `before` is the global transform and rotation that `top` has moved from.
    pub(super) fn travel_together(&mut self, top: NodeId, before: (Affine2, f32)) {
        let (mut has_kinematic, mut has_passenger, mut has_ground) = (false, false, false);
        for id in self.tree.subtree(top) {
            let motion_of = |body| self.physics.body(body).def().motion;
            let motion = self.tree[id].body.map(motion_of);
            has_kinematic |= motion == Some(Motion::Kinematic);
            has_passenger |= id != top && matches!(motion, Some(Motion::Dynamic | Motion::Character));
            has_ground |= self.tree[id]
                .collider
                .map(|collider| self.physics.collider_def(collider))
                .is_some_and(|def| def.is_solid() && def.body.is_none_or(|body| motion_of(body) == Motion::Static));
        }
        if !(has_kinematic && has_passenger) {
            return;
        }
        let undo = before.0 * self.tree[top].global.inverse();
        let turn = within_half_turn(self.tree[top].global_rotation - before.1).to_radians();
        for (id, node) in self.tree.subtree(top).map(|id| (id, &self.tree[id])) {
            let shift =
                Shift { travel: node.global.translation - undo.transform_point2(node.global.translation), turn };
            let Some(body) = node.body.filter(|_| node.born_in != self.frame && shift.travel.is_finite()) else {
                continue;
            };
            match (self.physics.body(body).def().motion, has_ground) {
                (Motion::Kinematic, true) => self.physics.replay_shift(body, shift.times(-1.0)),
                (Motion::Dynamic | Motion::Character, false) if id != top => self.physics.replay_shift(body, shift),
                _ => {}
            }
        }
    }
}
