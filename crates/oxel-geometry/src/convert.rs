//! Forgiving arguments: any number for an `f32`, any pair for a `Vec2`.

use glam::Vec2;

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

/// A built-in integer or float, so that `32` and `32.0` both serve as a length.
#[diagnostic::on_unimplemented(message = "expected a number, found `{Self}`", label = "not a number")]
pub trait Number: Copy + Sealed {
    #[doc(hidden)]
    fn to_f32(self) -> f32;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Sealed for $number {}
        impl Number for $number {
            #[inline]
            fn to_f32(self) -> f32 {
                self as f32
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
pub trait IntoVec2: Sealed {
    #[doc(hidden)]
    fn into_vec2(self) -> Vec2;
}

impl Sealed for Vec2 {}
impl IntoVec2 for Vec2 {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        self
    }
}

impl<N: Number> Sealed for [N; 2] {}
impl<N: Number> IntoVec2 for [N; 2] {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        Vec2::new(self[0].to_f32(), self[1].to_f32())
    }
}

impl<X: Number, Y: Number> Sealed for (X, Y) {}
impl<X: Number, Y: Number> IntoVec2 for (X, Y) {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        Vec2::new(self.0.to_f32(), self.1.to_f32())
    }
}

impl<V: IntoVec2 + Copy> Sealed for &V {}
impl<V: IntoVec2 + Copy> IntoVec2 for &V {
    #[inline]
    fn into_vec2(self) -> Vec2 {
        (*self).into_vec2()
    }
}
