//! Eight numbers treated as one. The compiler turns these loops into vector instructions.
//!
//! Only exactly rounded operations are used, so the result is the same on every processor.

use std::array::from_fn;
use std::ops::{Add, Mul, Neg, Sub};

pub(super) const WIDTH: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [f32; WIDTH]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    /// `then` in the lanes that are above zero, `otherwise` in the rest.
    #[inline(always)]
    pub fn if_positive(self, then: Self, otherwise: Self) -> Self {
        Self(from_fn(|i| if self.0[i] > 0.0 { then.0[i] } else { otherwise.0[i] }))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul);

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.map(f32::neg))
    }
}
