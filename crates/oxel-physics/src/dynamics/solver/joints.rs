//! The constraints of distance joints and hinges.

use glam::{Mat2, Vec2};

use super::batch::effective_mass;
use super::softness::Softness;
use super::{SolverBody, State};
use crate::{JointKind, Motor};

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
}

/// The two bodies of a joint as they stand now.
struct Ends<'a> {
    bodies: [&'a SolverBody; 2],
    states: [State; 2],
    arms: [Vec2; 2],
    /// From the first anchor to the second.
    span: Vec2,
}

impl Ends<'_> {
    fn parting(&self) -> Vec2 {
        let speed_at = |side: usize| self.states[side].velocity + self.arms[side].perp() * self.states[side].spin;
        speed_at(1) - speed_at(0)
    }

    fn turning(&self) -> f32 {
        self.states[1].spin - self.states[0].spin
    }

    /// Applies an impulse at the anchor and a twist to the second body, and their opposites to the first.
    fn apply(&mut self, impulse: Vec2, twist: f32) {
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            self.states[side].velocity += impulse * (sign * self.bodies[side].inverse_mass);
            self.states[side].spin +=
                (self.arms[side].perp_dot(impulse) + twist) * sign * self.bodies[side].inverse_inertia;
        }
    }
}

impl JointConstraint {
    pub(super) fn warm_start(&self, bodies: &[SolverBody], states: &mut [State]) {
        let mut ends = self.ends(bodies, states);
        let JointImpulses { along, pivot, motor, limits } = self.impulses;
        ends.apply(ends.span.normalize_or_zero() * along + pivot, motor + limits[0] - limits[1]);
        self.store(&ends, states);
    }

    pub(super) fn solve(&mut self, bodies: &[SolverBody], states: &mut [State], softness: Softness, substep: f32) {
        let mut ends = self.ends(bodies, states);
        match self.kind {
            JointKind::Distance { length, spring } => {
                let softness =
                    spring.map_or(softness, |spring| Softness::new(spring.frequency, spring.damping_ratio, substep));
                self.keep_distance(&mut ends, length, softness);
            }
            JointKind::Hinge { limits, motor } => {
                let give = ends.bodies[0].inverse_inertia + ends.bodies[1].inverse_inertia;
                let inertia = if give > 0.0 { 1.0 / give } else { 0.0 };
                self.drive(&mut ends, motor, inertia, substep);
                self.keep_within(&mut ends, limits, inertia, softness, substep);
                self.keep_together(&mut ends, softness);
            }
        }
        self.store(&ends, states);
    }

    fn keep_distance(&mut self, ends: &mut Ends<'_>, length: f32, softness: Softness) {
        let (direction, distance) = ends.span.normalize_and_length();
        let mass = effective_mass(ends.bodies, ends.arms, direction);
        let impulse = softness.impulse(mass, ends.parting().dot(direction), distance - length, self.impulses.along);
        self.impulses.along += impulse;
        ends.apply(direction * impulse, 0.0);
    }

    fn drive(&mut self, ends: &mut Ends<'_>, motor: Option<Motor>, inertia: f32, substep: f32) {
        let total = motor.map_or(0.0, |motor| {
            let most = motor.max_torque * substep;
            (self.impulses.motor + inertia * (motor.speed - ends.turning())).clamp(-most, most)
        });
        ends.apply(Vec2::ZERO, total - std::mem::replace(&mut self.impulses.motor, total));
    }

    fn keep_within(
        &mut self,
        ends: &mut Ends<'_>,
        limits: Option<[f32; 2]>,
        inertia: f32,
        softness: Softness,
        substep: f32,
    ) {
        let angle = self.angle + ends.states[1].turned - ends.states[0].turned;
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let so_far = self.impulses.limits[side];
            let total = limits.map_or(0.0, |limits| {
                let room = sign * (angle - limits[side]);
                // Short of the limit it may only be reached within this substep, like a contact's gap.
                let softness =
                    if room > 0.0 { Softness { bias_rate: 1.0 / substep, ..Softness::RIGID } } else { softness };
                (so_far + softness.impulse(inertia, sign * ends.turning(), room, so_far)).max(0.0)
            });
            self.impulses.limits[side] = total;
            ends.apply(Vec2::ZERO, sign * (total - so_far));
        }
    }

    fn keep_together(&mut self, ends: &mut Ends<'_>, softness: Softness) {
        let give_of = |side: usize| {
            let (body, lever) = (ends.bodies[side], ends.arms[side].perp());
            Mat2::IDENTITY * body.inverse_mass
                + Mat2::from_cols(lever * lever.x, lever * lever.y) * body.inverse_inertia
        };
        let give = give_of(0) + give_of(1);
        if give.determinant() > 0.0 {
            let excess = ends.parting() + ends.span * softness.bias_rate;
            let impulse = give.inverse() * excess * -softness.mass_scale - self.impulses.pivot * softness.leak;
            self.impulses.pivot += impulse;
            ends.apply(impulse, 0.0);
        }
    }

    fn ends<'a>(&self, bodies: &'a [SolverBody], states: &[State]) -> Ends<'a> {
        let states = self.slots.map(|slot| states[slot as usize]);
        let arms = [0, 1].map(|side| Vec2::from_angle(states[side].turned).rotate(self.arms[side]));
        let span = self.between_centers + (states[1].moved - states[0].moved) + (arms[1] - arms[0]);
        Ends { bodies: self.slots.map(|slot| &bodies[slot as usize]), states, arms, span }
    }

    fn store(&self, ends: &Ends<'_>, states: &mut [State]) {
        for (slot, state) in self.slots.into_iter().zip(ends.states) {
            states[slot as usize] = state;
        }
    }
}
