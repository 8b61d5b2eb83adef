//! Says what is wrong with a shape, and how to mend it.

use glam::{Mat2, Vec2};

use crate::decompose::{corners, orientation};
use crate::shape::MAX_POLYGON_POINTS;
use crate::{MAX_LENGTH, Shape, ShapeKind};

/// Why a shape cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ShapeError {
    #[error("its {measure} is {value}; give a number from 0 to {MAX_LENGTH}")]
    BadLength { measure: &'static str, value: f32 },
    #[error("its point {index} is {point}; give coordinates within ±{MAX_LENGTH}")]
    BadPoint { index: usize, point: Vec2 },
    #[error("it has {count} {counted}; give at least {least}")]
    TooFew { count: usize, counted: &'static str, least: usize },
    #[error("it has {count} points; give at most {MAX_POLYGON_POINTS}, or use a polyline or a trimesh")]
    TooManyPoints { count: usize },
    #[error("its points all lie on one line; use `shapes::line`, or give the polygon an area")]
    Flat,
    #[error("it crosses itself: the edge {} to {} meets the edge {} to {}; list the points in order around the outline",
        first[0], first[1], second[0], second[1])]
    SelfCrossing { first: [Vec2; 2], second: [Vec2; 2] },
    #[error("the capsule's length {length} is shorter than its two caps of radius {radius}; give a length of at least {}",
        2.0 * radius)]
    ShortCapsule { length: f32, radius: f32 },
    #[error("its triangle {triangle} names vertex {vertex}; give indices below {count}")]
    BadIndex { triangle: usize, vertex: usize, count: usize },
    #[error("it is round and lies under the non-uniform scale {scale}; scale both axes alike, or use a polygon")]
    StretchedRound { scale: Vec2 },
}

/// Checks a shape's measures. [`Form::new`](crate::Form::new) expects a shape that has passed.
pub fn check_shape(shape: &Shape) -> Result<(), ShapeError> {
    match *shape.kind() {
        ShapeKind::Rectangle { size } => check_length("width", size.x).and(check_length("height", size.y)),
        ShapeKind::Circle { radius } => check_length("radius", radius),
        ShapeKind::Capsule { length, radius, .. } => {
            check_length("radius", radius).and(check_length("length", length))?;
            if length < 2.0 * radius { Err(ShapeError::ShortCapsule { length, radius }) } else { Ok(()) }
        }
        ShapeKind::RegularPolygon { sides, radius } => {
            check_count(sides, "sides", 3).and(check_polygon_size(sides)).and(check_length("radius", radius))
        }
        ShapeKind::Line { a, b } => check_points(&[a, b]),
        ShapeKind::Polygon { ref points } => check_polygon(points),
        ShapeKind::Polyline { ref points } => check_count(points.len(), "points", 2).and(check_points(points)),
        ShapeKind::Trimesh { ref vertices, ref triangles } => check_trimesh(vertices, triangles),
        ShapeKind::Boxes(_) | ShapeKind::SiblingTrimesh => Ok(()),
    }
}

/// Checks that a round shape stays round under `linear`. Zero scale passes: the shape meets nothing.
pub fn check_scale(shape: &Shape, linear: Mat2) -> Result<(), ShapeError> {
    let is_round = matches!(shape.kind(), ShapeKind::Circle { .. } | ShapeKind::Capsule { .. });
    if is_round && !is_uniform(linear) && linear.determinant() != 0.0 {
        return Err(ShapeError::StretchedRound { scale: Vec2::new(linear.x_axis.length(), linear.y_axis.length()) });
    }
    Ok(())
}

/// Whether `linear` keeps circles round: it only turns, mirrors and scales all ways alike.
#[inline]
pub fn is_uniform(linear: Mat2) -> bool {
    let (x, y) = (linear.x_axis.length_squared(), linear.y_axis.length_squared());
    (x - y).abs().max(linear.x_axis.dot(linear.y_axis).abs()) <= 2e-4 * x.max(y)
}

fn check_length(measure: &'static str, value: f32) -> Result<(), ShapeError> {
    if (0.0..=MAX_LENGTH).contains(&value) { Ok(()) } else { Err(ShapeError::BadLength { measure, value }) }
}

fn check_count(count: usize, counted: &'static str, least: usize) -> Result<(), ShapeError> {
    if count >= least { Ok(()) } else { Err(ShapeError::TooFew { count, counted, least }) }
}

fn check_polygon_size(count: usize) -> Result<(), ShapeError> {
    if count <= MAX_POLYGON_POINTS { Ok(()) } else { Err(ShapeError::TooManyPoints { count }) }
}

fn check_points(points: &[Vec2]) -> Result<(), ShapeError> {
    match points.iter().position(|point| !point.abs().cmple(Vec2::splat(MAX_LENGTH)).all()) {
        Some(index) => Err(ShapeError::BadPoint { index, point: points[index] }),
        None => Ok(()),
    }
}

fn check_trimesh(vertices: &[Vec2], triangles: &[[usize; 3]]) -> Result<(), ShapeError> {
    check_count(vertices.len(), "points", 3)?;
    check_count(triangles.len(), "triangles", 1)?;
    check_points(vertices)?;
    for (triangle, indices) in triangles.iter().enumerate() {
        if let Some(&vertex) = indices.iter().find(|&&index| index >= vertices.len()) {
            return Err(ShapeError::BadIndex { triangle, vertex, count: vertices.len() });
        }
    }
    Ok(())
}

fn check_polygon(points: &[Vec2]) -> Result<(), ShapeError> {
    check_count(points.len(), "points", 3).and(check_polygon_size(points.len())).and(check_points(points))?;
    let corners = corners(points);
    let count = corners.len();
    if count < 3 {
        return Err(ShapeError::Flat);
    }
    let edge = |i: usize| [corners[i], corners[(i + 1) % count]];
    for i in 0..count {
        // Neighbouring edges always share a corner, and the first neighbours the last.
        let end = if i == 0 { count - 1 } else { count };
        if let Some(j) = (i + 2..end).find(|&j| edges_meet(edge(i), edge(j))) {
            return Err(ShapeError::SelfCrossing { first: edge(i), second: edge(j) });
        }
    }
    Ok(())
}

fn edges_meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let bounds_touch = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    bounds_touch
        && orientation(a, b, c) * orientation(a, b, d) <= 0.0
        && orientation(c, d, a) * orientation(c, d, b) <= 0.0
}
