//! The one convex shape that every test works on.

use glam::{Mat2, Vec2};
use smallvec::SmallVec;

use crate::{Aabb, direction_and_length};

/// A convex core, thickened by a radius.
///
/// One vertex makes a circle, two a capsule or a line, more a polygon.
#[derive(Clone, Debug)]
pub struct Hull {
    /// Wound so that the area is positive: clockwise on screen.
    pub(crate) vertices: SmallVec<[Vec2; 4]>,
    /// `normals[i]` points out of the face that starts at `vertices[i]`. A lone vertex has none.
    pub(crate) normals: SmallVec<[Vec2; 4]>,
    pub(crate) radius: f32,
    pub(crate) bounds: Aabb,
}

impl Hull {
    pub(crate) fn new(vertices: &[Vec2], radius: f32) -> Self {
        let mut hull = Self { vertices: vertices.into(), normals: SmallVec::new(), radius, bounds: Aabb::EMPTY };
        hull.derive_normals_and_bounds();
        hull
    }

    /// A circle, or with no radius a point.
    #[inline]
    pub fn circle(center: Vec2, radius: f32) -> Self {
        let vertices = SmallVec::from_buf_and_len([center; 4], 1);
        Self { vertices, normals: SmallVec::new(), radius, bounds: Aabb::at(center).grown(radius) }
    }

    /// The corners of the core.
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices
    }

    /// The outward normal of each [face](Self::face).
    #[inline]
    pub fn normals(&self) -> &[Vec2] {
        &self.normals
    }

    /// How far the surface lies outside the core.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The box around the surface.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The two ends of a face of the core.
    #[inline]
    pub fn face(&self, index: usize) -> [Vec2; 2] {
        let next = if index + 1 == self.vertices.len() { 0 } else { index + 1 };
        [self.vertices[index], self.vertices[next]]
    }

    /// How far the surface reaches along the unit vector `direction`.
    pub fn reach(&self, direction: Vec2) -> f32 {
        self.radius - self.min_projection(-direction)
    }

    /// A circle that fits inside, as its centre and radius. It need not be the largest.
    pub fn inner_circle(&self) -> (Vec2, f32) {
        let center = self.vertices.iter().sum::<Vec2>() / self.vertices.len() as f32;
        let to_faces = self.normals.iter().zip(&self.vertices).map(|(normal, &vertex)| normal.dot(vertex - center));
        (center, to_faces.reduce(f32::min).unwrap_or(0.0).max(0.0) + self.radius)
    }

    /// How far `point` is from the surface: zero or less when inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        let is_behind = |(normal, &vertex): (&Vec2, &Vec2)| normal.dot(point - vertex) <= 0.0;
        if self.vertices.len() > 2 && self.normals.iter().zip(&self.vertices).all(is_behind) {
            return -self.radius;
        }
        self.nearest_on_outline(point).distance(point) - self.radius
    }

    /// This hull once it has turned about `pivot`. `rotation` holds the cosine and sine of the turn.
    #[must_use]
    pub fn turned_about(&self, pivot: Vec2, rotation: Vec2) -> Self {
        let vertices: SmallVec<_> =
            self.vertices.iter().map(|&vertex| pivot + rotation.rotate(vertex - pivot)).collect();
        let normals = self.normals.iter().map(|&normal| rotation.rotate(normal)).collect();
        Self { bounds: Aabb::around(&vertices).grown(self.radius), vertices, normals, radius: self.radius }
    }

    /// The smallest projection of any vertex of the core onto `direction`.
    #[inline]
    pub(crate) fn min_projection(&self, direction: Vec2) -> f32 {
        self.vertices.iter().fold(f32::INFINITY, |min_projection, vertex| min_projection.min(vertex.dot(direction)))
    }

    /// The point of the core's outline that is nearest to `point`.
    pub(crate) fn nearest_on_outline(&self, point: Vec2) -> Vec2 {
        (0..self.normals.len()).map(|index| nearest_on_segment(self.face(index), point)).fold(
            self.vertices[0],
            |best, next| {
                if next.distance_squared(point) < best.distance_squared(point) { next } else { best }
            },
        )
    }

    /// Sets this hull to `rest` under a pure `rotation`, reusing its storage.
    #[inline]
    pub(crate) fn rotate_from(&mut self, rest: &Self, rotation: Mat2) {
        let (turn, mut bounds) = (rotation.x_axis, Aabb::EMPTY);
        for (vertex, &rest) in self.vertices.iter_mut().zip(&rest.vertices) {
            *vertex = turn.rotate(rest);
            bounds = bounds.union(Aabb::at(*vertex));
        }
        for (normal, &rest) in self.normals.iter_mut().zip(&rest.normals) {
            *normal = turn.rotate(rest);
        }
        self.radius = rest.radius;
        self.bounds = bounds.grown(rest.radius);
    }

    /// Sets this hull to `rest` under `linear`, reusing its storage.
    pub(crate) fn transform_from(&mut self, rest: &Self, linear: Mat2) {
        for (vertex, &rest) in self.vertices.iter_mut().zip(&rest.vertices) {
            *vertex = linear * rest;
        }
        if linear.determinant() < 0.0 {
            self.vertices.reverse();
        }
        self.radius = rest.radius * linear.x_axis.length_squared().max(linear.y_axis.length_squared()).sqrt();
        self.derive_normals_and_bounds();
    }

    fn derive_normals_and_bounds(&mut self) {
        self.bounds = Aabb::around(&self.vertices).grown(self.radius);
        self.normals.clear();
        if self.vertices.len() > 1 {
            for index in 0..self.vertices.len() {
                let [from, to] = self.face(index);
                // Rounding can collapse a tiny face; it then repeats the face before it.
                let fallback = self.normals.last().copied().unwrap_or(Vec2::NEG_Y);
                let (normal, length) = direction_and_length((from - to).perp());
                self.normals.push(if length > 0.0 { normal } else { fallback });
            }
        }
    }
}

#[inline]
pub(crate) fn nearest_on_segment([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = to - from;
    let projection = (point - from).dot(along);
    if projection <= 0.0 {
        from
    } else if projection >= along.length_squared() {
        to
    } else {
        from + along * (projection / along.length_squared())
    }
}
