//! A shape made ready for tests: convex parts, turned and scaled, under a tree of bounds.

use glam::{Mat2, Vec2};
use smallvec::SmallVec;

use crate::decompose::{convex_pieces, corners};
use crate::shape::regular_points;
use crate::{Aabb, Hull, Placed, Primitive, Shape, ShapeKind};

type Parts = SmallVec<[Hull; 1]>;

/// A form scaled past this many pixels meets nothing, as squares of its lengths would overflow.
const MAX_REACH: f32 = 1e18;

/// A shape under a linear transform, as convex parts.
#[derive(Clone, Debug)]
pub struct Form {
    rest: Parts,
    parts: Parts,
    /// `branches[split - 1]` bounds the run of parts that [`split`] divides there.
    branches: Box<[Aabb]>,
    linear: Mat2,
    /// `None` while the form has no size and meets nothing.
    bounds: Option<Aabb>,
    primitive: Primitive,
}

impl Form {
    /// Cuts up a shape that has passed [`check_shape`](crate::check_shape), moved by `offset`.
    pub fn new(shape: &Shape, offset: Vec2, linear: Mat2) -> Self {
        let mut rest = hulls(shape.kind(), shape.origin() + offset);
        arrange(&mut rest);
        let branches = vec![Aabb::EMPTY; rest.len().saturating_sub(1)].into();
        let mut form = Self { parts: rest.clone(), rest, branches, linear, bounds: None, primitive: Primitive::Other };
        form.refit();
        form
    }

    /// Turns and scales the form anew, without allocating. A round part takes the larger scale.
    pub fn set_linear(&mut self, linear: Mat2) {
        if linear != self.linear {
            self.linear = linear;
            self.refit();
        }
    }

    /// How the form is turned and scaled.
    #[inline]
    pub fn linear(&self) -> Mat2 {
        self.linear
    }

    /// The form with its origin at `position`.
    #[inline]
    pub fn at(&self, position: Vec2) -> Placed<'_> {
        Placed { form: self, position }
    }

    /// The box around all parts, or `None` if the form has no size.
    #[inline]
    pub fn bounds(&self) -> Option<Aabb> {
        self.bounds
    }

    /// Which cheap test applies.
    pub fn primitive(&self) -> Primitive {
        self.primitive
    }

    /// The convex parts; none if the form has no size.
    #[inline]
    pub fn parts(&self) -> &[Hull] {
        if self.bounds.is_some() { &self.parts } else { &[] }
    }

    /// Visits each part, with its index, whose bounds `is_near` accepts.
    #[inline]
    pub fn for_parts<'a>(&'a self, is_near: impl Fn(Aabb) -> bool, mut visit: impl FnMut(usize, &'a Hull)) {
        match self.parts() {
            [] => {}
            [only] if is_near(only.bounds) => visit(0, only),
            parts => self.descend(0, parts.len(), &is_near, &mut visit),
        }
    }

    fn descend<'a>(
        &'a self,
        start: usize,
        end: usize,
        is_near: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(usize, &'a Hull),
    ) {
        match split(start, end) {
            None if is_near(self.parts[start].bounds) => visit(start, &self.parts[start]),
            Some(middle) if is_near(self.branches[middle - 1]) => {
                self.descend(start, middle, is_near, visit);
                self.descend(middle, end, is_near, visit);
            }
            _ => {}
        }
    }

    fn refit(&mut self) {
        let linear = self.linear;
        (self.bounds, self.primitive) = (None, Primitive::Other);
        if self.rest.is_empty() || !linear.determinant().is_normal() {
            return;
        }
        let radius_scale = linear.x_axis.length_squared().max(linear.y_axis.length_squared()).sqrt();
        for (part, rest) in self.parts.iter_mut().zip(&self.rest) {
            part.transform_from(rest, linear, radius_scale);
        }
        let bounds = self.refit_branch(0, self.parts.len());
        self.bounds = Aabb::at(Vec2::ZERO).grown(MAX_REACH).contains(bounds).then_some(bounds);
        let is_upright = |normal: &Vec2| normal.x == 0.0 || normal.y == 0.0;
        self.primitive = match self.parts() {
            [only] if only.vertices.len() == 1 => Primitive::Circle(only.radius),
            [only] if only.vertices.len() == 4 && only.normals.iter().all(is_upright) => Primitive::Box,
            _ => Primitive::Other,
        };
    }

    fn refit_branch(&mut self, start: usize, end: usize) -> Aabb {
        let Some(middle) = split(start, end) else { return self.parts[start].bounds };
        self.branches[middle - 1] = self.refit_branch(start, middle).union(self.refit_branch(middle, end));
        self.branches[middle - 1]
    }
}

/// Where the tree divides a run of parts; `None` for a single part.
fn split(start: usize, end: usize) -> Option<usize> {
    (end - start > 1).then(|| start + (end - start) / 2)
}

/// Orders parts so that each half of each run lies together.
fn arrange(parts: &mut [Hull]) {
    if parts.len() > 2 {
        let size = parts.iter().fold(Aabb::EMPTY, |bounds, part| bounds.union(part.bounds)).size();
        let axis = usize::from(size.y > size.x);
        parts.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
        let (first, second) = parts.split_at_mut(parts.len() / 2);
        arrange(first);
        arrange(second);
    }
}

fn hulls(kind: &ShapeKind, origin: Vec2) -> Parts {
    let mut parts = Parts::new();
    let mut add = |vertices: &[Vec2], radius: f32| {
        let mut moved: SmallVec<[Vec2; 4]> = vertices.iter().map(|&vertex| vertex + origin).collect();
        moved.dedup();
        // A part that has lost a dimension has no size.
        if radius > 0.0 || (moved.len() == vertices.len() && moved.len() > 1) {
            parts.push(Hull::new(&moved, radius));
        }
    };
    match *kind {
        ShapeKind::Rectangle { size } => add(&[Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], 0.0),
        ShapeKind::Circle { radius } => add(&[Vec2::ZERO], radius),
        ShapeKind::Capsule { length, radius, axis } => {
            add(&[Vec2::splat(radius), axis.orient(length - radius, radius)], radius);
        }
        ShapeKind::RegularPolygon { sides, radius } => add(&regular_points(sides, radius), 0.0),
        ShapeKind::Line { a, b } => add(&[a, b], 0.0),
        ShapeKind::Polygon { ref points } => convex_pieces(corners(points)).iter().for_each(|piece| add(piece, 0.0)),
        ShapeKind::Polyline { ref points } => points.windows(2).for_each(|line| add(line, 0.0)),
        ShapeKind::Trimesh { ref vertices, ref triangles } => {
            triangles.iter().for_each(|triangle| add(&corners(&triangle.map(|index| vertices[index])), 0.0));
        }
        ShapeKind::SiblingTrimesh => {}
    }
    parts
}
