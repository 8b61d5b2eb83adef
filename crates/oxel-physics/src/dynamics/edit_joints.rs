//! Adding, changing and removing joints, and collecting those of a step.

use glam::Vec2;
use oxel_geometry::unrotate;

use super::joint::Joint;
use super::solver::JointImpulses;
use crate::tuning::ANCHOR_TOLERANCE;
use crate::{BodyId, JointDef, JointId, World};

impl World {
    /// Joins two bodies, or with `None` one and the world. Each anchor is given from the origin of
    /// its body or of the world, along the world's axes.
    pub fn add_joint(&mut self, def: JointDef, bodies: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> JointId {
        let (anchors, impulses) = (self.in_frames_of(bodies, anchors), JointImpulses::default());
        let mut joint = Joint { def, bodies, anchors, start_angle: 0.0, last_angle: 0.0, impulses, visited: 0 };
        joint.start_angle = joint.angle(&self.bodies);
        let id = self.joints.insert(joint);
        bodies.into_iter().flatten().for_each(|body| self.bodies[body].joints.push(id));
        self.refresh_jointed_bodies(bodies);
        id
    }

    /// Changes a joint's settings and anchors. A joint that went with one of its bodies is ignored.
    pub fn configure_joint(&mut self, id: JointId, def: JointDef, anchors: [Vec2; 2]) {
        let Some(&Joint { def: old_def, bodies, anchors: old, .. }) = self.joints.get(id) else { return };
        let new = self.in_frames_of(bodies, anchors);
        let anchors = [0, 1].map(|side| {
            let is_rounding = bodies[side].is_some() && new[side].abs_diff_eq(old[side], ANCHOR_TOLERANCE);
            if is_rounding { old[side] } else { new[side] }
        });
        if (old_def, old) != (def, anchors) {
            self.joints[id].def = def;
            self.joints[id].anchors = anchors;
            self.refresh_jointed_bodies(bodies);
        }
    }

    fn in_frames_of(&self, bodies: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> [Vec2; 2] {
        [0, 1].map(|side| bodies[side].map_or(anchors[side], |id| unrotate(self.bodies[id].rotation, anchors[side])))
    }

    /// Removes a joint, unless it already went with one of its bodies.
    pub fn remove_joint(&mut self, id: JointId) {
        if let Some(joint) = self.joints.remove(id) {
            joint.bodies.into_iter().flatten().for_each(|body| self.bodies[body].joints.retain(|&other| other != id));
            self.refresh_jointed_bodies(joint.bodies);
        }
    }

    /// A joint's anchors in world space, and how far its second body has turned against its first.
    pub fn joint_pose(&self, id: JointId) -> Option<([Vec2; 2], f32)> {
        let joint = self.joints.get(id)?;
        Some(([0, 1].map(|side| joint.anchor(side, &self.bodies)), joint.angle(&self.bodies)))
    }

    /// Whether a joint keeps two bodies from meeting.
    pub(crate) fn are_joined(&self, a: BodyId, b: BodyId) -> bool {
        self.bodies[a]
            .joints
            .iter()
            .map(|&id| &self.joints[id])
            .any(|joint| !joint.def.collide_connected && !joint.def.is_disabled && joint.bodies.contains(&Some(b)))
    }

    /// Collects the joints of an awake body that this pass has not seen yet, waking their other ends.
    pub(crate) fn gather_joints(&mut self, id: BodyId, pass: u64) {
        for index in 0..self.bodies[id].joints.len() {
            let joint_id = self.bodies[id].joints[index];
            let joint = &mut self.joints[joint_id];
            let ends = joint.bodies.into_iter().flatten();
            if std::mem::replace(&mut joint.visited, pass) == pass
                || joint.def.is_disabled
                || ends.clone().any(|end| self.bodies[end].def.is_disabled)
            {
                continue;
            }
            let is_driven = joint.is_driven();
            for end in ends {
                if self.bodies[end].is_asleep() || (is_driven && self.bodies[end].is_dynamic()) {
                    self.wake(end);
                }
            }
            self.active_joints.push(joint_id);
        }
    }

    fn refresh_jointed_bodies(&mut self, bodies: [Option<BodyId>; 2]) {
        for id in bodies.into_iter().flatten() {
            self.wake_as_placed(id);
            self.for_colliders_of(id, Self::refilter);
        }
    }
}
