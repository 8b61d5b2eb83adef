//! Eight contacts that share no moving body, solved side by side.
//!
//! All of it must be inlined into the function that picks the instruction set.

use fearless_simd::prelude::*;

use super::bodies::{Bodies, InverseMass, Twist};
use super::lanes::{Lanes, StoredLanes, WIDTH, columns, max, min, rows};
use super::softness::Softness;
use crate::dynamics::contact::Contact;
use crate::tuning::PUSH_OUT_SPEED;

/// Contacts of `POINTS` points each. Unused lanes name the still slot 0 twice, so they change nothing.
#[derive(Clone, Copy)]
pub(super) struct Batch<const POINTS: usize> {
    slots: [[u32; WIDTH]; 2],
    inverse_mass: [StoredLanes; 2],
    inverse_inertia: [StoredLanes; 2],
    normal: [StoredLanes; 2],
    friction: StoredLanes,
    surface_speed: StoredLanes,
    /// The [`Softness`] of its spring.
    bias_rate: StoredLanes,
    mass_scale: StoredLanes,
    points: [Point; POINTS],
}

#[derive(Clone, Copy, Default)]
struct Point {
    normal: Axis,
    /// The gap after the latest substep.
    gap: StoredLanes,
    tangent: Axis,
    /// The gap before the step.
    separation: StoredLanes,
    total_impulse: StoredLanes,
}

/// One direction of one point.
#[derive(Clone, Copy, Default)]
struct Axis {
    /// Each side's arm crossed with the direction.
    levers: [StoredLanes; 2],
    mass: StoredLanes,
    impulse: StoredLanes,
}

/// A linear and an angular quantity of eight bodies.
#[derive(Clone, Copy)]
struct Twists<S: Simd> {
    x: Lanes<S>,
    y: Lanes<S>,
    angular: Lanes<S>,
}

type Direction<S> = [Lanes<S>; 2];

impl Axis {
    /// The velocity of the second side relative to the first, along `direction`. Given moves, it returns the relative
    /// move.
    #[inline(always)]
    fn relative_velocity<S: Simd>(&self, simd: S, [x, y]: Direction<S>, [a, b]: &[Twists<S>; 2]) -> Lanes<S> {
        let relative_spin = b.angular * self.levers[1].load(simd) - a.angular * self.levers[0].load(simd);
        (b.x - a.x) * x + (b.y - a.y) * y + relative_spin
    }
}

impl<const POINTS: usize> Batch<POINTS> {
    /// Lays out the contacts at `indices`, and notes in each how fast its sides approach.
    /// `softness` is that between two moving bodies, then that against something fixed.
    #[inline(always)]
    pub fn pack<S: Simd>(
        simd: S,
        indices: &[u32],
        all: &mut [Contact],
        bodies: &Bodies,
        softness: [Softness; 2],
    ) -> Self {
        let mut contacts = [&Contact::NONE; WIDTH];
        let mut slots = [[0; WIDTH]; 2];
        for (lane, &index) in indices.iter().enumerate().take(WIDTH) {
            contacts[lane] = &all[index as usize];
            [slots[0][lane], slots[1][lane]] = contacts[lane].slots;
        }
        let [x, y, friction, springs] = columns(simd, |lane| {
            let Contact { normal, friction, is_merged, .. } = *contacts[lane];
            [normal.x, normal.y, friction, f32::from(1 + u8::from(is_merged))]
        });
        let side = |lane: usize, side| {
            let InverseMass { linear, angular } = contacts[lane].inverse_mass(side, &bodies.inverse_masses);
            [linear, angular, contacts[lane].surface_speed, 0.0]
        };
        let [mass_a, inertia_a, surface_speed, _] = columns(simd, |lane| side(lane, 0));
        let [mass_b, inertia_b, ..] = columns(simd, |lane| side(lane, 1));
        let (both_move, [moving, fixed]) = (min(mass_a, mass_b).simd_gt(0.0), softness);
        let bias_rate = both_move.select(Lanes::splat(simd, moving.bias_rate), Lanes::splat(simd, fixed.bias_rate));
        let impulse_scale =
            both_move.select(Lanes::splat(simd, moving.impulse_scale), Lanes::splat(simd, fixed.impulse_scale));
        let stiffness = (Lanes::splat(simd, 1.0) - impulse_scale) * springs;
        let mut batch = Self {
            slots,
            inverse_mass: [StoredLanes::new(mass_a), StoredLanes::new(mass_b)],
            inverse_inertia: [StoredLanes::new(inertia_a), StoredLanes::new(inertia_b)],
            normal: [StoredLanes::new(x), StoredLanes::new(y)],
            friction: StoredLanes::new(friction),
            surface_speed: StoredLanes::new(surface_speed),
            bias_rate: StoredLanes::new(bias_rate),
            mass_scale: StoredLanes::new(stiffness / (stiffness + impulse_scale)),
            points: [Point::default(); POINTS],
        };
        for index in 0..POINTS {
            let point = |lane: usize| &contacts[lane].points[index];
            let arms = columns(simd, |lane| glam::Vec4::from((point(lane).arms[0], point(lane).arms[1])).into());
            let [separation, normal_impulse, tangent_impulse, _] =
                columns(simd, |lane| [point(lane).separation, point(lane).impulses[0], point(lane).impulses[1], 0.0]);
            batch.points[index] = Point {
                normal: batch.axis(simd, arms, [x, y], normal_impulse),
                gap: StoredLanes::new(separation),
                tangent: batch.axis(simd, arms, [-y, x], tangent_impulse),
                separation: StoredLanes::new(separation),
                total_impulse: StoredLanes::default(),
            };
        }
        let speeds = batch.gather(simd, &bodies.speeds);
        for (index, point) in batch.points.iter().enumerate() {
            let approaches = (-point.normal.relative_velocity(simd, [x, y], &speeds)).to_array();
            for (&contact, approach) in indices.iter().zip(approaches) {
                all[contact as usize].points[index].approach = approach;
            }
        }
        batch
    }

    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, indices: &[u32], all: &mut [Contact]) {
        for (index, Point { normal, tangent, total_impulse, gap, .. }) in self.points.iter().enumerate() {
            let results =
                [normal.impulse.load(simd), tangent.impulse.load(simd), total_impulse.load(simd), gap.load(simd)];
            for (&contact, [normal_impulse, tangent_impulse, total, gap]) in indices.iter().zip(rows(simd, results)) {
                let point = &mut all[contact as usize].points[index];
                point.impulses = [normal_impulse, tangent_impulse];
                point.total_impulse = total;
                point.final_separation = gap;
            }
        }
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(&self, simd: S, all_speeds: &mut [Twist]) {
        let (mut speeds, [x, y]) = (self.gather(simd, all_speeds), self.normal(simd));
        for point in &self.points {
            self.apply(simd, &mut speeds, [x, y], &point.normal, point.normal.impulse.load(simd));
            self.apply(simd, &mut speeds, [-y, x], &point.tangent, point.tangent.impulse.load(simd));
        }
        self.scatter(simd, all_speeds, &speeds);
    }

    /// Pushes overlapping sides apart with a spring.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, all_speeds: &mut [Twist], substep_rate: f32) {
        let (mut speeds, normal, zero) = (self.gather(simd, all_speeds), self.normal(simd), Lanes::splat(simd, 0.0));
        let (bias_rate, kept) = (self.bias_rate.load(simd), self.mass_scale.load(simd));
        for index in 0..POINTS {
            let (axis, gap) = (&self.points[index].normal, self.points[index].gap.load(simd));
            // A gap may close within this substep and no faster.
            let is_open = gap.simd_gt(0.0);
            let allowed = is_open.select(gap * substep_rate, max(gap * bias_rate, Lanes::splat(simd, -PUSH_OUT_SPEED)));
            let (so_far, kept) = (axis.impulse.load(simd), is_open.select(Lanes::splat(simd, 1.0), kept));
            let impulse = max(
                (so_far - axis.mass.load(simd) * (axis.relative_velocity(simd, normal, &speeds) + allowed)) * kept,
                zero,
            );
            self.apply(simd, &mut speeds, normal, axis, impulse - so_far);
            self.points[index].normal.impulse = StoredLanes::new(impulse);
        }
        self.scatter(simd, all_speeds, &speeds);
    }

    /// Takes out the speed that the spring added, and applies friction.
    #[inline(always)]
    pub fn relax<S: Simd>(&mut self, simd: S, all_speeds: &mut [Twist], all_moves: &[Twist], substep_rate: f32) {
        let (moves, [x, y], zero) = (self.gather(simd, all_moves), self.normal(simd), Lanes::splat(simd, 0.0));
        for point in &mut self.points {
            point.gap =
                StoredLanes::new(point.separation.load(simd) + point.normal.relative_velocity(simd, [x, y], &moves));
        }
        let mut speeds = self.gather(simd, all_speeds);
        for index in 0..POINTS {
            let (axis, gap) = (&self.points[index].normal, self.points[index].gap.load(simd));
            let (so_far, allowed) = (axis.impulse.load(simd), max(gap, zero) * substep_rate);
            let impulse =
                max(so_far - axis.mass.load(simd) * (axis.relative_velocity(simd, [x, y], &speeds) + allowed), zero);
            self.apply(simd, &mut speeds, [x, y], axis, impulse - so_far);
            let point = &mut self.points[index];
            point.normal.impulse = StoredLanes::new(impulse);
            point.total_impulse = StoredLanes::new(point.total_impulse.load(simd) + impulse);
        }
        for index in 0..POINTS {
            let (axis, max_friction) =
                (&self.points[index].tangent, self.friction.load(simd) * self.points[index].normal.impulse.load(simd));
            let so_far = axis.impulse.load(simd);
            let slip = axis.relative_velocity(simd, [-y, x], &speeds) - self.surface_speed.load(simd);
            let impulse = min(max(so_far - axis.mass.load(simd) * slip, -max_friction), max_friction);
            self.apply(simd, &mut speeds, [-y, x], axis, impulse - so_far);
            self.points[index].tangent.impulse = StoredLanes::new(impulse);
        }
        self.scatter(simd, all_speeds, &speeds);
    }

    /// `arms` holds x and y of the first side's, then of the second's.
    #[inline(always)]
    fn axis<S: Simd>(&self, simd: S, arms: [Lanes<S>; 4], [x, y]: Direction<S>, impulse: Lanes<S>) -> Axis {
        let (a, b) = (arms[0] * y - arms[1] * x, arms[2] * y - arms[3] * x);
        let inverse_mass = (self.inverse_mass[0].load(simd) + self.inverse_inertia[0].load(simd) * a * a)
            + (self.inverse_mass[1].load(simd) + self.inverse_inertia[1].load(simd) * b * b);
        let mass = inverse_mass.simd_gt(0.0).select(Lanes::splat(simd, 1.0) / inverse_mass, Lanes::splat(simd, 0.0));
        Axis {
            levers: [StoredLanes::new(a), StoredLanes::new(b)],
            mass: StoredLanes::new(mass),
            impulse: StoredLanes::new(impulse),
        }
    }

    #[inline(always)]
    fn normal<S: Simd>(&self, simd: S) -> Direction<S> {
        [self.normal[0].load(simd), self.normal[1].load(simd)]
    }

    /// Applies an impulse to both sides. It is the last factor of each product, as the others are ready before it.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        [a, b]: &mut [Twists<S>; 2],
        [x, y]: Direction<S>,
        axis: &Axis,
        impulse: Lanes<S>,
    ) {
        a.x -= x * self.inverse_mass[0].load(simd) * impulse;
        a.y -= y * self.inverse_mass[0].load(simd) * impulse;
        a.angular -= axis.levers[0].load(simd) * self.inverse_inertia[0].load(simd) * impulse;
        b.x += x * self.inverse_mass[1].load(simd) * impulse;
        b.y += y * self.inverse_mass[1].load(simd) * impulse;
        b.angular += axis.levers[1].load(simd) * self.inverse_inertia[1].load(simd) * impulse;
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, twists: &[Twist]) -> [Twists<S>; 2] {
        let a = columns(simd, |lane| twists[self.slots[0][lane] as usize].into());
        let b = columns(simd, |lane| twists[self.slots[1][lane] as usize].into());
        [Twists { x: a[0], y: a[1], angular: a[2] }, Twists { x: b[0], y: b[1], angular: b[2] }]
    }

    #[inline(always)]
    fn scatter<S: Simd>(&self, simd: S, twists: &mut [Twist], sides: &[Twists<S>; 2]) {
        for (slots, side) in self.slots.iter().zip(sides) {
            let rows = rows(simd, [side.x, side.y, side.angular, Lanes::splat(simd, 0.0)]);
            for lane in 0..WIDTH {
                twists[slots[lane] as usize] = rows[lane].into();
            }
        }
    }
}
