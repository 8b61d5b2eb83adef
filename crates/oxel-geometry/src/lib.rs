//! Shapes, exact overlap tests, contact manifolds and casts, as pure functions.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! A [`Shape`] is what a game describes. A [`Form`] is that shape cut into convex [`Hull`]s and
//! turned and scaled as its node is. Translation is kept apart, in [`Placed`], so that moving a
//! form costs nothing and tests between forms keep their precision far from the origin.

mod aabb;
mod angle;
mod cast;
mod convert;
mod decompose;
mod form;
pub mod hit;
mod hull;
mod manifold;
mod mass;
mod outline;
mod parts;
mod placed;
mod primitive;
mod separation;
mod shape;
pub mod shapes;
mod validate;

pub use aabb::Aabb;
pub use angle::{direction_at, direction_at_degrees, unrotate};
pub use cast::{CastHit, cast_hull};
pub use convert::{IntoVec2, Number};
pub use form::Form;
pub use hull::Hull;
pub use manifold::{Manifold, ManifoldPoint};
pub use mass::AreaMoments;
pub use outline::{Contour, contours, triangulated};
pub use placed::{Penetration, Placed};
pub use primitive::Primitive;
pub use separation::Separation;
pub use shape::{Axis, Shape, ShapeKind, furthest_reach};
pub use validate::{ShapeError, check_scale, check_shape, is_uniform};

/// Shapes overlap once they are this many pixels deep in each other, so that rounding does not
/// turn edges that only touch into an overlap.
pub const TOUCH_TOLERANCE: f32 = 1e-3;

/// The largest size or coordinate, in pixels. Products of two of them stay finite.
pub const MAX_LENGTH: f32 = 1e9;

/// A vector's direction and length; +x and 0 if it has none.
///
/// glam multiplies by a reciprocal, which can miss 1 by a bit. Dividing keeps upright directions exact.
#[inline]
pub fn direction_and_length(vector: glam::Vec2) -> (glam::Vec2, f32) {
    let length = vector.length();
    if length.is_normal() { (vector / length, length) } else { (glam::Vec2::X, 0.0) }
}
