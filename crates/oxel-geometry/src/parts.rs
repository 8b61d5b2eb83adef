//! A shape cut into convex parts, under a bounding volume hierarchy.

use glam::{Mat2, Vec2};
use smallvec::SmallVec;

use crate::decompose::{convex_pieces, corners};
use crate::shape::regular_points;
use crate::{Aabb, Hull, Shape, ShapeKind};

type Hulls = SmallVec<[Hull; 1]>;

#[derive(Clone, Debug)]
pub(crate) struct Parts {
    pub hulls: Hulls,
    /// How far from the origin the furthest vertex lies at rest, and the largest radius.
    pub reach: (f32, f32),
    /// `branches[split - 1]` bounds the run of hulls that [`split`] divides there.
    branches: Box<[Aabb]>,
}

impl Parts {
    pub fn new(shape: &Shape, offset: Vec2) -> Self {
        let mut hulls = hulls(shape.kind(), shape.origin() + offset);
        arrange(&mut hulls);
        let furthest = hulls.iter().flat_map(Hull::vertices).map(|vertex| vertex.length()).fold(0.0, f32::max);
        let reach = (furthest, hulls.iter().map(Hull::radius).fold(0.0, f32::max));
        let mut parts = Self { reach, branches: vec![Aabb::EMPTY; hulls.len().saturating_sub(1)].into(), hulls };
        parts.refit_branches();
        parts
    }

    /// Sets these parts to `rest` under `linear`, reusing their storage.
    #[inline]
    pub fn transform_from(&mut self, rest: &Self, linear: Mat2, is_rotation: bool) {
        for (hull, rest) in self.hulls.iter_mut().zip(&rest.hulls) {
            if is_rotation { hull.rotate_from(rest, linear) } else { hull.transform_from(rest, linear) }
        }
        self.refit_branches();
    }

    /// The box around all hulls; empty if there are none.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        match split(0, self.hulls.len()) {
            Some(middle) => self.branches[middle - 1],
            None => self.hulls.first().map_or(Aabb::EMPTY, Hull::bounds),
        }
    }

    /// Visits each hull of a run, with its index, whose bounds `is_near` accepts.
    pub fn visit_near<'a>(
        &'a self,
        start: usize,
        end: usize,
        is_near: &impl Fn(Aabb) -> bool,
        visit: &mut impl FnMut(usize, &'a Hull),
    ) {
        match split(start, end) {
            None if is_near(self.hulls[start].bounds) => visit(start, &self.hulls[start]),
            Some(middle) if is_near(self.branches[middle - 1]) => {
                self.visit_near(start, middle, is_near, visit);
                self.visit_near(middle, end, is_near, visit);
            }
            _ => {}
        }
    }

    #[inline]
    fn refit_branches(&mut self) {
        if self.hulls.len() > 1 {
            self.refit_branch(0, self.hulls.len());
        }
    }

    fn refit_branch(&mut self, start: usize, end: usize) -> Aabb {
        let Some(middle) = split(start, end) else { return self.hulls[start].bounds };
        self.branches[middle - 1] = self.refit_branch(start, middle).union(self.refit_branch(middle, end));
        self.branches[middle - 1]
    }
}

/// Where the tree divides a run of parts; `None` for a single part.
#[inline]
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

fn hulls(kind: &ShapeKind, origin: Vec2) -> Hulls {
    let mut parts = Hulls::new();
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
        ShapeKind::Boxes(ref boxes) => boxes.iter().for_each(|part| add(&part.corners(), 0.0)),
        ShapeKind::SiblingTrimesh => {}
    }
    parts
}
