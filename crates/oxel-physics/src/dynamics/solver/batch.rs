//! Eight contacts that share no moving body, solved side by side.
//!
//! The impulses of a contact are found one after the other, but given to its bodies all at once. Each sees those before
//! it through their coupling, which is a shorter way than through the bodies.
//!
//! All of it must be inlined into the function that picks the instruction set.

use fearless_simd::prelude::*;

use super::bodies::{Bodies, InverseMass, Twist};
use super::lanes::{Lanes, StoredLanes, WIDTH, columns, max, min, recip_or_zero, rows};
use super::softness::Softness;
use super::vectors::{Slots, Twists, Vectors};
use crate::dynamics::contact::Contact;
use crate::tuning::PUSH_OUT_SPEED;

/// Contacts of `POINTS` points each. `TURNING` counts the sides that may turn: both, or none, which leaves out half of
/// the numbers. Unused lanes name the still slot 0 twice, so they change nothing.
pub(super) struct Batch<const POINTS: usize, const TURNING: usize> {
    slots: [Slots; 2],
    inverse_mass: [StoredLanes; 2],
    inverse_inertia: [StoredLanes; TURNING],
    normal: [StoredLanes; 2],
    friction: StoredLanes,
    surface_speed: StoredLanes,
    /// The [`Softness`] of its spring.
    bias_rate: StoredLanes,
    mass_scale: StoredLanes,
    points: [Point<TURNING>; POINTS],
    /// For each point: how much it slips for each unit of normal impulse at each point.
    slip_couplings: [[StoredLanes; POINTS]; POINTS],
    /// Along the normal and the tangent: the second point's change of speed for each unit of impulse at the first.
    couplings: [StoredLanes; TURNING],
}

#[derive(Clone, Copy)]
struct Point<const TURNING: usize> {
    normal: Axis<TURNING>,
    /// The gap after the latest substep.
    gap: StoredLanes,
    tangent: Axis<TURNING>,
    /// The gap before the step.
    separation: StoredLanes,
    total_impulse: StoredLanes,
}

/// One direction of one point.
#[derive(Clone, Copy)]
struct Axis<const TURNING: usize> {
    /// Each side's arm crossed with the direction.
    levers: [StoredLanes; TURNING],
    mass: StoredLanes,
    impulse: StoredLanes,
}

/// A change of impulse at each point.
type Changes<S, const POINTS: usize> = [Lanes<S>; POINTS];

impl<const TURNING: usize> Point<TURNING> {
    const ZERO: Self = {
        let zero = StoredLanes::ZERO;
        let axis = Axis { levers: [zero; TURNING], mass: zero, impulse: zero };
        Self { normal: axis, gap: zero, tangent: axis, separation: zero, total_impulse: zero }
    };
}

impl<const TURNING: usize> Axis<TURNING> {
    /// The velocity of the second side relative to the first, along `direction`. Given moves, it returns the relative
    /// move.
    #[inline(always)]
    fn relative_velocity<S: Simd>(&self, simd: S, direction: Vectors<S>, [a, b]: &[Twists<S>; 2]) -> Lanes<S> {
        let linear = (b.linear - a.linear).dot(direction);
        match &self.levers[..] {
            [of_a, of_b] => linear + (b.angular * of_b.load(simd) - a.angular * of_a.load(simd)),
            _ => linear,
        }
    }

    /// The whole impulse that would cancel a speed.
    #[inline(always)]
    fn impulse_against<S: Simd>(&self, speed: Lanes<S>) -> Lanes<S> {
        self.impulse.load(speed.simd) - self.mass.load(speed.simd) * speed
    }

    /// Returns the change.
    #[inline(always)]
    fn set_impulse<S: Simd>(&mut self, impulse: Lanes<S>) -> Lanes<S> {
        impulse - std::mem::replace(&mut self.impulse, StoredLanes::new(impulse)).load(impulse.simd)
    }
}

/// What becomes of a point's speed after the change of impulse at the point before it, if there is one.
#[inline(always)]
fn after<S: Simd>(earlier: &[Lanes<S>], coupling: Option<&StoredLanes>, speed: Lanes<S>) -> Lanes<S> {
    match (earlier, coupling) {
        ([change], Some(coupling)) => speed + coupling.load(speed.simd) * *change,
        _ => speed,
    }
}

/// Keeps both numbers, or neither.
#[inline(always)]
fn if_turning<S: Simd, const TURNING: usize>(both: [Lanes<S>; 2]) -> [StoredLanes; TURNING] {
    let both = [StoredLanes::new(both[0]), StoredLanes::new(both[1])];
    *both.first_chunk().expect("there are two sides")
}

impl<const POINTS: usize, const TURNING: usize> Batch<POINTS, TURNING> {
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
            inverse_inertia: if_turning([inertia_a, inertia_b]),
            normal: [StoredLanes::new(x), StoredLanes::new(y)],
            friction: StoredLanes::new(friction),
            surface_speed: StoredLanes::new(surface_speed),
            bias_rate: StoredLanes::new(bias_rate),
            mass_scale: StoredLanes::new(stiffness / (stiffness + impulse_scale)),
            points: [Point::ZERO; POINTS],
            slip_couplings: [[StoredLanes::ZERO; POINTS]; POINTS],
            couplings: [StoredLanes::ZERO; TURNING],
        };
        let normal = Vectors { x, y };
        for index in 0..POINTS {
            let point = |lane: usize| &contacts[lane].points[index];
            let arms = columns(simd, |lane| glam::Vec4::from((point(lane).arms[0], point(lane).arms[1])).into());
            let [separation, normal_impulse, tangent_impulse, _] =
                columns(simd, |lane| [point(lane).separation, point(lane).impulses[0], point(lane).impulses[1], 0.0]);
            batch.points[index] = Point {
                normal: batch.axis(simd, arms, normal, normal_impulse),
                gap: StoredLanes::new(separation),
                tangent: batch.axis(simd, arms, normal.perp(), tangent_impulse),
                separation: StoredLanes::new(separation),
                ..Point::ZERO
            };
        }
        for (slipping, pressed) in (0..POINTS * POINTS).map(|index| (index / POINTS, index % POINTS)) {
            let coupling = batch.turning(simd, &batch.points[slipping].tangent, &batch.points[pressed].normal);
            batch.slip_couplings[slipping][pressed] = StoredLanes::new(coupling);
        }
        if let [first, second] = &batch.points[..] {
            let along_normal = mass_a + mass_b + batch.turning(simd, &first.normal, &second.normal);
            let along_tangent = mass_a + mass_b + batch.turning(simd, &first.tangent, &second.tangent);
            batch.couplings = if_turning([along_normal, along_tangent]);
        }
        let speeds = Twists::gather(simd, &bodies.speeds, &batch.slots);
        for (index, point) in batch.points.iter().enumerate() {
            let approaches = (-point.normal.relative_velocity(simd, normal, &speeds)).to_array();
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
        let mut speeds = Twists::gather(simd, all_speeds, &self.slots);
        let [mut pushes, mut rubs] = [[Lanes::splat(simd, 0.0); POINTS]; 2];
        for (index, point) in self.points.iter().enumerate() {
            (pushes[index], rubs[index]) = (point.normal.impulse.load(simd), point.tangent.impulse.load(simd));
        }
        self.apply(simd, &mut speeds, pushes, Some(rubs));
        Twists::scatter(simd, all_speeds, &self.slots, &speeds);
    }

    /// Pushes overlapping sides apart with a spring.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, all_speeds: &mut [Twist], substep_rate: f32) {
        // With a copy, the compiler knows that it need check each slot only once.
        let slots = self.slots;
        let (mut speeds, normal) = (Twists::gather(simd, all_speeds, &slots), self.normal(simd));
        let (bias_rate, kept, zero) = (self.bias_rate.load(simd), self.mass_scale.load(simd), Lanes::splat(simd, 0.0));
        let mut pushes = [zero; POINTS];
        for (index, Point { normal: axis, gap, .. }) in self.points.iter_mut().enumerate() {
            // A gap may close within this substep and no faster.
            let (gap, is_open) = (gap.load(simd), gap.load(simd).simd_gt(0.0));
            let allowed = is_open.select(gap * substep_rate, max(gap * bias_rate, Lanes::splat(simd, -PUSH_OUT_SPEED)));
            let excess = after(
                &pushes[..index],
                self.couplings.first(),
                axis.relative_velocity(simd, normal, &speeds) + allowed,
            );
            let kept = is_open.select(Lanes::splat(simd, 1.0), kept);
            pushes[index] = axis.set_impulse(max(axis.impulse_against(excess) * kept, zero));
        }
        self.apply(simd, &mut speeds, pushes, None);
        Twists::scatter(simd, all_speeds, &slots, &speeds);
    }

    /// Takes out the speed that the spring added, and applies friction.
    #[inline(always)]
    pub fn relax<S: Simd>(&mut self, simd: S, all_speeds: &mut [Twist], all_moves: &[Twist], substep_rate: f32) {
        // With a copy, the compiler knows that it need check each slot only once.
        let slots = self.slots;
        let (moves, normal) = (Twists::gather(simd, all_moves, &slots), self.normal(simd));
        for point in &mut self.points {
            point.gap =
                StoredLanes::new(point.separation.load(simd) + point.normal.relative_velocity(simd, normal, &moves));
        }
        let (mut speeds, zero) = (Twists::gather(simd, all_speeds, &slots), Lanes::splat(simd, 0.0));
        let [mut pushes, mut rubs] = [[zero; POINTS]; 2];
        for (index, Point { normal: axis, gap, total_impulse, .. }) in self.points.iter_mut().enumerate() {
            let allowed = max(gap.load(simd), zero) * substep_rate;
            let excess = after(
                &pushes[..index],
                self.couplings.first(),
                axis.relative_velocity(simd, normal, &speeds) + allowed,
            );
            pushes[index] = axis.set_impulse(max(axis.impulse_against(excess), zero));
            *total_impulse = StoredLanes::new(total_impulse.load(simd) + axis.impulse.load(simd));
        }
        for (index, point) in self.points.iter_mut().enumerate() {
            let mut slip =
                point.tangent.relative_velocity(simd, normal.perp(), &speeds) - self.surface_speed.load(simd);
            for (coupling, push) in self.slip_couplings[index].iter().zip(pushes).filter(|_| TURNING > 0) {
                slip += coupling.load(simd) * push;
            }
            let wanted = point.tangent.impulse_against(after(&rubs[..index], self.couplings.last(), slip));
            let most = self.friction.load(simd) * point.normal.impulse.load(simd);
            rubs[index] = point.tangent.set_impulse(min(max(wanted, -most), most));
        }
        self.apply(simd, &mut speeds, pushes, Some(rubs));
        Twists::scatter(simd, all_speeds, &slots, &speeds);
    }

    /// The speed along one axis that a unit of impulse along another causes by turning the sides.
    #[inline(always)]
    fn turning<S: Simd>(&self, simd: S, one: &Axis<TURNING>, other: &Axis<TURNING>) -> Lanes<S> {
        let mut speed = Lanes::splat(simd, 0.0);
        for (side, inverse_inertia) in self.inverse_inertia.iter().enumerate() {
            speed += inverse_inertia.load(simd) * one.levers[side].load(simd) * other.levers[side].load(simd);
        }
        speed
    }

    /// `arms` holds x and y of the first side's, then of the second's.
    #[inline(always)]
    fn axis<S: Simd>(&self, simd: S, arms: [Lanes<S>; 4], direction: Vectors<S>, impulse: Lanes<S>) -> Axis<TURNING> {
        let (a, b) = (Vectors { x: arms[0], y: arms[1] }, Vectors { x: arms[2], y: arms[3] });
        let levers = if_turning([a.perp_dot(direction), b.perp_dot(direction)]);
        let axis = Axis { levers, mass: StoredLanes::ZERO, impulse: StoredLanes::new(impulse) };
        let linear = self.inverse_mass[0].load(simd) + self.inverse_mass[1].load(simd);
        Axis { mass: StoredLanes::new(recip_or_zero(linear + self.turning(simd, &axis, &axis))), ..axis }
    }

    #[inline(always)]
    fn normal<S: Simd>(&self, simd: S) -> Vectors<S> {
        Vectors { x: self.normal[0].load(simd), y: self.normal[1].load(simd) }
    }

    /// Applies impulses along the normal, and perhaps along the tangent, to both sides.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        [a, b]: &mut [Twists<S>; 2],
        pushes: Changes<S, POINTS>,
        rubs: Option<Changes<S, POINTS>>,
    ) {
        let mut impulse = self.normal(simd) * sum(pushes);
        if let Some(rubs) = rubs {
            impulse = impulse + self.normal(simd).perp() * sum(rubs);
        }
        a.linear = a.linear - impulse * self.inverse_mass[0].load(simd);
        b.linear = b.linear + impulse * self.inverse_mass[1].load(simd);
        if let [of_a, of_b] = &self.inverse_inertia[..] {
            a.angular -= self.moment(simd, 0, pushes, rubs) * of_a.load(simd);
            b.angular += self.moment(simd, 1, pushes, rubs) * of_b.load(simd);
        }
    }

    /// What those impulses come to about the centre of one side.
    #[inline(always)]
    fn moment<S: Simd>(
        &self,
        simd: S,
        side: usize,
        mut pushes: Changes<S, POINTS>,
        rubs: Option<Changes<S, POINTS>>,
    ) -> Lanes<S> {
        for (index, point) in self.points.iter().enumerate() {
            pushes[index] *= point.normal.levers[side].load(simd);
            if let Some(rubs) = rubs {
                pushes[index] += point.tangent.levers[side].load(simd) * rubs[index];
            }
        }
        sum(pushes)
    }
}

#[inline(always)]
fn sum<S: Simd, const POINTS: usize>(changes: Changes<S, POINTS>) -> Lanes<S> {
    if let [first, second] = changes[..] { first + second } else { changes[0] }
}
