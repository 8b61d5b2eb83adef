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
mod limits;
mod manifold;
mod mass;
mod outline;
mod parts;
mod placed;
mod primitive;
mod separation;
mod shape;
pub mod shapes;
mod sorting;
mod validate;

pub use aabb::Aabb;
pub use angle::{direction_and_length, direction_at, direction_at_degrees, unrotate};
pub use cast::{CastHit, cast_hull};
pub use convert::{IntoVec2, Number, SealedVector};
pub use form::Form;
pub use hull::Hull;
pub use limits::{MAX_LENGTH, TOUCH_TOLERANCE};
pub use manifold::{Manifold, ManifoldPoint};
pub use mass::AreaMoments;
pub use outline::{Contour, contours, triangulated};
pub use placed::{Penetration, Placed};
pub use primitive::Primitive;
pub use separation::Separation;
pub use shape::{Axis, Shape, ShapeKind, furthest_reach, joined_boxes};
pub use sorting::CompactSort;
pub use validate::{ShapeError, check_scale, check_shape, is_uniform};
