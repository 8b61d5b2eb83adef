//! Fraxel's ways to make and read colours, rectangles and shapes.

use oxel_geometry::{Axis, Number, Shape, ShapeKind, shapes};
use oxel_render::Color;

use super::js::array::Array;
use super::js::math::Math;
use crate::base::value::{IntoValue, conversions};

/// Keeps a value between two others, which stand on either side of it. If `min` is above `max`, it wins.
pub fn clamp(min: impl Number, value: impl Number, max: impl Number) -> f64 {
    Math::max(min.to_f64(), Math::min(value.to_f64(), max.to_f64()))
}

/// A colour from whatever a prop takes for one, with each channel kept from 0 to 1.
///
/// # Panics
///
/// If it is text that is no colour, where Fraxel throws.
#[track_caller]
pub fn color<M>(value: impl IntoValue<Color, M>) -> Color {
    match value.into_value() {
        Ok(Color { r, g, b, a }) => Color::from([r, g, b, a].map(|channel| channel.clamp(0.0, 1.0))),
        Err(problem) => panic!("{}", problem.of("color").refusal("it", std::panic::Location::caller())),
    }
}

conversions!(Color {
    [] Array<f64>, |channels| Color::from([0.0, 1.0, 2.0, 3.0].map(|index| channels.get(index).unwrap_or(1.0)));
});

/// Fraxel's shorter forms of [`bounds`](fn@crate::bounds): `bounds!(all)`, `bounds!(horizontal, vertical)` and
/// `bounds!(left, vertical, right)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __bounds {
    ($all:expr) => {{
        let all = $all;
        $crate::bounds(all, all, all, all)
    }};
    ($horizontal:expr, $vertical:expr) => {{
        let (horizontal, vertical) = ($horizontal, $vertical);
        $crate::bounds(horizontal, vertical, horizontal, vertical)
    }};
    ($left:expr, $vertical:expr, $right:expr) => {{
        let (left, vertical) = ($left, $vertical);
        $crate::bounds(left, vertical, $right, vertical)
    }};
}

/// Fraxel's other form of [`region`](fn@crate::region), from two vectors: `region!(offset, size)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __region {
    ($offset:expr, $size:expr) => {{
        let (offset, size) = ($crate::fraxel::vector2($offset), $crate::fraxel::vector2($size));
        $crate::region(offset.x, offset.y, size.x, size.y)
    }};
}

/// As `shapes.capsule` with a direction, which is `"horizontal"` or `"vertical"`.
pub fn capsule(length: impl Number, radius: impl Number, direction: &str) -> Shape {
    if direction == "horizontal" { shapes::horizontal_capsule(length, radius) } else { shapes::capsule(length, radius) }
}

/// What Fraxel's shapes hold, beside their [`size`](Shape::size). To tell all of Oxel's apart, match on [`Shape::kind`].
pub trait ShapeMembers {
    /// `"rectangle"`, `"circle"`, `"capsule"`, or `"other"` for a shape that Fraxel lacks.
    fn type_name(&self) -> &'static str;

    /// That of a circle or a capsule, and otherwise NaN.
    fn radius(&self) -> f64;

    /// That of a capsule, and otherwise NaN.
    fn length(&self) -> f64;

    /// `"horizontal"` for such a capsule, and otherwise `"vertical"`.
    fn direction(&self) -> &'static str;
}

impl ShapeMembers for Shape {
    fn type_name(&self) -> &'static str {
        match self.kind() {
            ShapeKind::Rectangle { .. } => "rectangle",
            ShapeKind::Circle { .. } => "circle",
            ShapeKind::Capsule { .. } => "capsule",
            _ => "other",
        }
    }

    fn radius(&self) -> f64 {
        match *self.kind() {
            ShapeKind::Circle { radius, .. } | ShapeKind::Capsule { radius, .. } => radius.into(),
            _ => f64::NAN,
        }
    }

    fn length(&self) -> f64 {
        if let ShapeKind::Capsule { length, .. } = *self.kind() { length.into() } else { f64::NAN }
    }

    fn direction(&self) -> &'static str {
        if matches!(self.kind(), ShapeKind::Capsule { axis: Axis::Horizontal, .. }) { "horizontal" } else { "vertical" }
    }
}
