//! Hit tests and surface responses for line-art games, as pure functions. They need no game.
//!
//! Lengths are in pixels with y down, and angles in radians, clockwise from +x.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::hull::nearest_on_segment;
use crate::{IntoVec2, Number};

/// A wall from `a` to `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// Where the wall starts.
    pub a: Vec2,
    /// Where the wall ends.
    pub b: Vec2,
}

/// How [`resolve_surface`] bounces, scrubs and settles. Every field defaults to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SurfaceResponse {
    /// From 0, a pure slide, to 1, a fully elastic bounce.
    pub restitution: f32,
    /// From 0, frictionless, to 1, which stops all motion along the surface.
    pub friction: f32,
    /// An approach at this speed or slower settles instead of bouncing.
    pub bounce_threshold: f32,
}

/// The earliest contact of [`sweep_vs_segments`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// Where the path meets the wall.
    pub point: Vec2,
    /// Which segment it met.
    pub index: usize,
    /// How far along the path, from 0 to 1.
    pub t: f32,
}

/// Whether `point` is on an arc: within `tolerance` of its radius, and inside the sweep from the
/// smaller of `from` and `to` to the larger. 6 is a good tolerance for shots.
///
/// For a spinning ring, add its rotation to both angles.
pub fn arc_hit(
    center: impl IntoVec2,
    radius: impl Number,
    from: impl Number,
    to: impl Number,
    point: impl IntoVec2,
    tolerance: impl Number,
) -> bool {
    let offset = point.into_vec2() - center.into_vec2();
    let (from, to) = (from.to_f32(), to.to_f32());
    let past_start = (libm::atan2f(offset.y, offset.x) - from.min(to)).rem_euclid(TAU);
    (offset.length() - radius.to_f32()).abs() <= tolerance.to_f32() && past_start <= (to - from).abs()
}

/// Whether two circles overlap. Circles that only touch do not.
pub fn circle_hit(a: impl IntoVec2, a_radius: impl Number, b: impl IntoVec2, b_radius: impl Number) -> bool {
    a.into_vec2().distance(b.into_vec2()) < a_radius.to_f32() + b_radius.to_f32()
}

/// The shortest distance from `point` to a path, whose last point joins its first if `closed`.
/// Infinite for an empty path.
pub fn dist_to_path(point: impl IntoVec2, path: &[Vec2], closed: bool) -> f32 {
    let point = point.into_vec2();
    let skipped = usize::from(!closed && path.len() > 1);
    closed_edges(path)
        .take(path.len() - skipped)
        .map(|edge| nearest_on_segment(edge, point).distance(point))
        .fold(f32::INFINITY, f32::min)
}

/// Whether `point` is inside a path, by the even-odd rule. The path is taken as closed, and may be
/// concave or cross itself.
pub fn point_in_path(point: impl IntoVec2, path: &[Vec2]) -> bool {
    let point = point.into_vec2();
    let crosses_to_the_right = |[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    closed_edges(path).filter(crosses_to_the_right).count() % 2 == 1
}

/// Whether `point` is inside a polygon of either winding, convex or not. Both must be in the same
/// space: see [`transform_verts`].
pub fn point_in_polygon(point: impl IntoVec2, polygon: &[Vec2]) -> bool {
    point_in_path(point, polygon)
}

/// The walls along an open path, for [`sweep_vs_segments`].
pub fn polyline_segments(points: &[Vec2]) -> Vec<Segment> {
    points.windows(2).map(|pair| Segment { a: pair[0], b: pair[1] }).collect()
}

/// The velocity after meeting a surface with the outward unit `normal`: the approach bounces back
/// scaled by `restitution`, and the motion along the surface is scaled by `1 - friction`.
///
/// A velocity that already leaves the surface is returned unchanged.
pub fn resolve_surface(velocity: impl IntoVec2, normal: impl IntoVec2, response: SurfaceResponse) -> Vec2 {
    let (velocity, normal) = (velocity.into_vec2(), normal.into_vec2());
    let approach = -velocity.dot(normal);
    if approach < 0.0 {
        return velocity;
    }
    let rebound = if approach > response.bounce_threshold { approach * response.restitution } else { 0.0 };
    (velocity + normal * approach) * (1.0 - response.friction.clamp(0.0, 1.0)) + normal * rebound
}

/// The velocity after `dt` seconds of sliding on the ground. Pass `[0, 1]` as `gravity_dir` for
/// ordinary gravity.
///
/// Speed along the surface decays by `exp(-coefficient · flatness · dt)`, where flatness is the
/// cosine of the slope: 1 on level ground, 0 on a wall or a ceiling. So it never reverses, and
/// many short steps give the same result as one long one.
pub fn surface_friction(
    velocity: impl IntoVec2,
    normal: impl IntoVec2,
    coefficient: impl Number,
    dt: impl Number,
    gravity_dir: impl IntoVec2,
) -> Vec2 {
    let (velocity, normal) = (velocity.into_vec2(), normal.into_vec2().normalize_or_zero());
    let flatness = (-normal.dot(gravity_dir.into_vec2().normalize_or_zero())).max(0.0);
    let kept = libm::expf(-(coefficient.to_f32() * flatness * dt.to_f32()).max(0.0));
    let across = normal * velocity.dot(normal);
    across + (velocity - across) * kept
}

/// The first wall that a point crosses on its way from `previous` to `current`.
pub fn sweep_vs_segments(previous: impl IntoVec2, current: impl IntoVec2, segments: &[Segment]) -> Option<SweepHit> {
    let (previous, current) = (previous.into_vec2(), current.into_vec2());
    let hit = |(index, wall): (usize, &Segment)| {
        crossing(previous, current, wall.a, wall.b).map(|t| SweepHit { point: previous.lerp(current, t), index, t })
    };
    segments.iter().enumerate().filter_map(hit).min_by(|a, b| a.t.total_cmp(&b.t))
}

/// Where the segment `p1`-`p2` crosses the segment `p3`-`p4`, ends included. Parallel ones never do.
pub fn segment_intersection(
    p1: impl IntoVec2,
    p2: impl IntoVec2,
    p3: impl IntoVec2,
    p4: impl IntoVec2,
) -> Option<Vec2> {
    let (p1, p2) = (p1.into_vec2(), p2.into_vec2());
    crossing(p1, p2, p3.into_vec2(), p4.into_vec2()).map(|t| p1.lerp(p2, t))
}

/// Takes an outline into world space: scaled, turned by `angle` radians, then moved to `position`.
pub fn transform_verts(
    vertices: &[Vec2],
    position: impl IntoVec2,
    angle: impl Number,
    scale: impl Number,
) -> Vec<Vec2> {
    let (position, turn) = (position.into_vec2(), Vec2::from_angle(angle.to_f32()) * scale.to_f32());
    vertices.iter().map(|&vertex| position + turn.rotate(vertex)).collect()
}

fn closed_edges(path: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    path.iter().zip(path.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// How far along `from`-`to` it crosses `a`-`b`.
fn crossing(from: Vec2, to: Vec2, a: Vec2, b: Vec2) -> Option<f32> {
    // Two walls that share an end get the same side for it, so no path slips between them.
    let side = |end: Vec2| (to - from).perp_dot(end - from);
    let straddles = side(a).min(side(b)) <= 0.0 && side(a).max(side(b)) >= 0.0;
    let t = (a - from).perp_dot(b - a) / (to - from).perp_dot(b - a);
    (straddles && (0.0..=1.0).contains(&t)).then_some(t)
}
