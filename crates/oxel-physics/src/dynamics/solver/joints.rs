//! The constraints of distance joints and hinges.

use glam::{Mat2, Vec2, Vec4Swizzles};
use oxel_geometry::direction_at;

use super::bodies::{Bodies, Give, Twist, effective_mass, speed_at};
use super::softness::Softness;
use crate::tuning::MAX_BALL_SPIN;
use crate::{JointKind, Motor};

/// The share of the way to a limit that a motor covers in one substep at most. It so never fights the limit.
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
struct Ends {
    gives: [Give; 2],
    speeds: [Twist; 2],
    arms: [Vec2; 2],
    /// From the first anchor to the second.
    span: Vec2,
    /// Of the second body against the first.
    angle: f32,
}

/// How a hinge answers a twist.
#[derive(Clone, Copy)]
struct Swing {
    /// About the pin, and not about the centres of mass.
    inertia: f32,
    /// The impulse at the pin that goes with a twist of one, for the anchors to stay together.
    reaction: Vec2,
}

impl Ends {
    /// From a speed of parting to the impulse at the pin that makes it.
    fn pin_mass(&self) -> Mat2 {
        let give_of = |side: usize| {
            let (body, lever) = (self.gives[side], self.arms[side].perp());
            Mat2::IDENTITY * body.inverse_mass
                + Mat2::from_cols(lever * lever.x, lever * lever.y) * body.inverse_inertia
        };
        let give = give_of(0) + give_of(1);
        if give.determinant() > 0.0 { give.inverse() } else { Mat2::ZERO }
    }

    fn swing(&self, pin_mass: Mat2) -> Swing {
        let [a, b] = self.gives.map(|give| give.inverse_inertia);
        let parting = self.arms[0].perp() * a + self.arms[1].perp() * b;
        let reaction = -(pin_mass * parting);
        // Far from its pin, a small body leaves only rounding of the difference.
        let give = (a + b + parting.dot(reaction)).max(1e-4 * (a + b));
        Swing { inertia: if give > 0.0 { 1.0 / give } else { 0.0 }, reaction }
    }

    fn parting(&self) -> Vec2 {
        speed_at(self.speeds[1], self.arms[1]) - speed_at(self.speeds[0], self.arms[0])
    }

    fn turning(&self) -> f32 {
        self.speeds[1].z - self.speeds[0].z
    }

    /// Applies an impulse at the anchor and a twist to the second body, and their opposites to the first.
    fn apply(&mut self, impulse: Vec2, twist: f32) {
        self.speeds[0] -= self.gives[0].response(self.arms[0], impulse, twist);
        self.speeds[1] += self.gives[1].response(self.arms[1], impulse, twist);
    }
}

impl JointConstraint {
    /// The bodies have repeated its last impulses by themselves, but in directions that have turned since.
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
                self.keep_distance(&mut ends, length, softness);
            }
            JointKind::Hinge { limits, motor } => {
                let pin_mass = ends.pin_mass();
                self.keep_together(&mut ends, pin_mass, softness);
                let swing = ends.swing(pin_mass);
                self.drive(&mut ends, motor, limits, swing, substep);
                self.keep_within(&mut ends, limits, swing, softness, substep);
            }
        }
        self.store(&ends, bodies);
    }

    fn keep_distance(&mut self, ends: &mut Ends, length: f32, softness: Softness) {
        let (direction, distance) = ends.span.normalize_and_length();
        let mass = effective_mass(ends.gives, ends.arms, direction);
        let impulse = softness.impulse(mass, ends.parting().dot(direction), distance - length, self.impulses.along);
        self.impulses.along += impulse;
        ends.apply(direction * impulse, 0.0);
    }

    fn drive(&mut self, ends: &mut Ends, motor: Option<Motor>, limits: Option<[f32; 2]>, swing: Swing, substep: f32) {
        let total = motor.map_or(0.0, |motor| {
            let speed_to = |limit: f32| (limit - ends.angle) * (MOTOR_APPROACH / substep);
            let [slowest, fastest] = limits.map_or([-MAX_BALL_SPIN, MAX_BALL_SPIN], |limits| limits.map(speed_to));
            let (speed, most) = (motor.speed.max(slowest).min(fastest), motor.max_torque * substep);
            (self.impulses.motor + swing.inertia * (speed - ends.turning())).clamp(-most, most)
        });
        let twist = total - std::mem::replace(&mut self.impulses.motor, total);
        self.turn(ends, swing, twist);
    }

    fn turn(&mut self, ends: &mut Ends, swing: Swing, twist: f32) {
        self.impulses.pivot += swing.reaction * twist;
        ends.apply(swing.reaction * twist, twist);
    }

    fn keep_within(
        &mut self,
        ends: &mut Ends,
        limits: Option<[f32; 2]>,
        swing: Swing,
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
                (so_far + softness.impulse(swing.inertia, sign * ends.turning(), room, so_far)).max(0.0)
            });
            self.impulses.limits[side] = total;
            self.turn(ends, swing, sign * (total - so_far));
        }
    }

    fn keep_together(&mut self, ends: &mut Ends, pin_mass: Mat2, softness: Softness) {
        let excess = ends.parting() + ends.span * softness.bias_rate;
        let impulse = pin_mass * excess * -softness.mass_scale - self.impulses.pivot * softness.leak;
        self.impulses.pivot += impulse;
        ends.apply(impulse, 0.0);
    }

    pub(super) fn angle_now(&self, bodies: &Bodies) -> f32 {
        self.angle + bodies.moves[self.slots[1] as usize].z - bodies.moves[self.slots[0] as usize].z
    }

    fn ends(&self, bodies: &Bodies) -> Ends {
        let slots = self.slots.map(|slot| slot as usize);
        let moves = slots.map(|slot| bodies.moves[slot]);
        let arms = [0, 1].map(|side| direction_at(moves[side].z).rotate(self.arms[side]));
        Ends {
            gives: slots.map(|slot| bodies.gives[slot]),
            speeds: slots.map(|slot| bodies.speeds[slot]),
            arms,
            span: self.between_centers + (moves[1] - moves[0]).xy() + (arms[1] - arms[0]),
            angle: self.angle_now(bodies),
        }
    }

    fn store(&mut self, ends: &Ends, bodies: &mut Bodies) {
        for side in 0..2 {
            let speed = &mut bodies.speeds[self.slots[side] as usize];
            self.applied[side] += ends.speeds[side] - std::mem::replace(speed, ends.speeds[side]);
        }
    }
}
