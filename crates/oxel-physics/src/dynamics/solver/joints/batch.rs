//! Eight joints of one makeup that share no moving body, solved side by side.
//!
//! What solves them must be inlined into a function that has the instruction set.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::constraint::{Freedom, FreedomImpulses, FreedomParts, JointConstraint, JointImpulses, Makeup, Pin};
use super::ends::{Ends, StartingEnds};
use crate::dynamics::solver::bodies::{Bodies, Twist};
use crate::dynamics::solver::lanes::{Lanes, WIDTH, max, min};
use crate::dynamics::solver::softness::Softness;
use crate::dynamics::solver::vectors::{Slots, Twists, Vectors};
use crate::tuning::MAX_BALL_SPIN;

/// In one substep, a motor covers at most this share of the way to a limit. That keeps it from fighting the limit.
const MOTOR_APPROACH: f32 = 0.25;

/// A batch of fewer joints repeats its last, whose lanes then all do and store the same.
pub(super) struct JointBatch<S: Simd> {
    /// Where each lane's joint is among all.
    indices: [u32; WIDTH],
    pub makeup: Makeup,
    slots: [Slots; 2],
    start: StartingEnds<S>,
    /// As of the last [`measure`](Self::measure).
    ends: Ends<S>,
    /// By [`Freedom`].
    freedoms: [FreedomLanes<S>; 2],
    pin_impulse: Vectors<S>,
    total_impulse: Vectors<S>,
    /// What it has done to each side's speed in this substep.
    applied: [Twists<S>; 2],
    substep: f32,
}

/// The numbers of [`FreedomParts`], and what those have applied.
struct FreedomLanes<S: Simd> {
    target: Lanes<S>,
    spring: Softness<Lanes<S>>,
    motor_speed: Lanes<S>,
    /// The most that the motor gives in a substep.
    motor_impulse: Lanes<S>,
    limits: [Lanes<S>; 2],
    impulses: FreedomImpulses<Lanes<S>>,
}

#[inline(always)]
fn lanes_of<S: Simd, T>(simd: S, items: &[T; WIDTH], number: impl Fn(&T) -> f32) -> Lanes<S> {
    Lanes::load_array(simd, std::array::from_fn(|lane| number(&items[lane])))
}

#[inline(always)]
fn vectors_of<S: Simd, T>(simd: S, items: &[T; WIDTH], vector: impl Fn(&T) -> Vec2) -> Vectors<S> {
    Vectors { x: lanes_of(simd, items, |item| vector(item).x), y: lanes_of(simd, items, |item| vector(item).y) }
}

impl<S: Simd> FreedomLanes<S> {
    #[inline(never)]
    fn pack(simd: S, joints: &[&JointConstraint; WIDTH], freedom: Freedom, substep: f32) -> Self {
        let parts = joints.map(|joint| &joint.parts.freedoms[freedom as usize]);
        let impulses = joints.map(|joint| joint.impulses.freedoms[freedom as usize]);
        let springs = parts.map(|&FreedomParts { spring, .. }| {
            spring.map_or(Softness::RIGID, |spring| Softness::new(spring.frequency, spring.damping_ratio, substep))
        });
        // A part that the game has taken away leaves no impulse behind.
        let (has_motor, has_limits) = (parts[0].motor.is_some(), parts[0].limits.is_some());
        let limit = |side: usize| lanes_of(simd, &parts, |parts| parts.limits.unwrap_or_default()[side]);
        let of_limit = |side: usize| lanes_of(simd, &impulses, |all| if has_limits { all.limits[side] } else { 0.0 });
        Self {
            target: lanes_of(simd, &parts, |parts| parts.target.unwrap_or_default()),
            spring: Softness {
                bias_rate: lanes_of(simd, &springs, |spring| spring.bias_rate),
                mass_scale: lanes_of(simd, &springs, |spring| spring.mass_scale),
                impulse_scale: lanes_of(simd, &springs, |spring| spring.impulse_scale),
            },
            motor_speed: lanes_of(simd, &parts, |parts| parts.motor.map_or(0.0, |motor| motor.speed)),
            motor_impulse: lanes_of(simd, &parts, |parts| parts.motor.map_or(0.0, |motor| motor.strength * substep)),
            limits: [limit(0), limit(1)],
            impulses: FreedomImpulses {
                hold: lanes_of(simd, &impulses, |all| all.hold),
                motor: lanes_of(simd, &impulses, |all| if has_motor { all.motor } else { 0.0 }),
                limits: [of_limit(0), of_limit(1)],
            },
        }
    }

    #[inline(always)]
    fn impulse(&self) -> Lanes<S> {
        let FreedomImpulses { hold, motor, limits } = self.impulses;
        hold + motor + limits[0] - limits[1]
    }
}

impl<S: Simd> JointBatch<S> {
    #[inline(always)]
    pub fn pack(simd: S, indices: [u32; WIDTH], all: &[JointConstraint], bodies: &Bodies, substep: f32) -> Self {
        let joints = indices.map(|index| &all[index as usize]);
        let slots = [0, 1].map(|side| joints.map(|joint| joint.slots[side]));
        let inverse_masses = slots.map(|side| side.map(|slot| bodies.inverse_masses[slot as usize]));
        let start = StartingEnds {
            arms: [0, 1].map(|side| vectors_of(simd, &joints, |joint| joint.arms[side])),
            between_centers: vectors_of(simd, &joints, |joint| joint.between_centers),
            axis: vectors_of(simd, &joints, |joint| joint.axis),
            angle: lanes_of(simd, &joints, |joint| joint.angle),
        };
        Self {
            indices,
            makeup: joints[0].parts.makeup(),
            slots,
            ends: Ends::new(
                simd,
                inverse_masses.map(|side| lanes_of(simd, &side, |inverse| inverse.linear)),
                inverse_masses.map(|side| lanes_of(simd, &side, |inverse| inverse.angular)),
            ),
            start,
            freedoms: [Freedom::Slide, Freedom::Turn]
                .map(|freedom| FreedomLanes::pack(simd, &joints, freedom, substep)),
            pin_impulse: vectors_of(simd, &joints, |joint| joint.impulses.pin),
            total_impulse: Vectors::zero(simd),
            applied: [Twists::zero(simd); 2],
            substep,
        }
    }

    pub fn unpack(&self, all: &mut [JointConstraint]) {
        for (lane, &index) in self.indices.iter().enumerate() {
            let vector = |vectors: &Vectors<S>| Vec2::new(vectors.x[lane], vectors.y[lane]);
            let freedoms = self.freedoms.each_ref().map(|FreedomLanes { impulses, .. }| FreedomImpulses {
                hold: impulses.hold[lane],
                motor: impulses.motor[lane],
                limits: [impulses.limits[0][lane], impulses.limits[1][lane]],
            });
            all[index as usize].impulses = JointImpulses { pin: vector(&self.pin_impulse), freedoms };
            all[index as usize].total_impulse = vector(&self.total_impulse);
        }
    }

    /// Works out where its bodies stand, which holds until they advance.
    #[inline(always)]
    pub fn measure(&mut self, simd: S, moves: &[Twist]) {
        self.ends.measure(&self.start, self.makeup.pin, Twists::gather(simd, moves, &self.slots));
    }

    /// [`Bodies::accelerate`] has repeated the joints' last impulses in their old directions. This takes them back and
    /// applies them in the current directions.
    #[inline(always)]
    pub fn warm_start(&mut self, simd: S, all_speeds: &mut [Twist]) {
        if self.makeup.pin == Pin::Rail {
            self.pin_impulse = self.pin_impulse - self.ends.axis * self.pin_impulse.dot(self.ends.axis);
        }
        let before = Twists::gather(simd, all_speeds, &self.slots);
        let mut speeds = [before[0] - self.applied[0], before[1] - self.applied[1]];
        self.ends.apply(&mut speeds, self.linear_impulse(), self.freedoms[Freedom::Turn as usize].impulse());
        self.store(simd, all_speeds, &before, &speeds);
    }

    #[inline(always)]
    pub fn solve(&mut self, simd: S, all_speeds: &mut [Twist], softness: Softness) {
        let before = Twists::gather(simd, all_speeds, &self.slots);
        let (mut speeds, softness) = (before, softness.in_lanes(simd));
        self.solve_freedom(&mut speeds, Freedom::Slide, softness);
        if self.makeup.pin != Pin::None {
            let excess = self.ends.relative_velocity(&speeds) + self.ends.span * softness.bias_rate;
            let impulse =
                self.ends.pin_impulse(excess) * -softness.mass_scale - self.pin_impulse * softness.impulse_scale;
            self.pin_impulse = self.pin_impulse + impulse;
            self.ends.apply(&mut speeds, impulse, Lanes::splat(simd, 0.0));
        }
        self.solve_freedom(&mut speeds, Freedom::Turn, softness);
        self.store(simd, all_speeds, &before, &speeds);
    }

    #[inline(always)]
    pub fn end_substep(&mut self) {
        self.total_impulse = self.total_impulse + self.linear_impulse();
    }

    #[inline(always)]
    fn linear_impulse(&self) -> Vectors<S> {
        self.ends.axis * self.freedoms[Freedom::Slide as usize].impulse() + self.pin_impulse
    }

    /// The parts of one freedom act along one line, on one mass. So each needs only the speed that the last has left,
    /// and the bodies get all their impulses at once.
    #[inline(always)]
    fn solve_freedom(&mut self, speeds: &mut [Twists<S>; 2], freedom: Freedom, softness: Softness<Lanes<S>>) {
        let (makeup, parts) = (self.makeup.freedoms[freedom as usize], &mut self.freedoms[freedom as usize]);
        if !(makeup.has_target || makeup.has_motor || makeup.has_limits) {
            return;
        }
        let (position, mass) = (self.ends.positions[freedom as usize], self.ends.masses[freedom as usize]);
        let (zero, rate) = (Lanes::splat(mass.simd, 0.0), self.substep.recip());
        // The relative momentum, which each impulse adds to.
        let before = mass * self.ends.speed(speeds, freedom);
        let mut added = zero;
        if makeup.has_target {
            let softness = if makeup.has_spring { parts.spring } else { softness };
            added = softness.impulse(before, mass * (position - parts.target), parts.impulses.hold);
            parts.impulses.hold += added;
        }
        if makeup.has_motor {
            let (slowest, fastest) = match makeup.has_limits {
                true => (
                    (parts.limits[0] - position) * (MOTOR_APPROACH * rate),
                    (parts.limits[1] - position) * (MOTOR_APPROACH * rate),
                ),
                false => (zero - MAX_BALL_SPIN, zero + MAX_BALL_SPIN),
            };
            let missing = mass * min(max(parts.motor_speed, slowest), fastest) - (before + added);
            let total = min(max(parts.impulses.motor + missing, -parts.motor_impulse), parts.motor_impulse);
            added += total - std::mem::replace(&mut parts.impulses.motor, total);
        }
        if makeup.has_limits {
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let (so_far, room) = (parts.impulses.limits[side], (position - parts.limits[side]) * sign);
                let momentum = (before + added) * sign;
                // Short of the limit it may only be reached within this substep, like a contact's gap.
                let while_open = -(momentum + mass * room * rate);
                let change = room.simd_gt(0.0).select(while_open, softness.impulse(momentum, mass * room, so_far));
                parts.impulses.limits[side] = max(so_far + change, zero);
                added += (parts.impulses.limits[side] - so_far) * sign;
            }
        }
        match freedom {
            Freedom::Slide => self.ends.apply(speeds, self.ends.axis * added, zero),
            Freedom::Turn => {
                self.pin_impulse = self.pin_impulse + self.ends.reaction * added;
                self.ends.apply(speeds, self.ends.reaction * added, added);
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, simd: S, all_speeds: &mut [Twist], before: &[Twists<S>; 2], speeds: &[Twists<S>; 2]) {
        for side in 0..2 {
            self.applied[side] = self.applied[side] + (speeds[side] - before[side]);
        }
        Twists::scatter(simd, all_speeds, &self.slots, speeds);
    }
}
