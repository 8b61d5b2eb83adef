//! Forgiving arguments: any number for an `f32`, any pair for a `Vec2`.

use glam::Vec2;

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

/// Keeps [`IntoVec2`] to the types of Oxel's own crates, as `oxel` does not export this.
pub trait SealedVector {}

/// A built-in integer or float, so that `32` and `32.0` both serve as a length.
#[diagnostic::on_unimplemented(message = "expected a number, found `{Self}`", label = "not a number")]
pub trait Number: Copy + Sealed {
    #[doc(hidden)]
    fn to_f32(self) -> f32;

    #[doc(hidden)]
    fn to_f64(self) -> f64;

    #[doc(hidden)]
    fn from_f64(number: f64) -> Self;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Sealed for $number {}
        impl Number for $number {
            #[inline]
            fn to_f32(self) -> f32 {
                self as f32
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
numbers!(f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// A vector argument: a `Vec2`, an array such as `[0, -400]` or a tuple such as `(x, 0)`.
#[diagnostic::on_unimplemented(
    message = "expected a vector, found `{Self}`",
    label = "write `vec2(x, y)`, `[x, y]` or `(x, y)`"
)]
pub trait IntoVec2: SealedVector {
    #[doc(hidden)]
    fn into_vec2(self) -> Vec2;
}

impl SealedVector for Vec2 {}
impl IntoVec2 for Vec2 {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        self
    }
}

impl<N: Number> SealedVector for [N; 2] {}
impl<N: Number> IntoVec2 for [N; 2] {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        Vec2::new(self[0].to_f32(), self[1].to_f32())
    }
}

impl<X: Number, Y: Number> SealedVector for (X, Y) {}
impl<X: Number, Y: Number> IntoVec2 for (X, Y) {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        Vec2::new(self.0.to_f32(), self.1.to_f32())
    }
}

impl<V: IntoVec2 + Copy> SealedVector for &V {}
impl<V: IntoVec2 + Copy> IntoVec2 for &V {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        (*self).into_vec2()
    }
}
