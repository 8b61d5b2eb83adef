//! The vectors and the velocities of eight bodies, side by side.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::bodies::Twist;
use super::lanes::{Lanes, WIDTH, columns, rows};

/// The slot of a body for each lane.
pub(super) type Slots = [u32; WIDTH];

#[derive(Clone, Copy)]
pub(super) struct Vectors<S: Simd> {
    pub x: Lanes<S>,
    pub y: Lanes<S>,
}

/// A linear and an angular quantity.
#[derive(Clone, Copy)]
pub(super) struct Twists<S: Simd> {
    pub linear: Vectors<S>,
    pub angular: Lanes<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { x: Lanes::splat(simd, 0.0), y: Lanes::splat(simd, 0.0) }
    }

    /// The unit vectors at some angles.
    #[inline(always)]
    pub fn at_angle(radians: Lanes<S>) -> Self {
        let turns = radians * TAU.recip();
        let half = (turns - turns.round_ties_even()) * PI;
        // Within a quarter turn, these Taylor series are exact to an `f32`'s last place or two.
        let (mut sine, mut cosine) = (Lanes::splat(half.simd, 1.0), Lanes::splat(half.simd, 1.0));
        for power in [12.0_f32, 10.0, 8.0, 6.0, 4.0, 2.0] {
            sine = sine * (half * half * -(power * (power + 1.0)).recip()) + 1.0;
            cosine = cosine * (half * half * -(power * (power - 1.0)).recip()) + 1.0;
        }
        sine *= half;
        Self { x: sine * sine * -2.0 + 1.0, y: sine * cosine * 2.0 }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Lanes<S> {
        self.x * other.y - self.y * other.x
    }

    /// Turns others by the angles of these unit vectors.
    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }
}

impl<S: Simd> Twists<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { linear: Vectors::zero(simd), angular: Lanes::splat(simd, 0.0) }
    }

    /// Reads those of both sides of some constraints.
    #[inline(always)]
    pub fn gather(simd: S, all: &[Twist], slots: &[Slots; 2]) -> [Self; 2] {
        let a = columns(simd, |lane| all[slots[0][lane] as usize].into());
        let b = columns(simd, |lane| all[slots[1][lane] as usize].into());
        [
            Self { linear: Vectors { x: a[0], y: a[1] }, angular: a[2] },
            Self { linear: Vectors { x: b[0], y: b[1] }, angular: b[2] },
        ]
    }

    /// Undoes [`gather`](Self::gather).
    #[inline(always)]
    pub fn scatter(simd: S, all: &mut [Twist], slots: &[Slots; 2], sides: &[Self; 2]) {
        for (slots, side) in slots.iter().zip(sides) {
            let rows = rows(simd, [side.linear.x, side.linear.y, side.angular, Lanes::splat(simd, 0.0)]);
            for lane in 0..WIDTH {
                all[slots[lane] as usize] = rows[lane].into();
            }
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $type:ident { $($field:ident),* }) => {
        impl<S: Simd> $trait for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($field: $trait::$method(self.$field, other.$field)),* }
            }
        }
    };
}

operator!(Add, add, Vectors { x, y });
operator!(Sub, sub, Vectors { x, y });
operator!(Add, add, Twists { linear, angular });
operator!(Sub, sub, Twists { linear, angular });

impl<S: Simd> Mul<Lanes<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Lanes<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<S: Simd> Neg for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
