//! The constraints of distance joints and hinges.

use glam::{Mat2, Vec2, Vec4Swizzles};
use oxel_geometry::direction_at;

use super::bodies::{Bodies, InverseMass, Twist, effective_mass, velocity_at};
use super::softness::Softness;
use crate::tuning::MAX_BALL_SPIN;
use crate::{JointKind, Motor};

/// In one substep, a motor covers at most this share of the way to a limit. That keeps it from fighting the limit.
const MOTOR_APPROACH: f32 = 0.25;

/// What a joint applied in the last substep, to start the next from.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointImpulses {
    along: f32,
    pivot: Vec2,
    motor: f32,
    limits: [f32; 2],
}

/// A joint as it stood at the start of the step.
pub(crate) struct JointConstraint {
    pub kind: JointKind,
    pub slots: [u32; 2],
    /// From each side's centre of mass to its anchor.
    pub arms: [Vec2; 2],
    pub between_centers: Vec2,
    pub angle: f32,
    pub impulses: JointImpulses,
    /// What it has done to each side's speed in this substep.
    pub applied: [Twist; 2],
}

/// The two bodies of a joint as they stand now.
struct JointBodies {
    inverse_masses: [InverseMass; 2],
    speeds: [Twist; 2],
    arms: [Vec2; 2],
    /// From the first anchor to the second.
    span: Vec2,
    /// Of the second body against the first.
    angle: f32,
}

/// How a hinge responds to an angular impulse.
#[derive(Clone, Copy)]
struct HingeResponse {
    /// About the pin, and not about the centres of mass.
    inertia: f32,
    /// The impulse at the pin that keeps the anchors together, for each unit of angular impulse.
    reaction: Vec2,
}

impl JointBodies {
    /// The effective mass at the pin. It maps a relative velocity to the impulse that causes it.
    fn pin_mass(&self) -> Mat2 {
        let inverse_mass_of = |side: usize| {
            let (body, lever) = (self.inverse_masses[side], self.arms[side].perp());
            Mat2::IDENTITY * body.linear + Mat2::from_cols(lever * lever.x, lever * lever.y) * body.angular
        };
        let inverse_mass = inverse_mass_of(0) + inverse_mass_of(1);
        if inverse_mass.determinant() > 0.0 { inverse_mass.inverse() } else { Mat2::ZERO }
    }

    fn response(&self, pin_mass: Mat2) -> HingeResponse {
        let [a, b] = self.inverse_masses.map(|inverse_mass| inverse_mass.angular);
        let relative_velocity = self.arms[0].perp() * a + self.arms[1].perp() * b;
        let reaction = -(pin_mass * relative_velocity);
        // For a small body far from its pin, these terms cancel and leave only rounding error. Hence the lower bound.
        let inverse_mass = (a + b + relative_velocity.dot(reaction)).max(1e-4 * (a + b));
        HingeResponse { inertia: if inverse_mass > 0.0 { 1.0 / inverse_mass } else { 0.0 }, reaction }
    }

    fn relative_velocity(&self) -> Vec2 {
        velocity_at(self.speeds[1], self.arms[1]) - velocity_at(self.speeds[0], self.arms[0])
    }

    fn relative_spin(&self) -> f32 {
        self.speeds[1].z - self.speeds[0].z
    }

    /// Applies an impulse at the anchor and an angular impulse to the second body, and their opposites to the first.
    fn apply(&mut self, impulse: Vec2, angular_impulse: f32) {
        self.speeds[0] -= self.inverse_masses[0].response(self.arms[0], impulse, angular_impulse);
        self.speeds[1] += self.inverse_masses[1].response(self.arms[1], impulse, angular_impulse);
    }
}

impl JointConstraint {
    /// [`Bodies::accelerate`] has repeated the joint's last impulses in their old directions. This takes them back and
    /// applies them in the current directions.
    pub(super) fn warm_start(&mut self, bodies: &mut Bodies) {
        let mut ends = self.ends(bodies);
        let JointImpulses { along, pivot, motor, limits } = self.impulses;
        ends.speeds = [0, 1].map(|side| ends.speeds[side] - self.applied[side]);
        ends.apply(ends.span.normalize_or_zero() * along + pivot, motor + limits[0] - limits[1]);
        self.store(&ends, bodies);
    }

    pub(super) fn solve(&mut self, bodies: &mut Bodies, softness: Softness, substep: f32) {
        let mut ends = self.ends(bodies);
        match self.kind {
            JointKind::Distance { length, spring } => {
                let softness =
                    spring.map_or(softness, |spring| Softness::new(spring.frequency, spring.damping_ratio, substep));
                self.solve_distance(&mut ends, length, softness);
            }
            JointKind::Hinge { limits, motor } => {
                let pin_mass = ends.pin_mass();
                self.solve_pivot(&mut ends, pin_mass, softness);
                let response = ends.response(pin_mass);
                self.solve_motor(&mut ends, motor, limits, response, substep);
                self.solve_limits(&mut ends, limits, response, softness, substep);
            }
        }
        self.store(&ends, bodies);
    }

    fn solve_distance(&mut self, ends: &mut JointBodies, length: f32, softness: Softness) {
        let (direction, distance) = ends.span.normalize_and_length();
        let mass = effective_mass(ends.inverse_masses, ends.arms, direction);
        let impulse =
            softness.impulse(mass, ends.relative_velocity().dot(direction), distance - length, self.impulses.along);
        self.impulses.along += impulse;
        ends.apply(direction * impulse, 0.0);
    }

    fn solve_motor(
        &mut self,
        ends: &mut JointBodies,
        motor: Option<Motor>,
        limits: Option<[f32; 2]>,
        response: HingeResponse,
        substep: f32,
    ) {
        let total = motor.map_or(0.0, |motor| {
            let speed_to = |limit: f32| (limit - ends.angle) * (MOTOR_APPROACH / substep);
            let [slowest, fastest] = limits.map_or([-MAX_BALL_SPIN, MAX_BALL_SPIN], |limits| limits.map(speed_to));
            let (speed, most) = (motor.speed.max(slowest).min(fastest), motor.max_torque * substep);
            (self.impulses.motor + response.inertia * (speed - ends.relative_spin())).clamp(-most, most)
        });
        let angular_impulse = total - std::mem::replace(&mut self.impulses.motor, total);
        self.turn(ends, response, angular_impulse);
    }

    fn turn(&mut self, ends: &mut JointBodies, response: HingeResponse, angular_impulse: f32) {
        self.impulses.pivot += response.reaction * angular_impulse;
        ends.apply(response.reaction * angular_impulse, angular_impulse);
    }

    fn solve_limits(
        &mut self,
        ends: &mut JointBodies,
        limits: Option<[f32; 2]>,
        response: HingeResponse,
        softness: Softness,
        substep: f32,
    ) {
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let so_far = self.impulses.limits[side];
            let total = limits.map_or(0.0, |limits| {
                let room = sign * (ends.angle - limits[side]);
                // Short of the limit it may only be reached within this substep, like a contact's gap.
                let softness =
                    if room > 0.0 { Softness { bias_rate: 1.0 / substep, ..Softness::RIGID } } else { softness };
                (so_far + softness.impulse(response.inertia, sign * ends.relative_spin(), room, so_far)).max(0.0)
            });
            self.impulses.limits[side] = total;
            self.turn(ends, response, sign * (total - so_far));
        }
    }

    fn solve_pivot(&mut self, ends: &mut JointBodies, pin_mass: Mat2, softness: Softness) {
        let excess = ends.relative_velocity() + ends.span * softness.bias_rate;
        let impulse = pin_mass * excess * -softness.mass_scale - self.impulses.pivot * softness.impulse_scale;
        self.impulses.pivot += impulse;
        ends.apply(impulse, 0.0);
    }

    pub(super) fn angle_now(&self, bodies: &Bodies) -> f32 {
        self.angle + bodies.moves[self.slots[1] as usize].z - bodies.moves[self.slots[0] as usize].z
    }

    fn ends(&self, bodies: &Bodies) -> JointBodies {
        let slots = self.slots.map(|slot| slot as usize);
        let moves = slots.map(|slot| bodies.moves[slot]);
        let arms = [0, 1].map(|side| direction_at(moves[side].z).rotate(self.arms[side]));
        JointBodies {
            inverse_masses: slots.map(|slot| bodies.inverse_masses[slot]),
            speeds: slots.map(|slot| bodies.speeds[slot]),
            arms,
            span: self.between_centers + (moves[1] - moves[0]).xy() + (arms[1] - arms[0]),
            angle: self.angle_now(bodies),
        }
    }

    fn store(&mut self, ends: &JointBodies, bodies: &mut Bodies) {
        for side in 0..2 {
            let speed = &mut bodies.speeds[self.slots[side] as usize];
            self.applied[side] += ends.speeds[side] - std::mem::replace(speed, ends.speeds[side]);
        }
    }
}
