//! Shapes as straight-edged outlines, for drawing and for building meshes.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec2;

use crate::decompose::{corners, triangulate};
use crate::shape::regular_points;
use crate::{Hull, Shape, ShapeKind, shapes};

/// A run of points.
#[derive(Clone, Debug, PartialEq)]
pub struct Contour {
    /// The points, in order.
    pub points: Vec<Vec2>,
    /// Whether the last point joins the first, around an inside.
    pub is_closed: bool,
}

/// The outline of a checked shape. Curves stray from the true ones by at most `tolerance` pixels.
///
/// The inside is what the closed contours wind around.
pub fn contours(shape: &Shape, tolerance: f32) -> Vec<Contour> {
    let contour = |points: &[Vec2], is_closed| Contour {
        points: points.iter().map(|&point| point + shape.origin()).collect(),
        is_closed,
    };
    let rounded = |core: &[Vec2], radius| contour(&Hull::new(core, radius).outline(tolerance), true);
    vec![match *shape.kind() {
        ShapeKind::Rectangle { size } => contour(&[Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], true),
        ShapeKind::Circle { radius } => rounded(&[Vec2::ZERO], radius),
        ShapeKind::Capsule { length, radius, axis } => {
            rounded(&[Vec2::splat(radius), axis.orient(length - radius, radius)], radius)
        }
        ShapeKind::RegularPolygon { sides, radius } => contour(&regular_points(sides, radius), true),
        ShapeKind::Line { a, b } => contour(&[a, b], false),
        ShapeKind::Polygon { ref points } => contour(points, true),
        ShapeKind::Polyline { ref points } => contour(points, false),
        ShapeKind::Trimesh { ref vertices, ref triangles } => {
            return mesh_border(vertices, triangles).iter().map(|ring| contour(ring, true)).collect();
        }
        ShapeKind::Boxes(ref boxes) => return boxes.iter().map(|part| contour(&part.corners(), true)).collect(),
        ShapeKind::SiblingTrimesh => return Vec::new(),
    }]
}

/// A checked shape as a trimesh, or `None` if it has no area.
pub fn triangulated(shape: &Shape) -> Option<Shape> {
    if matches!(shape.kind(), ShapeKind::Trimesh { .. }) {
        return Some(shape.clone());
    }
    let outline = contours(shape, 0.1).pop().filter(|contour| contour.is_closed)?;
    let ring = corners(&outline.points);
    let triangles = triangulate(&ring);
    (!triangles.is_empty()).then(|| shapes::trimesh(ring, triangles))
}

/// The rings made by the edges that no two triangles share.
fn mesh_border(vertices: &[Vec2], triangles: &[[usize; 3]]) -> Vec<Vec<Vec2>> {
    let mut edges_from: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &[a, b, c] in triangles {
        let is_reversed = (vertices[b] - vertices[a]).perp_dot(vertices[c] - vertices[a]) < 0.0;
        let (b, c) = if is_reversed { (c, b) } else { (b, c) };
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let back = edges_from.entry(to).or_default();
            match back.iter().position(|&end| end == from) {
                Some(shared) => drop(back.swap_remove(shared)),
                None => edges_from.entry(from).or_default().push(to),
            }
        }
    }
    let starts: Vec<usize> = edges_from.keys().copied().collect();
    let walk = |mut at: usize| {
        let mut ring = Vec::new();
        while let Some(next) = edges_from.get_mut(&at).and_then(Vec::pop) {
            ring.push(vertices[at]);
            at = next;
        }
        ring
    };
    starts.into_iter().map(walk).filter(|ring| !ring.is_empty()).collect()
}

impl Hull {
    /// Points around the surface, straying from its curves by at most `tolerance` pixels.
    pub fn outline(&self, tolerance: f32) -> Vec<Vec2> {
        if self.radius == 0.0 {
            return self.vertices.to_vec();
        }
        // A chord of angle θ strays by about rθ²/8.
        let steps = (PI * (self.radius / (8.0 * tolerance)).sqrt()).ceil().clamp(4.0, 256.0) as usize;
        let start = self.normals.first().map_or(Vec2::X, |&normal| -normal);
        let half_circle = |center: Vec2, start: Vec2| {
            (0..=steps)
                .map(move |i| center + Vec2::from_angle(PI * i as f32 / steps as f32).rotate(start) * self.radius)
        };
        let [first, last] = self.face(0);
        if first == last {
            return half_circle(first, start).skip(1).chain(half_circle(last, -start).skip(1)).collect();
        }
        half_circle(first, start).chain(half_circle(last, -start)).collect()
    }
}
