//! The two bodies of each joint of a batch, and how they respond to its impulses.

use fearless_simd::prelude::*;

use super::constraint::{Freedom, Pin};
use crate::dynamics::solver::lanes::{Lanes, max, recip_or_zero};
use crate::dynamics::solver::vectors::{Twists, Vectors};

/// The bodies as they stood at the start of the step.
pub(super) struct StartingEnds<S: Simd> {
    pub arms: [Vectors<S>; 2],
    pub between_centers: Vectors<S>,
    pub axis: Vectors<S>,
    pub angle: Lanes<S>,
}

/// The bodies as they stand now.
pub(super) struct Ends<S: Simd> {
    inverse_masses: [Lanes<S>; 2],
    inverse_inertias: [Lanes<S>; 2],
    /// From each centre of mass to where the joint acts on that body.
    arms: [Vectors<S>; 2],
    /// From the first anchor to the second.
    pub span: Vectors<S>,
    /// The direction of the joint's rail, or without a pin that of `span`.
    pub axis: Vectors<S>,
    /// By [`Freedom`]: how much of `span` lies along the axis, and the angle of the second body against the first.
    pub positions: [Lanes<S>; 2],
    /// By [`Freedom`]: the impulse that changes the speed by one. Turning is about the pin.
    pub masses: [Lanes<S>; 2],
    /// The columns of the effective mass at the pin. It maps a relative velocity to the impulse that causes it.
    pin_mass: [Vectors<S>; 2],
    /// The impulse at the pin that keeps the anchors together, for each unit of angular impulse.
    pub reaction: Vectors<S>,
}

impl<S: Simd> Ends<S> {
    /// Bodies that are yet to be [measured](Self::measure).
    #[inline(always)]
    pub fn new(simd: S, inverse_masses: [Lanes<S>; 2], inverse_inertias: [Lanes<S>; 2]) -> Self {
        let (zero, nothing) = (Vectors::zero(simd), Lanes::splat(simd, 0.0));
        Self {
            inverse_masses,
            inverse_inertias,
            arms: [zero; 2],
            span: zero,
            axis: zero,
            positions: [nothing; 2],
            masses: [nothing; 2],
            pin_mass: [zero; 2],
            reaction: zero,
        }
    }

    /// `moves` count from the start of the step.
    #[inline(always)]
    pub fn measure(&mut self, start: &StartingEnds<S>, pin: Pin, moves: [Twists<S>; 2]) {
        let turns = [Vectors::at_angle(moves[0].angular), Vectors::at_angle(moves[1].angular)];
        self.arms = [turns[0].rotate(start.arms[0]), turns[1].rotate(start.arms[1])];
        self.span = start.between_centers + (moves[1].linear - moves[0].linear) + (self.arms[1] - self.arms[0]);
        match pin {
            Pin::None => self.axis = direction_of(self.span),
            Pin::Point => self.pin_mass = self.point_mass(),
            Pin::Rail => {
                // The second body presses on the rail where it is now.
                self.arms[0] = self.arms[0] + self.span;
                self.axis = turns[0].rotate(start.axis);
                let across = self.axis.perp();
                let weighted = across * self.mass_along(across);
                self.pin_mass = [weighted * across.x, weighted * across.y];
            }
        }
        self.positions = [self.span.dot(self.axis), start.angle + moves[1].angular - moves[0].angular];
        let [a, b] = self.inverse_inertias;
        let relative_velocity = self.arms[0].perp() * a + self.arms[1].perp() * b;
        self.reaction = -self.pin_impulse(relative_velocity);
        // For a small body far from its pin, these terms cancel and leave only rounding error. Hence the lower bound.
        let inverse_inertia = max(a + b + relative_velocity.dot(self.reaction), (a + b) * 1e-4);
        self.masses = [self.mass_along(self.axis), recip_or_zero(inverse_inertia)];
    }

    #[inline(always)]
    fn mass_along(&self, direction: Vectors<S>) -> Lanes<S> {
        let (a, b) = (self.arms[0].perp_dot(direction), self.arms[1].perp_dot(direction));
        let turning = self.inverse_inertias[0] * a * a + self.inverse_inertias[1] * b * b;
        recip_or_zero(self.inverse_masses[0] + self.inverse_masses[1] + turning)
    }

    #[inline(always)]
    fn point_mass(&self) -> [Vectors<S>; 2] {
        let (linear, [a, b]) = (self.inverse_masses[0] + self.inverse_masses[1], self.arms);
        let (turn_a, turn_b) = (a * self.inverse_inertias[0], b * self.inverse_inertias[1]);
        // The inverse mass is the symmetric matrix of `xx`, `-skew` and `yy`.
        let (xx, yy) = (linear + turn_a.y * a.y + turn_b.y * b.y, linear + turn_a.x * a.x + turn_b.x * b.x);
        let skew = turn_a.x * a.y + turn_b.x * b.y;
        let scale = recip_or_zero(xx * yy - skew * skew);
        [Vectors { x: yy, y: skew } * scale, Vectors { x: skew, y: xx } * scale]
    }

    /// The impulse at the pin that causes a relative velocity there.
    #[inline(always)]
    pub fn pin_impulse(&self, velocity: Vectors<S>) -> Vectors<S> {
        self.pin_mass[0] * velocity.x + self.pin_mass[1] * velocity.y
    }

    #[inline(always)]
    pub fn relative_velocity(&self, [a, b]: &[Twists<S>; 2]) -> Vectors<S> {
        (b.linear - a.linear) + (self.arms[1].perp() * b.angular - self.arms[0].perp() * a.angular)
    }

    #[inline(always)]
    pub fn speed(&self, speeds: &[Twists<S>; 2], freedom: Freedom) -> Lanes<S> {
        match freedom {
            Freedom::Slide => self.relative_velocity(speeds).dot(self.axis),
            Freedom::Turn => speeds[1].angular - speeds[0].angular,
        }
    }

    /// Applies an impulse at the anchor and an angular impulse to the second body, and their opposites to the first.
    #[inline(always)]
    pub fn apply(&self, [a, b]: &mut [Twists<S>; 2], impulse: Vectors<S>, angular: Lanes<S>) {
        a.linear = a.linear - impulse * self.inverse_masses[0];
        a.angular -= (self.arms[0].perp_dot(impulse) + angular) * self.inverse_inertias[0];
        b.linear = b.linear + impulse * self.inverse_masses[1];
        b.angular += (self.arms[1].perp_dot(impulse) + angular) * self.inverse_inertias[1];
    }
}

/// It is +x where there is no length.
#[inline(always)]
fn direction_of<S: Simd>(vector: Vectors<S>) -> Vectors<S> {
    let length = vector.dot(vector).sqrt();
    let direction = vector * recip_or_zero(length);
    Vectors { x: length.simd_gt(0.0).select(direction.x, Lanes::splat(length.simd, 1.0)), ..direction }
}
