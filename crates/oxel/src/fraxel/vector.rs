//! Fraxel's `Vector2`.

use std::fmt;

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number, SealedVector};

use super::js::array::Array;
use super::js::convert::ToText;
use super::js::math::Math;
use crate::base::value::conversions;

/// Fraxel's vector, which is taken wherever a [`Vec2`] is. Its angles are in degrees, and dividing by zero gives zero.
///
/// `add` and its like change it and give the result, and `to_added` and its like leave it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector2 {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// A [`Vector2`], a [`Vec2`], `[x, y]`, `(x, y)`, or one number for both.
pub trait VectorLike<Marker>: Sized {
    #[doc(hidden)]
    fn into_vector(self) -> Vector2;
}

/// A vector from anything that is like one. From two numbers it is [`Vector2::new`].
pub fn vector2<M>(vector: impl VectorLike<M>) -> Vector2 {
    vector.into_vector()
}

macro_rules! operations {
    ($($(#[$doc:meta])* $change:ident, $copy:ident = $operation:expr;)*) => {$(
        $(#[$doc])*
        pub fn $change<M>(&mut self, other: impl VectorLike<M>) -> Self {
            *self = self.$copy(other);
            *self
        }

        #[doc = concat!("The result of [`", stringify!($change), "`](Self::", stringify!($change), ").")]
        pub fn $copy<M>(self, other: impl VectorLike<M>) -> Self {
            let (other, operation): (_, fn(f64, f64) -> f64) = (vector2(other), $operation);
            Self::new(operation(self.x, other.x), operation(self.y, other.y))
        }
    )*};
}

impl Vector2 {
    /// Both are 0.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// Both are 1.
    pub const ONE: Self = Self::new(1.0, 1.0);

    /// From its two coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    operations! {
        /// Adds another.
        add, to_added = |a, b| a + b;
        /// Takes away another.
        subtract, to_subtracted = |a, b| a - b;
        /// Multiplies each coordinate by that of another.
        multiply, to_multiplied = |a, b| a * b;
        /// Divides each coordinate by that of another. Where that is 0, so is the result.
        divide, to_divided = |a, b| if b == 0.0 { 0.0 } else { a / b };
    }

    /// The lesser of each coordinate.
    pub fn min(self, other: Self) -> Self {
        Self::new(Math::min(self.x, other.x), Math::min(self.y, other.y))
    }

    /// The greater of each coordinate.
    pub fn max(self, other: Self) -> Self {
        Self::new(Math::max(self.x, other.x), Math::max(self.y, other.y))
    }

    /// The same with another `x`.
    pub const fn with_x(self, x: f64) -> Self {
        Self { x, ..self }
    }

    /// The same with another `y`.
    pub const fn with_y(self, y: f64) -> Self {
        Self { y, ..self }
    }

    /// The coordinate that is named `"x"`, or else `y`.
    pub fn along(self, axis: &str) -> f64 {
        if axis == "x" { self.x } else { self.y }
    }

    /// Replaces each coordinate by what a function makes of it and its name.
    pub fn apply(&mut self, convert: impl FnMut(f64, &str) -> f64) -> Self {
        *self = self.to_applied(convert);
        *self
    }

    /// The result of [`apply`](Self::apply).
    pub fn to_applied(self, mut convert: impl FnMut(f64, &str) -> f64) -> Self {
        Self::new(convert(self.x, "x"), convert(self.y, "y"))
    }

    /// Moves a share of the way to another.
    pub fn lerp<M>(&mut self, to: impl VectorLike<M>, weight: impl Number) -> Self {
        *self = self.to_lerped(to, weight);
        *self
    }

    /// The result of [`lerp`](Self::lerp).
    pub fn to_lerped<M>(self, to: impl VectorLike<M>, weight: impl Number) -> Self {
        self.to_added(vector2(to).to_subtracted(self).to_multiplied(weight))
    }

    /// Turns it clockwise by some degrees.
    pub fn rotate(&mut self, degrees: impl Number) -> Self {
        *self = self.to_rotated(degrees);
        *self
    }

    /// The result of [`rotate`](Self::rotate).
    pub fn to_rotated(self, degrees: impl Number) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_f64().to_radians());
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// Makes its length 1, unless that is 0.
    pub fn normalize(&mut self) -> Self {
        *self = self.to_normalized();
        *self
    }

    /// The result of [`normalize`](Self::normalize).
    pub fn to_normalized(self) -> Self {
        self.to_divided(Math::sqrt(self.x * self.x + self.y * self.y))
    }

    /// The degrees from the x axis to it, clockwise.
    pub fn get_angle(self) -> f64 {
        Math::atan2(self.y, self.x).to_degrees()
    }

    /// Whether both coordinates are those of another.
    pub fn equals<M>(self, other: impl VectorLike<M>) -> bool {
        self == vector2(other)
    }
}

pub struct Pair;
pub struct Both;

macro_rules! vector_likes {
    ($([$($generics:tt)*] $source:ty: $marker:ty, |$value:pat_param| $vector:expr;)*) => {$(
        impl<$($generics)*> VectorLike<$marker> for $source {
            fn into_vector(self) -> Vector2 {
                let $value = self;
                $vector
            }
        }
    )*};
}

vector_likes! {
    [] Vector2: Pair, |vector| vector;
    [] Vec2: Pair, |vector| vector2((vector.x, vector.y));
    [X: Number, Y: Number] (X, Y): Pair, |(x, y)| Vector2::new(x.to_f64(), y.to_f64());
    [N: Number] [N; 2]: Pair, |[x, y]| vector2((x, y));
    [] Array<f64>: Pair, |pair| Vector2::new(pair.at(0.0), pair.at(1.0));
    [N: Number] N: Both, |both| vector2((both, both));
}

conversions!(Vector2 {
    [] Vec2, |vector| vector2(vector);
    [X: Number, Y: Number] (X, Y), |pair| vector2(pair);
    [N: Number] [N; 2], |pair| vector2(pair);
});

conversions!(Vec2 { [] Vector2, |vector| vector.into_vec2(); });

impl SealedVector for Vector2 {}

impl IntoVec2 for Vector2 {
    fn into_vec2(self) -> Vec2 {
        (self.x, self.y).into_vec2()
    }
}

impl fmt::Display for Vector2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vector2({}, {})", self.x.to_text(), self.y.to_text())
    }
}

impl ToText for Vector2 {
    fn to_text(&self) -> String {
        self.to_string()
    }
}
