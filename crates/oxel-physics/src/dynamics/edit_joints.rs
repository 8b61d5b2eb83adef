//! Adding, changing and removing joints, and collecting those of a step.

use glam::Vec2;
use oxel_geometry::unrotate;

use super::joint::Joint;
use super::solver::{JointImpulses, JointResult, joint_solver};
use crate::tuning::{ANCHOR_TOLERANCE, AXIS_TOLERANCE};
use crate::{BodyId, JointDef, JointId, Rail, World};

/// How a joint stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointPose {
    /// In world space.
    pub anchors: [Vec2; 2],
    /// How far its second body has turned against its first.
    pub angle: f32,
    /// How far along its rail the second anchor is from the first.
    pub translation: f32,
    /// It has broken, and holds nothing any more.
    pub is_broken: bool,
}

impl World {
    /// Joins two bodies, or with `None` one and the world. Each anchor is given from the origin of
    /// its body or of the world, along the world's axes.
    pub fn add_joint(&mut self, def: JointDef, bodies: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> JointId {
        let def = self.with_local_rail(def, bodies, None);
        let (anchors, impulses) = (self.in_frames_of(bodies, anchors), JointImpulses::default());
        let mut joint =
            Joint { def, bodies, anchors, start_angle: 0.0, last_angle: 0.0, impulses, visited: 0, is_broken: false };
        joint.start_angle = joint.angle(&self.bodies);
        let id = self.joints.insert(joint);
        self.solver.make_joint_solver = Some(joint_solver);
        bodies.into_iter().flatten().for_each(|body| self.bodies[body].joints.push(id));
        self.refresh_jointed_bodies(bodies);
        id
    }

    /// Changes a joint's settings and anchors. A joint that went with one of its bodies is ignored.
    pub fn configure_joint(&mut self, id: JointId, def: JointDef, anchors: [Vec2; 2]) {
        let Some(&Joint { def: old_def, bodies, anchors: old, .. }) = self.joints.get(id) else { return };
        let def = self.with_local_rail(def, bodies, old_def.kind.rail());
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

    /// Takes the axis of a rail into its body's frame. If only rounding tells it from the `old` one, that stays.
    fn with_local_rail(&self, mut def: JointDef, bodies: [Option<BodyId>; 2], old: Option<&Rail>) -> JointDef {
        if let Some(rail) = def.kind.rail_mut() {
            let [axis, _] = self.in_frames_of(bodies, [rail.axis; 2]);
            rail.axis = old.map(|old| old.axis).filter(|old| old.abs_diff_eq(axis, AXIS_TOLERANCE)).unwrap_or(axis);
        }
        def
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

    /// How a joint stands, unless it went with one of its bodies.
    pub fn joint_pose(&self, id: JointId) -> Option<JointPose> {
        let joint = self.joints.get(id)?;
        let anchors = [0, 1].map(|side| joint.anchor(side, &self.bodies));
        let translation = (anchors[1] - anchors[0]).dot(joint.axis(&self.bodies));
        Some(JointPose { anchors, angle: joint.angle(&self.bodies), translation, is_broken: joint.is_broken })
    }

    /// The keys of the joints that broke in the last step, unless this has given them already.
    pub fn broken_joints(&mut self) -> impl Iterator<Item = u64> {
        self.broken.drain(..).map(|(key, _)| key)
    }

    /// Keeps what the solver found for each joint, and notes those that it has overloaded.
    pub(super) fn remember_joints(&mut self, dt: f32, is_sound: bool) {
        for (&id, result) in self.active_joints.iter().zip(self.solver.joint_results()) {
            let joint = &mut self.joints[id];
            joint.remember(if is_sound { result } else { JointResult { angle: result.angle, ..Default::default() } });
            if is_sound && joint.def.break_force.is_some_and(|force| result.total_impulse.length() > force * dt) {
                joint.is_broken = true;
                self.broken.push((joint.def.key, joint.bodies));
            }
        }
    }

    /// Has the bodies of the joints that broke in this step meet each other from now on.
    pub(super) fn part_broken_joints(&mut self) {
        (0..self.broken.len()).for_each(|index| self.refresh_jointed_bodies(self.broken[index].1));
    }

    /// Whether a joint keeps two bodies from meeting.
    pub(crate) fn are_joined(&self, a: BodyId, b: BodyId) -> bool {
        self.bodies[a]
            .joints
            .iter()
            .map(|&id| &self.joints[id])
            .any(|joint| !joint.def.collide_connected && joint.holds() && joint.bodies.contains(&Some(b)))
    }

    /// Collects the joints of an awake body that this pass has not seen yet, waking their other ends.
    pub(crate) fn gather_joints(&mut self, id: BodyId, pass: u64) {
        for index in 0..self.bodies[id].joints.len() {
            let joint_id = self.bodies[id].joints[index];
            let joint = &mut self.joints[joint_id];
            let ends = joint.bodies.into_iter().flatten();
            if std::mem::replace(&mut joint.visited, pass) == pass
                || !joint.holds()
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
