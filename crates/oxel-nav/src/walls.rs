//! The edges of walls, and how near a walker gets to them.

use glam::Vec2;
use oxel_geometry::{Aabb, Hull};

/// A walker may be this much nearer than its radius, so that rounding does not close a gap of just its width.
pub(crate) const TOLERANCE: f32 = 0.01;

/// One edge of a convex part, or the whole of a circle or a capsule.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    start: Vec2,
    span: Vec2,
    /// How far a walker's middle keeps from it.
    clearance: f32,
    /// Around all that is nearer than that.
    reach: Aabb,
}

impl Wall {
    /// The edges of a part at `position`, for walkers of some `radius`.
    pub fn edges_of(part: &Hull, position: Vec2, radius: f32) -> impl Iterator<Item = Self> {
        let (corners, clearance) = (part.vertices(), radius + part.radius());
        (0..if corners.len() > 2 { corners.len() } else { 1 }).map(move |index| {
            let [start, end] = [index, (index + 1) % corners.len()].map(|index| corners[index] + position);
            Self { start, span: end - start, clearance, reach: Aabb::around(&[start, end]).grown(clearance) }
        })
    }

    /// Whether it may matter to a walker in an area.
    pub fn is_near(&self, area: Aabb) -> bool {
        area.grown(self.clearance).is_in_path(Aabb::at(self.start), self.span)
    }

    /// How much further a point is from it than a walker must be, and the direction away from it.
    pub fn room_at(&self, point: Vec2) -> (f32, Vec2) {
        let (away, distance) = from_line(self.start, self.span, point).normalize_and_length();
        (distance - self.clearance, away)
    }

    /// Whether a walker cannot go straight from one point to another. If either is too near already, the way between
    /// them may be as near. `area` is the box around both.
    #[inline]
    pub fn blocks(&self, from: Vec2, to: Vec2, area: Aabb) -> bool {
        if !self.reach.overlaps(area) {
            return false;
        }
        let (way, ends) = (to - from, [self.start, self.start + self.span]);
        let sides = ends.map(|end| way.perp_dot(end - from));
        if sides[0] * sides[1] < 0.0
            && self.span.perp_dot(from - self.start) * self.span.perp_dot(to - self.start) < 0.0
        {
            return true;
        }
        // Lines that do not cross are nearest at one of their ends.
        let nearest = |[a, b]: [Vec2; 2]| a.length_squared().min(b.length_squared());
        let gap = nearest(ends.map(|end| from_line(from, way, end)));
        gap < self.clearance * self.clearance
            && gap.sqrt() + TOLERANCE
                < self.clearance.min(nearest([from, to].map(|point| from_line(self.start, self.span, point))).sqrt())
    }
}

/// From the nearest place on a line to a point.
#[inline]
fn from_line(start: Vec2, span: Vec2, point: Vec2) -> Vec2 {
    let offset = point - start;
    offset - span * (offset.dot(span) / span.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}
