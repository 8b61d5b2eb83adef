//! How far apart, or how deep in each other, two hulls are: the separating axis test.

use glam::{Vec2, Vec4};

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
    #[inline]
    pub fn between(a: &Hull, b: &Hull, offset: Vec2) -> Self {
        Self::up_to(a, b, offset, f32::INFINITY)
    }

    /// Like [`between`](Self::between), but once the gap is known to be over `limit`, it is only a lower bound.
    #[inline]
    pub fn up_to(a: &Hull, b: &Hull, offset: Vec2, limit: f32) -> Self {
        let radius = a.radius + b.radius;
        match (&a.vertices[..], &b.vertices[..]) {
            (&[on_a], &[on_b]) => Self::between_vertices(on_a, on_b + offset, radius),
            (_, &[on_b]) => match nearest_feature(a, on_b + offset) {
                Nearest::Face(face, gap) => Self::of_face_of_a(a, face, gap - radius),
                Nearest::Vertex(on_a) => Self::between_vertices(on_a, on_b + offset, radius),
            },
            (&[on_a], _) => match nearest_feature(b, on_a - offset) {
                Nearest::Face(face, gap) => Self::of_face_of_b(b, face, gap - radius),
                Nearest::Vertex(on_b) => Self::between_vertices(on_a, on_b + offset, radius),
            },
            _ => Self::between_faces(a, b, offset, limit),
        }
    }

    /// Measures along one given face of `a`, whether or not that is the shortest way out.
    pub fn along_face(a: &Hull, face: usize, b: &Hull, offset: Vec2) -> Self {
        Self::of_face_of_a(a, face, face_gap(a, face, b, offset) - a.radius - b.radius)
    }

    fn between_faces(a: &Hull, b: &Hull, offset: Vec2, limit: f32) -> Self {
        let radius = a.radius + b.radius;
        let (face_a, gap_a) = widest_gap(a, &b.vertices, offset);
        if gap_a - radius > limit {
            return Self::of_face_of_a(a, face_a, gap_a - radius);
        }
        let (face_b, gap_b) = widest_gap(b, &a.vertices, -offset);
        let mut core_gap = gap_a.max(gap_b);

        // Only round hulls can touch while their cores are apart, where a face may not be nearest.
        if radius > 0.0 && core_gap > -COINCIDENT && core_gap - radius <= limit {
            let (on_a, on_b) = nearest_points(a, b, offset);
            let distance = on_a.distance(on_b);
            if is_beyond_face(distance, core_gap) {
                return Self::between_vertices(on_a, on_b, radius);
            }
            core_gap = distance;
        }
        if gap_b > gap_a + FACE_PREFERENCE {
            Self::of_face_of_b(b, face_b, core_gap - radius)
        } else {
            Self::of_face_of_a(a, face_a, core_gap - radius)
        }
    }

    #[inline]
    fn of_face_of_a(a: &Hull, face: usize, distance: f32) -> Self {
        Self { normal: a.normals[face], distance, feature: Feature::FaceOfA(face) }
    }

    #[inline]
    fn of_face_of_b(b: &Hull, face: usize, distance: f32) -> Self {
        Self { normal: -b.normals[face], distance, feature: Feature::FaceOfB(face) }
    }

    #[inline]
    fn between_vertices(on_a: Vec2, on_b: Vec2, radius: f32) -> Self {
        let (normal, distance) = direction_and_length(on_b - on_a);
        Self { normal, distance: distance - radius, feature: Feature::Vertex(on_a) }
    }
}

/// How far the core of `other`, moved by `offset`, lies in front of a face of `hull`.
#[inline]
pub(crate) fn face_gap(hull: &Hull, face: usize, other: &Hull, offset: Vec2) -> f32 {
    let normal = hull.normals[face];
    other.min_projection(normal) + normal.dot(offset - hull.vertices[face])
}

/// The face of `hull` that `points`, moved by `offset`, lie furthest in front of, and how far. It takes four faces at a time.
#[inline(always)]
fn widest_gap(hull: &Hull, points: &[Vec2], offset: Vec2) -> (usize, f32) {
    let (normals, vertices) = (&hull.normals[..], &hull.vertices[..]);
    let mut widest = (0, f32::NEG_INFINITY);
    for first in (0..normals.len()).step_by(4) {
        let ([normal_x, normal_y], [start_x, start_y]) = (four_from(normals, first), four_from(vertices, first));
        let min_projection = points
            .iter()
            .fold(Vec4::INFINITY, |min_projection, point| min_projection.min(normal_x * point.x + normal_y * point.y));
        let gaps = min_projection + (normal_x * (offset.x - start_x) + normal_y * (offset.y - start_y));
        let gap = gaps.max_element();
        if gap > widest.1 {
            widest = (first + gaps.cmpeq(Vec4::splat(gap)).bitmask().trailing_zeros() as usize, gap);
        }
    }
    widest
}

/// The x and the y of four vectors, repeating the last if there are fewer.
#[inline(always)]
fn four_from(vectors: &[Vec2], first: usize) -> [Vec4; 2] {
    let at = |index: usize| vectors[(first + index).min(vectors.len() - 1)];
    let [a, b, c, d] = vectors[first..].first_chunk().copied().unwrap_or_else(|| [at(0), at(1), at(2), at(3)]);
    [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y)]
}

enum Nearest {
    /// With the gap in front of it.
    Face(usize, f32),
    Vertex(Vec2),
}

/// The face or vertex of a core that is nearest to `point`. It is the face with the widest gap, or one of its ends.
#[inline]
fn nearest_feature(hull: &Hull, point: Vec2) -> Nearest {
    let (face, gap) = widest_gap(hull, &[Vec2::ZERO], point);
    let ([start, end], along) = (hull.face(face), hull.normals[face].perp());
    let (before, after) = (along.dot(start - point), along.dot(point - end));
    if gap <= -COINCIDENT || before.max(after) <= COINCIDENT {
        return Nearest::Face(face, gap);
    }
    Nearest::Vertex(if before > after { start } else { end })
}

/// Whether the nearest points of two cores are clearly further apart than any face shows.
fn is_beyond_face(distance: f32, face_gap: f32) -> bool {
    distance > face_gap + COINCIDENT.max(1e-5 * distance) && distance > COINCIDENT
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
