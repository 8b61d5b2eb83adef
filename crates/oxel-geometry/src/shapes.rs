//! Makes shapes for `<collider>` and `<geometry>`. All lengths are pixels.
//!
//! A shape of zero size is allowed, and meets nothing.

use std::sync::Arc;

use glam::Vec2;

use crate::{Axis, IntoVec2, Number, Shape, ShapeKind};

/// A box with its top-left corner at the node.
pub fn rectangle(width: impl Number, height: impl Number) -> Shape {
    Shape::new(ShapeKind::Rectangle { size: (width, height).into_vec2() })
}

/// A box centred on the node, given by half its width and half its height.
pub fn cuboid(half_width: impl Number, half_height: impl Number) -> Shape {
    rectangle(2.0 * half_width.to_f32(), 2.0 * half_height.to_f32()).centered()
}

/// An exact circle centred on the node.
pub fn circle(radius: impl Number) -> Shape {
    Shape::new(ShapeKind::Circle { radius: radius.to_f32() })
}

/// A second name for [`circle`].
pub fn ball(radius: impl Number) -> Shape {
    circle(radius)
}

/// An upright capsule with the top-left corner of its bounds at the node. `length` runs from tip
/// to tip, so it is at least twice `radius`.
pub fn capsule(length: impl Number, radius: impl Number) -> Shape {
    Shape::new(ShapeKind::Capsule { length: length.to_f32(), radius: radius.to_f32(), axis: Axis::Vertical })
}

/// A [`capsule`] lying on its side.
pub fn horizontal_capsule(length: impl Number, radius: impl Number) -> Shape {
    Shape::new(ShapeKind::Capsule { length: length.to_f32(), radius: radius.to_f32(), axis: Axis::Horizontal })
}

/// An upright capsule centred on the node. `half_height` is half of the straight part, without a cap.
pub fn capsule_half_height(half_height: impl Number, radius: impl Number) -> Shape {
    capsule(2.0 * (half_height.to_f32() + radius.to_f32()), radius).centered()
}

/// Equal sides centred on the node, the first vertex `radius` away along +x.
pub fn regular_polygon(sides: usize, radius: impl Number) -> Shape {
    Shape::new(ShapeKind::RegularPolygon { sides, radius: radius.to_f32() })
}

/// A line of no thickness from `a` to `b`.
pub fn line(a: impl IntoVec2, b: impl IntoVec2) -> Shape {
    Shape::new(ShapeKind::Line { a: a.into_vec2(), b: b.into_vec2() })
}

/// A filled outline of 3 to 4,096 points, in either winding. It may be concave but may not cross itself.
pub fn polygon(points: impl IntoIterator<Item: IntoVec2>) -> Shape {
    Shape::new(ShapeKind::Polygon { points: collect(points) })
}

/// An open chain of lines through two or more points, for terrain. It has no inside.
pub fn polyline(points: impl IntoIterator<Item: IntoVec2>) -> Shape {
    Shape::new(ShapeKind::Polyline { points: collect(points) })
}

/// Filled triangles, each three indices into `vertices`. For static geometry only.
pub fn trimesh(vertices: impl IntoIterator<Item: IntoVec2>, triangles: impl IntoIterator<Item = [usize; 3]>) -> Shape {
    Shape::new(ShapeKind::Trimesh { vertices: collect(vertices), triangles: triangles.into_iter().collect() })
}

/// A [`trimesh`] that the collider builds from the `<geometry>` or `<rectangle>` beside it.
pub fn sibling_trimesh() -> Shape {
    Shape::new(ShapeKind::SiblingTrimesh)
}

fn collect(points: impl IntoIterator<Item: IntoVec2>) -> Arc<[Vec2]> {
    points.into_iter().map(IntoVec2::into_vec2).collect()
}
