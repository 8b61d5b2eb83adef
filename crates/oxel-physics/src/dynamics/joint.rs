//! The state of a joint. The solver's `joints` module has its mathematics.

use glam::Vec2;
use slotmap::SlotMap;

use super::body::wrap_angle;
use super::solver::{JointConstraint, JointImpulses, JointParts, JointResult};
use crate::{Body, BodyId, JointDef, JointKind};

pub(crate) struct Joint {
    /// The axis of a rail is in the frame of the first body.
    pub def: JointDef,
    /// `None` is the world.
    pub bodies: [Option<BodyId>; 2],
    /// Each in its body's frame.
    pub anchors: [Vec2; 2],
    pub start_angle: f32,
    /// The angle of a hinge with limits after the last step. Without it, a hinge that is pressed past half a turn would
    /// seem to be at its other limit.
    pub last_angle: f32,
    pub impulses: JointImpulses,
    pub visited: u64,
    pub is_broken: bool,
}

impl Joint {
    pub fn anchor(&self, side: usize, bodies: &SlotMap<BodyId, Body>) -> Vec2 {
        let anchor = self.anchors[side];
        self.bodies[side].map_or(anchor, |id| bodies[id].position + bodies[id].rotation.rotate(anchor))
    }

    pub fn angle(&self, bodies: &SlotMap<BodyId, Body>) -> f32 {
        let [a, b] = self.bodies.map(|id| id.map_or(self.def.world_angle, |id| bodies[id].angle));
        wrap_angle(b - a - self.start_angle)
    }

    /// The direction of its rail in the world, or zero if it has none.
    pub fn axis(&self, bodies: &SlotMap<BodyId, Body>) -> Vec2 {
        let axis = self.def.kind.rail().map_or(Vec2::ZERO, |rail| rail.axis);
        self.bodies[0].map_or(axis, |id| bodies[id].rotation.rotate(axis))
    }

    /// Keeps what the solver ended with.
    pub fn remember(&mut self, result: JointResult) {
        let has_limits = matches!(self.def.kind, JointKind::Hinge { limits: Some(_), .. });
        self.impulses = result.impulses;
        self.last_angle = if has_limits { result.angle } else { 0.0 };
    }

    pub fn holds(&self) -> bool {
        !self.def.is_disabled && !self.is_broken
    }

    pub fn is_driven(&self) -> bool {
        self.def.kind.motor().is_some_and(|motor| motor.speed != 0.0 && motor.strength > 0.0)
    }

    pub fn constraint(&self, bodies: &SlotMap<BodyId, Body>) -> JointConstraint {
        let anchors = [0, 1].map(|side| self.anchor(side, bodies));
        let centers = [0, 1].map(|side| self.bodies[side].map_or(anchors[side], |id| bodies[id].center()));
        JointConstraint {
            parts: JointParts::of(self.def.kind),
            slots: self.bodies.map(|id| id.map_or(0, |id| bodies[id].slot())),
            arms: [anchors[0] - centers[0], anchors[1] - centers[1]],
            between_centers: centers[1] - centers[0],
            angle: self.last_angle + wrap_angle(self.angle(bodies) - self.last_angle),
            axis: self.axis(bodies),
            impulses: self.impulses,
            total_impulse: Vec2::ZERO,
        }
    }
}
