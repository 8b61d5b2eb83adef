//! How far apart, or how deep in each other, two hulls are: the separating axis test.

use glam::Vec2;

use crate::{Hull, direction_and_length};

/// The gap between two hulls, `a` at the origin and `b` moved by an offset.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Points from `a` to `b`.
    pub normal: Vec2,
    /// Negative when they overlap. Exact, but for two sharp corners apart, where it is a lower bound.
    pub distance: f32,
    pub(crate) feature: Feature,
}

/// What the normal of a [`Separation`] comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Feature {
    FaceOfA(usize),
    FaceOfB(usize),
    /// Two vertices face each other; this is `a`'s.
    Vertex(Vec2),
}

/// `a`'s face wins ties within this many pixels, so that rounding does not flip the choice each frame.
const FACE_PREFERENCE: f32 = 2e-3;

/// Cores nearer than this give no usable direction from one to the other.
const COINCIDENT: f32 = 1e-4;

impl Separation {
    /// Measures `a` against `b` moved by `offset`.
    pub fn between(a: &Hull, b: &Hull, offset: Vec2) -> Self {
        let radius = a.radius + b.radius;
        if let ([center_a], [center_b]) = (&a.vertices[..], &b.vertices[..]) {
            return Self::between_vertices(*center_a, *center_b + offset, radius);
        }
        let (face_a, gap_a) = widest_gap(a, b, offset);
        let (face_b, gap_b) = widest_gap(b, a, -offset);
        let mut core_gap = gap_a.max(gap_b);

        // Only round hulls can touch while their cores are apart, where a face may not be nearest.
        if radius > 0.0 && core_gap > -COINCIDENT {
            let (on_a, on_b) = nearest_points(a, b, offset);
            let distance = on_a.distance(on_b);
            if distance > core_gap + COINCIDENT.max(1e-5 * distance) && distance > COINCIDENT {
                return Self::between_vertices(on_a, on_b, radius);
            }
            core_gap = distance;
        }
        let (normal, feature) = if gap_b > gap_a + FACE_PREFERENCE {
            (-b.normals[face_b], Feature::FaceOfB(face_b))
        } else {
            (a.normals[face_a], Feature::FaceOfA(face_a))
        };
        Self { normal, distance: core_gap - radius, feature }
    }

    /// Measures along one given face of `a`, whether or not that is the shortest way out.
    pub fn along_face(a: &Hull, face: usize, b: &Hull, offset: Vec2) -> Self {
        let distance = face_gap(a, face, b, offset) - a.radius - b.radius;
        Self { normal: a.normals[face], distance, feature: Feature::FaceOfA(face) }
    }

    fn between_vertices(on_a: Vec2, on_b: Vec2, radius: f32) -> Self {
        let (normal, distance) = direction_and_length(on_b - on_a);
        Self { normal, distance: distance - radius, feature: Feature::Vertex(on_a) }
    }
}

/// How far the core of `other`, moved by `offset`, lies in front of a face of `hull`.
#[inline]
pub(crate) fn face_gap(hull: &Hull, face: usize, other: &Hull, offset: Vec2) -> f32 {
    let normal = hull.normals[face];
    other.lowest(normal) + normal.dot(offset - hull.vertices[face])
}

fn widest_gap(hull: &Hull, other: &Hull, offset: Vec2) -> (usize, f32) {
    (0..hull.normals.len())
        .map(|face| (face, face_gap(hull, face, other, offset)))
        .fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// The nearest points of two cores that do not overlap. One of the two is always a vertex.
fn nearest_points(a: &Hull, b: &Hull, offset: Vec2) -> (Vec2, Vec2) {
    let from_a = a.vertices.iter().map(|&vertex| (vertex, b.nearest_on_outline(vertex - offset) + offset));
    let from_b = b.vertices.iter().map(|&vertex| (a.nearest_on_outline(vertex + offset), vertex + offset));
    from_a
        .chain(from_b)
        .min_by(|left, right| left.0.distance_squared(left.1).total_cmp(&right.0.distance_squared(right.1)))
        .expect("a hull has a vertex")
}
