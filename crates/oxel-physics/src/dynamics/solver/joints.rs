//! The constraints of joints. Each kind is put together from a pin, springs, a motor and limits.

use glam::{Vec2, Vec4Swizzles};
use oxel_geometry::direction_at;

use super::bodies::{Bodies, Twist};
use super::joint_bodies::{Freedom, JointBodies};
use super::softness::Softness;
use crate::tuning::{BRACING_JOINT_HERTZ, JOINT_DAMPING, JOINT_HERTZ, MAX_BALL_SPIN};
use crate::{JointKind, Motor, Spring};

/// In one substep, a motor covers at most this share of the way to a limit. That keeps it from fighting the limit.
const MOTOR_APPROACH: f32 = 0.25;

/// What a joint applied in the last substep, to start the next from.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointImpulses {
    pin: Vec2,
    slide: FreedomImpulses,
    turn: FreedomImpulses,
}

#[derive(Clone, Copy, Default)]
struct FreedomImpulses {
    hold: f32,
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
    /// The direction of its rail, if it has one.
    pub axis: Vec2,
    pub impulses: JointImpulses,
    /// Its linear impulse, summed over the substeps so far.
    pub total_impulse: Vec2,
    /// What it has done to each side's speed in this substep.
    pub applied: [Twist; 2],
    /// As of the last [`JointPass::Measure`].
    pub ends: JointBodies,
}

/// What a step did with a joint.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointResult {
    pub impulses: JointImpulses,
    pub total_impulse: Vec2,
    pub angle: f32,
}

/// The things that a substep does with joints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum JointPass {
    /// Works out where its bodies stand, which holds until they advance.
    Measure,
    WarmStart,
    Push,
    Relax,
}

pub(crate) fn run_joint_pass(joints: &mut [JointConstraint], bodies: &mut Bodies, pass: JointPass, substep: f32) {
    let [loose, bracing] = match pass {
        JointPass::Measure => return joints.iter_mut().for_each(|joint| joint.measure(bodies)),
        JointPass::WarmStart => return joints.iter_mut().for_each(|joint| joint.warm_start(bodies)),
        JointPass::Push => [JOINT_HERTZ, BRACING_JOINT_HERTZ].map(|hertz| Softness::new(hertz, JOINT_DAMPING, substep)),
        JointPass::Relax => [Softness::RIGID; 2],
    };
    let mut solve = |joint: &mut JointConstraint| {
        joint.solve(bodies, if joint.kind.bears_torque() { bracing } else { loose }, substep)
    };
    // There and back, so that a pull crosses a whole chain whichever end it comes from.
    joints.iter_mut().for_each(|joint| _ = solve(joint));
    for joint in joints.iter_mut().rev() {
        let impulse = solve(joint);
        if pass == JointPass::Relax {
            joint.total_impulse += impulse;
        }
    }
}

impl FreedomImpulses {
    fn sum(self) -> f32 {
        self.hold + self.motor + self.limits[0] - self.limits[1]
    }
}

impl JointImpulses {
    fn linear(&self, axis: Vec2) -> Vec2 {
        axis * self.slide.sum() + self.pin
    }

    fn of(&mut self, freedom: Freedom) -> &mut FreedomImpulses {
        match freedom {
            Freedom::Slide => &mut self.slide,
            Freedom::Turn => &mut self.turn,
        }
    }
}

impl JointConstraint {
    /// [`Bodies::accelerate`] has repeated the joint's last impulses in their old directions. This takes them back and
    /// applies them in the current directions.
    fn warm_start(&mut self, bodies: &mut Bodies) {
        if self.kind.rail().is_some() {
            self.impulses.pin = self.impulses.pin.reject_from_normalized(self.ends.axis);
        }
        self.ends.speeds = [0, 1].map(|side| bodies.speeds[self.slots[side] as usize] - self.applied[side]);
        self.ends.apply(self.impulses.linear(self.ends.axis), self.impulses.turn.sum());
        self.store(bodies);
    }

    /// Returns its linear impulse in this substep.
    fn solve(&mut self, bodies: &mut Bodies, softness: Softness, substep: f32) -> Vec2 {
        self.ends.speeds = self.slots.map(|slot| bodies.speeds[slot as usize]);
        let (sliding, turning) = (Freedom::Slide, Freedom::Turn);
        let mut joint = JointSolver { ends: &mut self.ends, impulses: &mut self.impulses, softness, substep };
        match self.kind {
            JointKind::Distance { length, spring } => joint.hold(sliding, length, spring),
            JointKind::Rope { length } => joint.limit(sliding, [None, Some(length)]),
            JointKind::Hinge { limits, motor } => {
                joint.pin();
                joint.drive(turning, motor, limits);
                joint.limit(turning, each_limit(limits));
            }
            JointKind::Weld => {
                joint.pin();
                joint.hold(turning, 0.0, None);
            }
            JointKind::Slider { rail, motor } => {
                joint.drive(sliding, motor, rail.limits);
                joint.limit(sliding, each_limit(rail.limits));
                joint.pin();
                joint.hold(turning, 0.0, None);
            }
            JointKind::Wheel { rail, spring, motor } => {
                joint.hold(sliding, 0.0, Some(spring));
                joint.limit(sliding, each_limit(rail.limits));
                joint.pin();
                joint.drive(turning, motor, None);
            }
        }
        self.store(bodies);
        self.impulses.linear(self.ends.axis)
    }

    pub(super) fn result(&self, bodies: &Bodies) -> JointResult {
        JointResult { impulses: self.impulses, total_impulse: self.total_impulse, angle: self.angle_now(bodies) }
    }

    fn angle_now(&self, bodies: &Bodies) -> f32 {
        self.angle + bodies.moves[self.slots[1] as usize].z - bodies.moves[self.slots[0] as usize].z
    }

    fn measure(&mut self, bodies: &Bodies) {
        let slots = self.slots.map(|slot| slot as usize);
        let moves = slots.map(|slot| bodies.moves[slot]);
        let turns = moves.map(|moved| direction_at(moved.z));
        let mut arms = [0, 1].map(|side| turns[side].rotate(self.arms[side]));
        let span = self.between_centers + (moves[1] - moves[0]).xy() + (arms[1] - arms[0]);
        let (axis, extent) = if self.kind.rail().is_some() {
            // The second body presses on the rail where it is now.
            arms[0] += span;
            let axis = turns[0].rotate(self.axis);
            (axis, span.dot(axis))
        } else {
            span.normalize_and_length()
        };
        let (inverse_masses, angle) = (slots.map(|slot| bodies.inverse_masses[slot]), self.angle_now(bodies));
        self.ends = JointBodies { inverse_masses, arms, span, axis, extent, angle, ..JointBodies::default() };
        self.ends.weigh(self.kind);
    }

    fn store(&mut self, bodies: &mut Bodies) {
        for (side, speed) in self.ends.speeds.into_iter().enumerate() {
            self.applied[side] += speed - std::mem::replace(&mut bodies.speeds[self.slots[side] as usize], speed);
        }
    }
}

fn each_limit(limits: Option<[f32; 2]>) -> [Option<f32>; 2] {
    limits.map_or([None; 2], |limits| limits.map(Some))
}

/// One joint in one pass.
struct JointSolver<'a> {
    ends: &'a mut JointBodies,
    impulses: &'a mut JointImpulses,
    softness: Softness,
    substep: f32,
}

impl JointSolver<'_> {
    /// Keeps the anchors together, or on a rail only across that.
    fn pin(&mut self) {
        let pin_mass = self.ends.pin_mass;
        let excess = self.ends.relative_velocity() + self.ends.span * self.softness.bias_rate;
        let impulse = pin_mass * excess * -self.softness.mass_scale - self.impulses.pin * self.softness.impulse_scale;
        self.impulses.pin += impulse;
        self.ends.apply(impulse, 0.0);
    }

    /// Keeps it at `target`: rigidly, or by a spring.
    #[inline(always)]
    fn hold(&mut self, freedom: Freedom, target: f32, spring: Option<Spring>) {
        let softness =
            spring.map_or(self.softness, |spring| Softness::new(spring.frequency, spring.damping_ratio, self.substep));
        let (so_far, error) = (&mut self.impulses.of(freedom).hold, self.ends.position(freedom) - target);
        let impulse = softness.impulse(self.ends.mass(freedom), self.ends.speed(freedom), error, *so_far);
        *so_far += impulse;
        self.push(freedom, impulse);
    }

    #[inline(always)]
    fn drive(&mut self, freedom: Freedom, motor: Option<Motor>, limits: Option<[f32; 2]>) {
        let so_far = self.impulses.of(freedom).motor;
        let total = motor.map_or(0.0, |motor| {
            let speed_to = |limit: f32| (limit - self.ends.position(freedom)) * (MOTOR_APPROACH / self.substep);
            let [slowest, fastest] = limits.map_or([-MAX_BALL_SPIN, MAX_BALL_SPIN], |limits| limits.map(speed_to));
            let (speed, most) = (motor.speed.max(slowest).min(fastest), motor.strength * self.substep);
            (so_far + self.ends.mass(freedom) * (speed - self.ends.speed(freedom))).clamp(-most, most)
        });
        self.impulses.of(freedom).motor = total;
        self.push(freedom, total - so_far);
    }

    /// Keeps it from going below the first limit and above the second.
    #[inline(always)]
    fn limit(&mut self, freedom: Freedom, limits: [Option<f32>; 2]) {
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let so_far = self.impulses.of(freedom).limits[side];
            let total = limits[side].map_or(0.0, |limit| {
                let room = sign * (self.ends.position(freedom) - limit);
                // Short of the limit it may only be reached within this substep, like a contact's gap.
                let open = Softness { bias_rate: 1.0 / self.substep, ..Softness::RIGID };
                let softness = if room > 0.0 { open } else { self.softness };
                (so_far + softness.impulse(self.ends.mass(freedom), sign * self.ends.speed(freedom), room, so_far))
                    .max(0.0)
            });
            self.impulses.of(freedom).limits[side] = total;
            self.push(freedom, sign * (total - so_far));
        }
    }

    #[inline(always)]
    fn push(&mut self, freedom: Freedom, impulse: f32) {
        match freedom {
            Freedom::Slide => self.ends.apply(self.ends.axis * impulse, 0.0),
            Freedom::Turn => {
                let reaction = self.ends.reaction;
                self.impulses.pin += reaction * impulse;
                self.ends.apply(reaction * impulse, impulse);
            }
        }
    }
}
