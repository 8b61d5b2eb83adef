//! Adding, changing and removing joints. The solver's `joints` module has their mathematics.

use glam::Vec2;
use oxel_geometry::unrotate;
use slotmap::SlotMap;

use super::body::wrap_angle;
use super::solver::{JointConstraint, JointImpulses};
use crate::tuning::ANCHOR_TOLERANCE;
use crate::{Body, BodyId, World};

slotmap::new_key_type! {
    /// Names a joint in a [`World`].
    pub struct JointId;
}

/// A joint's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    /// What it holds constant.
    pub kind: JointKind,
    /// The two bodies still meet each other.
    pub collide_connected: bool,
    /// It keeps its anchors but holds nothing.
    pub is_disabled: bool,
}

/// What a joint holds constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    /// The anchors keep a distance.
    Distance {
        /// In pixels.
        length: f32,
        /// Without one the joint is a rigid rod.
        spring: Option<Spring>,
    },
    /// The anchors stay together.
    Hinge {
        /// The least and the most that the second body turns against the first, from the start.
        limits: Option<[f32; 2]>,
        /// Turns the second body against the first.
        motor: Option<Motor>,
    },
}

/// A spring, described so that it behaves alike for any mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// Swings a second.
    pub frequency: f32,
    /// 0 swings for ever; 1 settles without overshoot.
    pub damping_ratio: f32,
}

/// Drives a hinge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// In radians a second.
    pub speed: f32,
    /// In mass × px²/s².
    pub max_torque: f32,
}

pub(crate) struct Joint {
    def: JointDef,
    /// `None` is the world.
    pub bodies: [Option<BodyId>; 2],
    /// Each in its body's frame.
    anchors: [Vec2; 2],
    start_angle: f32,
    /// Where the last step left a hinge with limits, so that one pressed past half a turn is not taken to be at the other.
    last_angle: f32,
    impulses: JointImpulses,
    visited: u64,
}

impl Joint {
    fn anchor(&self, side: usize, bodies: &SlotMap<BodyId, Body>) -> Vec2 {
        let anchor = self.anchors[side];
        self.bodies[side].map_or(anchor, |id| bodies[id].position + bodies[id].rotation.rotate(anchor))
    }

    fn angle(&self, bodies: &SlotMap<BodyId, Body>) -> f32 {
        let [a, b] = self.bodies.map(|id| id.map_or(0.0, |id| bodies[id].angle));
        wrap_angle(b - a - self.start_angle)
    }

    /// Keeps what the solver ended with.
    pub fn remember(&mut self, impulses: JointImpulses, angle: f32) {
        let has_limits = matches!(self.def.kind, JointKind::Hinge { limits: Some(_), .. });
        (self.impulses, self.last_angle) = (impulses, if has_limits { angle } else { 0.0 });
    }

    fn is_driven(&self) -> bool {
        matches!(self.def.kind, JointKind::Hinge { motor: Some(motor), .. } if motor.speed != 0.0 && motor.max_torque > 0.0)
    }

    pub fn constraint(&self, bodies: &SlotMap<BodyId, Body>) -> JointConstraint {
        let anchors = [0, 1].map(|side| self.anchor(side, bodies));
        let centers = [0, 1].map(|side| self.bodies[side].map_or(anchors[side], |id| bodies[id].center()));
        JointConstraint {
            kind: self.def.kind,
            slots: self.bodies.map(|id| id.map_or(0, |id| bodies[id].slot())),
            arms: [anchors[0] - centers[0], anchors[1] - centers[1]],
            between_centers: centers[1] - centers[0],
            angle: self.last_angle + wrap_angle(self.angle(bodies) - self.last_angle),
            impulses: self.impulses,
            applied: Default::default(),
        }
    }
}

impl World {
    /// Joins two bodies, or with `None` one and the world. Each anchor is given from the origin of
    /// its body or of the world, along the world's axes.
    pub fn add_joint(&mut self, def: JointDef, bodies: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> JointId {
        let (anchors, impulses) = (self.in_frames_of(bodies, anchors), JointImpulses::default());
        let mut joint = Joint { def, bodies, anchors, start_angle: 0.0, last_angle: 0.0, impulses, visited: 0 };
        joint.start_angle = joint.angle(&self.bodies);
        let id = self.joints.insert(joint);
        bodies.into_iter().flatten().for_each(|body| self.bodies[body].joints.push(id));
        self.rejoin(bodies);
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
            (self.joints[id].def, self.joints[id].anchors) = (def, anchors);
            self.rejoin(bodies);
        }
    }

    fn in_frames_of(&self, bodies: [Option<BodyId>; 2], anchors: [Vec2; 2]) -> [Vec2; 2] {
        [0, 1].map(|side| bodies[side].map_or(anchors[side], |id| unrotate(self.bodies[id].rotation, anchors[side])))
    }

    /// Removes a joint, unless it already went with one of its bodies.
    pub fn remove_joint(&mut self, id: JointId) {
        if let Some(joint) = self.joints.remove(id) {
            joint.bodies.into_iter().flatten().for_each(|body| self.bodies[body].joints.retain(|&other| other != id));
            self.rejoin(joint.bodies);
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

    fn rejoin(&mut self, bodies: [Option<BodyId>; 2]) {
        for id in bodies.into_iter().flatten() {
            self.unsettle(id);
            self.for_colliders_of(id, Self::refilter);
        }
    }
}
