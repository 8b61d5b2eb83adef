//! Picks points evenly from a shape.

use glam::Vec2;
use oxel_geometry::{Shape, ShapeKind, contours, triangulated};

use crate::base::generator::Generator;
use crate::systems::drawing::geometry::CURVE_TOLERANCE;

/// A shape as triangles, or if it has no inside, as lines. The default is the origin.
#[derive(Default)]
pub(super) struct SpawnArea(Vec<Piece>);

struct Piece {
    /// The area or the length of this one and all before it.
    total: f32,
    corner: Vec2,
    /// For a line the second is zero.
    sides: [Vec2; 2],
}

impl SpawnArea {
    pub fn new(shape: &Shape) -> Self {
        let mut area = Self::default();
        if let Some(mesh) = triangulated(shape)
            && let ShapeKind::Trimesh { vertices, triangles, .. } = mesh.kind()
        {
            for [a, b, c] in triangles.iter().map(|corners| corners.map(|index| vertices[index])) {
                area.add(a + mesh.origin(), [b - a, c - a], (b - a).perp_dot(c - a).abs());
            }
        } else {
            for line in contours(shape, CURVE_TOLERANCE).iter().flat_map(|contour| contour.points.windows(2)) {
                area.add(line[0], [line[1] - line[0], Vec2::ZERO], line[0].distance(line[1]));
            }
        }
        area
    }

    pub fn pick(&self, random: &mut Generator) -> Vec2 {
        let Some(last) = self.0.last() else { return Vec2::ZERO };
        let wanted = random.unit() * last.total;
        let &Piece { corner, sides, .. } =
            self.0.get(self.0.partition_point(|piece| piece.total <= wanted)).unwrap_or(last);
        let shares = Vec2::new(random.unit(), random.unit());
        // Half of a parallelogram lies outside its triangle, and is folded back in.
        let shares = if sides[1] != Vec2::ZERO && shares.element_sum() > 1.0 { 1.0 - shares } else { shares };
        corner + sides[0] * shares.x + sides[1] * shares.y
    }

    fn add(&mut self, corner: Vec2, sides: [Vec2; 2], weight: f32) {
        self.0.push(Piece { total: self.0.last().map_or(0.0, |last| last.total) + weight, corner, sides });
    }
}
