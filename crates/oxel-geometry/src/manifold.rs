//! Where two hulls touch: one point, or the two ends of a shared stretch of face.

use glam::Vec2;

use crate::Hull;
use crate::separation::{Feature, Separation};

/// The contact between two hulls, in the frame of the first.
#[derive(Clone, Copy, Debug)]
pub struct Manifold {
    /// Points from the first hull to the second.
    pub normal: Vec2,
    /// How wide the shared stretch is where two flush faces barely catch at their corners; infinite otherwise.
    pub corner_overlap: f32,
    points: [ManifoldPoint; 2],
    count: u8,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug)]
pub struct ManifoldPoint {
    /// Midway between the two surfaces.
    pub position: Vec2,
    /// The gap here, negative when overlapping.
    pub separation: f32,
}

/// Faces that miss each other sideways by less than this still meet, corner to corner.
const CORNER_TOLERANCE: f32 = 0.01;

impl Manifold {
    /// The contact that `separation` found. `None` for sharp corners that lie diagonally apart.
    #[inline]
    pub fn new(a: &Hull, b: &Hull, offset: Vec2, separation: Separation) -> Option<Self> {
        match separation.feature {
            Feature::Vertex(vertex) => {
                let position = vertex + separation.normal * (a.radius + 0.5 * separation.distance);
                Some(Self::single(separation.normal, ManifoldPoint { position, separation: separation.distance }))
            }
            Feature::FaceOfA(face) => clip(a, face, b, offset),
            Feature::FaceOfB(face) => clip(b, face, a, -offset).map(|manifold| manifold.flipped(offset)),
        }
    }

    /// The points, in order along `normal.perp()`. That order is what identifies them from step to step.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..usize::from(self.count)]
    }

    /// The first and the last point, which may be one.
    #[inline]
    pub fn ends(&self) -> [ManifoldPoint; 2] {
        self.points
    }

    /// The point with the least separation; the middle of two that are level.
    #[inline]
    pub fn deepest(&self) -> ManifoldPoint {
        let [first, second] = self.points;
        if (first.separation - second.separation).abs() < CORNER_TOLERANCE {
            ManifoldPoint {
                position: first.position.midpoint(second.position),
                separation: first.separation.min(second.separation),
            }
        } else if first.separation < second.separation {
            first
        } else {
            second
        }
    }

    /// The same contact seen from the second hull. The first lies at `-offset` from the new frame's
    /// point of view, so `offset` is added to each position.
    #[must_use]
    #[inline]
    pub fn flipped(mut self, offset: Vec2) -> Self {
        self.normal = -self.normal;
        self.points.swap(0, 1);
        for point in &mut self.points {
            point.position += offset;
        }
        self
    }

    #[inline]
    fn single(normal: Vec2, point: ManifoldPoint) -> Self {
        Self { normal, corner_overlap: f32::INFINITY, points: [point; 2], count: 1 }
    }
}

/// Clips the face of `other` that looks back at `face` to the width of `face`.
#[inline]
fn clip(hull: &Hull, face: usize, other: &Hull, offset: Vec2) -> Option<Manifold> {
    let normal = hull.normals[face];
    let [start, end] = hull.face(face);
    let radius = hull.radius + other.radius;
    let contact_at = |on_other: Vec2| {
        let separation = normal.dot(on_other - start) - radius;
        ManifoldPoint { position: on_other - normal * (other.radius + 0.5 * separation), separation }
    };
    if let [center] = other.vertices[..] {
        return Some(Manifold::single(normal, contact_at(center + offset)));
    }
    let alignments = other.normals.iter().map(|other| other.dot(normal)).enumerate();
    let (facing, alignment) =
        alignments.fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best });

    // Opposed faces run opposite ways, so the facing one's end comes first along the tangent.
    let [last, first] = other.face(facing).map(|vertex| vertex + offset);
    let along = |point: Vec2| normal.perp().dot(point - start);
    let (width, from, to) = (along(end), along(first), along(last));
    let (lower, upper) = (from.max(0.0), to.min(width));
    let overlap = upper - lower;
    let nearest = if normal.dot(first) < normal.dot(last) { first } else { last };
    if overlap < -CORNER_TOLERANCE && radius == 0.0 && contact_at(nearest).separation > 0.0 {
        return None;
    }
    let clipped = |at: f32| contact_at(first.lerp(last, ((at - from) / (to - from)).clamp(0.0, 1.0)));
    let mut manifold = if to - from < CORNER_TOLERANCE || overlap < -CORNER_TOLERANCE {
        Manifold::single(normal, contact_at(nearest))
    } else if overlap < CORNER_TOLERANCE {
        Manifold::single(normal, clipped(lower))
    } else {
        Manifold { normal, corner_overlap: f32::INFINITY, points: [clipped(lower), clipped(upper)], count: 2 }
    };
    let is_flush = alignment < -0.999;
    if radius == 0.0 && is_flush && overlap < 0.5 * width.min(to - from) {
        manifold.corner_overlap = overlap.max(0.0);
    }
    Some(manifold)
}
