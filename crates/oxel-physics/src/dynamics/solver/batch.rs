//! Eight contacts that share no moving body, solved side by side.

use glam::Vec2;

use super::lanes::{Lanes, WIDTH};
use super::softness::Softness;
use super::{Pass, SolverBody, State};
use crate::dynamics::contacts::Contact;
use crate::tuning::PUSH_OUT_SPEED;

/// Unused lanes and points have no mass and name the still slot 0, so they change nothing.
#[derive(Default)]
pub(super) struct Batch {
    slots: [[u32; WIDTH]; 2],
    inverse_mass: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    normal: [Lanes; 2],
    friction: Lanes,
    bias_rate: Lanes,
    leak: Lanes,
    points: [Point; 2],
    contacts: [u32; WIDTH],
    count: usize,
}

#[derive(Default)]
struct Point {
    normal: Row,
    tangent: Row,
    separation: Lanes,
    total_impulse: Lanes,
}

/// One direction of one point.
#[derive(Default)]
struct Row {
    /// Each side's arm crossed with the direction.
    levers: [Lanes; 2],
    mass: Lanes,
    impulse: Lanes,
}

/// A linear and an angular quantity of eight bodies.
#[derive(Clone, Copy, Default)]
struct Twist {
    x: Lanes,
    y: Lanes,
    angular: Lanes,
}

impl Row {
    /// How fast, or how far, the second side leaves the first along `direction`.
    #[inline(always)]
    fn parting(&self, [x, y]: [Lanes; 2], [a, b]: &[Twist; 2]) -> Lanes {
        (b.x - a.x) * x + (b.y - a.y) * y + (b.angular * self.levers[1] - a.angular * self.levers[0])
    }
}

impl Batch {
    /// `softness` is that between two moving bodies, then that against something fixed.
    pub fn pack(indices: &[u32], contacts: &mut [Contact], bodies: &[SolverBody], softness: [Softness; 2]) -> Self {
        let mut batch = Self { count: indices.len(), ..Self::default() };
        for (lane, &index) in indices.iter().enumerate() {
            let contact = &mut contacts[index as usize];
            let sides = contact.slots.map(|slot| &bodies[slot as usize]);
            let softness = softness[usize::from(sides.iter().any(|body| body.inverse_mass == 0.0))];
            batch.contacts[lane] = index;
            batch.friction.0[lane] = contact.friction;
            batch.bias_rate.0[lane] = softness.bias_rate;
            batch.leak.0[lane] = softness.leak;
            for (side, body) in sides.into_iter().enumerate() {
                batch.slots[side][lane] = contact.slots[side];
                batch.inverse_mass[side].0[lane] = body.inverse_mass;
                batch.inverse_inertia[side].0[lane] = body.inverse_inertia;
                batch.normal[side].0[lane] = contact.normal[side];
            }
            let normal = contact.normal;
            for (packed, point) in batch.points.iter_mut().zip(&mut contact.points).take(contact.count.into()) {
                let speed_at = |side: usize| sides[side].velocity + point.arms[side].perp() * sides[side].spin;
                point.approach = (speed_at(0) - speed_at(1)).dot(normal);
                packed.separation.0[lane] = point.separation;
                let rows = [(&mut packed.normal, normal), (&mut packed.tangent, normal.perp())];
                for ((row, direction), impulse) in rows.into_iter().zip(point.impulses) {
                    row.levers[0].0[lane] = point.arms[0].perp_dot(direction);
                    row.levers[1].0[lane] = point.arms[1].perp_dot(direction);
                    row.mass.0[lane] = effective_mass(sides, point.arms, direction);
                    row.impulse.0[lane] = impulse;
                }
            }
        }
        batch
    }

    pub fn unpack(&self, states: &[State], contacts: &mut [Contact]) {
        let moved = self.gather(states, |state| (state.moved, state.turned));
        for (index, packed) in self.points.iter().enumerate() {
            let separation = packed.separation + packed.normal.parting(self.normal, &moved);
            for lane in 0..self.count {
                let point = &mut contacts[self.contacts[lane] as usize].points[index];
                point.impulses = [packed.normal.impulse.0[lane], packed.tangent.impulse.0[lane]];
                point.total_impulse = packed.total_impulse.0[lane];
                point.final_separation = separation.0[lane];
            }
        }
    }

    pub fn warm_start(&self, states: &mut [State]) {
        let mut speeds = self.gather(states, |state| (state.velocity, state.spin));
        for point in &self.points {
            self.apply(&mut speeds, self.normal, point.normal.levers, point.normal.impulse);
            self.apply(&mut speeds, self.tangent(), point.tangent.levers, point.tangent.impulse);
        }
        self.scatter(states, &speeds);
    }

    pub fn solve(&mut self, states: &mut [State], pass: Pass, substep_rate: f32) {
        let mut speeds = self.gather(states, |state| (state.velocity, state.spin));
        let moved = self.gather(states, |state| (state.moved, state.turned));
        for index in 0..2 {
            let Point { normal: row, separation, .. } = &self.points[index];
            let gap = *separation + row.parting(self.normal, &moved);
            // A gap may close within this substep and no faster. An overlap is a spring.
            let (spring, leak) = match pass {
                Pass::Push => {
                    ((gap * self.bias_rate).max(Lanes::splat(-PUSH_OUT_SPEED)), gap.if_positive(Lanes::ZERO, self.leak))
                }
                Pass::Relax => (Lanes::ZERO, Lanes::ZERO),
            };
            let excess = row.parting(self.normal, &speeds) + gap.if_positive(gap * Lanes::splat(substep_rate), spring);
            let impulse = ((row.impulse - row.mass * excess) * (Lanes::splat(1.0) - leak)).max(Lanes::ZERO);
            self.apply(&mut speeds, self.normal, row.levers, impulse - row.impulse);
            self.points[index].normal.impulse = impulse;
        }
        if pass == Pass::Relax {
            for index in 0..2 {
                let Point { normal, tangent: row, total_impulse, .. } = &self.points[index];
                let (grip, total) = (self.friction * normal.impulse, *total_impulse + normal.impulse);
                let impulse = (row.impulse - row.mass * row.parting(self.tangent(), &speeds)).max(-grip).min(grip);
                self.apply(&mut speeds, self.tangent(), row.levers, impulse - row.impulse);
                (self.points[index].tangent.impulse, self.points[index].total_impulse) = (impulse, total);
            }
        }
        self.scatter(states, &speeds);
    }

    #[inline(always)]
    fn tangent(&self) -> [Lanes; 2] {
        [-self.normal[1], self.normal[0]]
    }

    #[inline(always)]
    fn apply(&self, [a, b]: &mut [Twist; 2], [x, y]: [Lanes; 2], levers: [Lanes; 2], impulse: Lanes) {
        let (x, y) = (x * impulse, y * impulse);
        a.x = a.x - x * self.inverse_mass[0];
        a.y = a.y - y * self.inverse_mass[0];
        a.angular = a.angular - levers[0] * impulse * self.inverse_inertia[0];
        b.x = b.x + x * self.inverse_mass[1];
        b.y = b.y + y * self.inverse_mass[1];
        b.angular = b.angular + levers[1] * impulse * self.inverse_inertia[1];
    }

    #[inline(always)]
    fn gather(&self, states: &[State], read: impl Fn(&State) -> (Vec2, f32)) -> [Twist; 2] {
        let mut sides = [Twist::default(); 2];
        for (slots, side) in self.slots.iter().zip(&mut sides) {
            for (lane, &slot) in slots.iter().enumerate() {
                let (linear, angular) = read(&states[slot as usize]);
                (side.x.0[lane], side.y.0[lane], side.angular.0[lane]) = (linear.x, linear.y, angular);
            }
        }
        sides
    }

    #[inline(always)]
    fn scatter(&self, states: &mut [State], speeds: &[Twist; 2]) {
        for (slots, speed) in self.slots.iter().zip(speeds) {
            for (lane, &slot) in slots.iter().enumerate() {
                let state = &mut states[slot as usize];
                (state.velocity, state.spin) = (Vec2::new(speed.x.0[lane], speed.y.0[lane]), speed.angular.0[lane]);
            }
        }
    }
}

/// The impulse along `direction` that changes the speed of parting by one.
pub(super) fn effective_mass(sides: [&SolverBody; 2], arms: [Vec2; 2], direction: Vec2) -> f32 {
    let give = |side: usize| {
        let lever = arms[side].perp_dot(direction);
        sides[side].inverse_mass + sides[side].inverse_inertia * lever * lever
    };
    let give = give(0) + give(1);
    if give > 0.0 { 1.0 / give } else { 0.0 }
}
