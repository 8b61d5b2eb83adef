//! Velocities, impulses and forces that a game gives a body.

use glam::Vec2;

use super::mass_properties::MassProperties;
use crate::tuning::MAX_SPEED;
use crate::{BodyId, ForceField, Motion, World};

impl World {
    /// Sets velocity, in px/s, and spin, in radians a second. A static body ignores both.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2, spin: f32) {
        let body = &mut self.bodies[id];
        body.is_steered = true;
        if body.def.motion != Motion::Static && (velocity, spin) != (body.velocity, body.spin) {
            body.velocity = velocity.clamp_length_max(MAX_SPEED);
            body.spin = spin;
            // A body that falls at the limit is still steered a little past it.
            if velocity.length() > 1.01 * MAX_SPEED {
                self.too_fast = Some(body.def.key);
            }
            self.wake(id);
        }
    }

    /// The key of a body that was given more than [`MAX_SPEED`] or [`MAX_SPIN`](crate::MAX_SPIN) since the last call.
    pub fn take_too_fast(&mut self) -> Option<u64> {
        self.too_fast.take()
    }

    /// Adds to the acceleration, in px/s², and the torque of the next step.
    pub fn accelerate(&mut self, id: BodyId, acceleration: Vec2, torque: f32) {
        let body = &mut self.bodies[id];
        let responds = matches!(body.def.motion, Motion::Dynamic | Motion::Character) && !body.def.is_disabled;
        if responds && (acceleration, torque) != (Vec2::ZERO, 0.0) {
            body.acceleration += acceleration;
            body.torque += torque;
            self.wake(id);
        }
    }

    /// Puts a body under a field until it is given another. A body that was removed is ignored.
    pub fn set_field(&mut self, id: BodyId, field: ForceField) {
        if let Some(body) = self.bodies.get_mut(id).filter(|body| body.field != field) {
            body.field = field;
            body.feel_gravity(self.gravity);
            self.wake(id);
        }
    }

    /// Forgets the accelerations and torques of a step that will not be run.
    pub fn drop_forces(&mut self) {
        for &id in &self.awake {
            self.bodies[id].acceleration = Vec2::ZERO;
            self.bodies[id].torque = 0.0;
        }
    }

    /// Adds momentum at a point in world space, or at the centre of mass.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2, at: Option<Vec2>) {
        let (mass, lever) = self.leverage(id, at);
        let body = &self.bodies[id];
        let spin = body.spin + mass.inverse_inertia * lever.perp_dot(impulse);
        self.set_velocity(id, body.velocity + impulse / mass.amount, spin);
    }

    /// Adds a force for the next step, at a point in world space or at the centre of mass.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2, at: Option<Vec2>) {
        let (mass, lever) = self.leverage(id, at);
        self.accelerate(id, force / mass.amount, lever.perp_dot(force));
    }

    fn leverage(&mut self, id: BodyId, at: Option<Vec2>) -> (MassProperties, Vec2) {
        self.refresh_mass(id);
        let body = &self.bodies[id];
        (body.mass, at.map_or(Vec2::ZERO, |point| point - body.center()))
    }
}
