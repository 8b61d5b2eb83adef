//! A shape made ready for tests: its parts, turned and scaled.

use std::sync::{Arc, LazyLock};

use glam::{Mat2, Vec2};

use crate::parts::Parts;
use crate::{Aabb, Hull, Primitive, Shape};

/// A form scaled past this many pixels meets nothing, as squares of its lengths would overflow.
const MAX_REACH: f32 = 1e18;

/// A transform that keeps all lengths to within this counts as a pure rotation. The difference is rounding error.
const ROTATION_TOLERANCE: f32 = 2e-6;

/// A shape under a linear transform, as convex parts. Clones share them until they are transformed.
#[derive(Clone, Debug)]
pub struct Form {
    rest: Arc<Parts>,
    /// Made by the first transform that changes the parts.
    transformed: Option<Box<Parts>>,
    linear: Mat2,
    /// Empty while the form has no size and meets nothing.
    bounds: Aabb,
    primitive: Primitive,
    /// `linear` keeps all lengths.
    is_rotation: bool,
}

/// A form with no size.
impl Default for Form {
    fn default() -> Self {
        static EMPTY: LazyLock<Form> =
            LazyLock::new(|| Form::new(&crate::shapes::circle(0), Vec2::ZERO, Mat2::IDENTITY));
        EMPTY.clone()
    }
}

impl Form {
    /// Cuts up a shape that has passed [`check_shape`](crate::check_shape), moved by `offset`.
    pub fn new(shape: &Shape, offset: Vec2, linear: Mat2) -> Self {
        let rest = Arc::new(Parts::new(shape, offset));
        let mut form = Self {
            rest,
            transformed: None,
            linear: Mat2::IDENTITY,
            bounds: Aabb::EMPTY,
            primitive: Primitive::OTHER,
            is_rotation: true,
        };
        form.measure();
        form.set_linear(linear);
        form
    }

    /// Sets how the form is turned and scaled. Only the first call allocates. A round part takes the larger scale.
    ///
    /// Returns an upper bound of how far any point of the surface has moved.
    #[inline]
    pub fn set_linear(&mut self, linear: Mat2) -> f32 {
        if linear == self.linear { 0.0 } else { self.transform(linear) }
    }

    /// How the form is turned and scaled.
    #[inline]
    pub fn linear(&self) -> Mat2 {
        self.linear
    }

    /// The box around all parts, or `None` if the form has no size.
    #[inline]
    pub fn bounds(&self) -> Option<Aabb> {
        (!self.bounds.is_empty()).then_some(self.bounds)
    }

    /// Which cheap test applies.
    #[inline]
    pub fn primitive(&self) -> Primitive {
        self.primitive
    }

    /// The convex parts; none if the form has no size.
    #[inline]
    pub fn parts(&self) -> &[Hull] {
        if self.bounds.is_empty() { &[] } else { &self.current().hulls }
    }

    /// The memory that holds its parts as they are, and that which holds them at rest, for prefetching.
    #[inline]
    pub fn storage(&self) -> [&impl Sized; 2] {
        [self.current(), &self.rest]
    }

    /// Likewise for what lies behind that: the vertices and the normals of its first part.
    #[inline]
    pub fn outer_storage(&self) -> impl Iterator<Item = [&[Vec2]; 2]> {
        let firsts = [self.current(), &self.rest].into_iter().filter_map(|parts| parts.hulls.first());
        firsts.map(|hull| [hull.vertices(), hull.normals()])
    }

    /// Visits each part, with its index, whose bounds `is_near` accepts.
    #[inline]
    pub fn for_parts<'a>(&'a self, is_near: impl Fn(Aabb) -> bool, mut visit: impl FnMut(usize, &'a Hull)) {
        match self.parts() {
            [] => {}
            [only] => {
                if is_near(only.bounds) {
                    visit(0, only);
                }
            }
            parts => self.current().visit_near(0, parts.len(), &is_near, &mut visit),
        }
    }

    #[inline]
    fn current(&self) -> &Parts {
        self.transformed.as_deref().unwrap_or(&self.rest)
    }

    fn transform(&mut self, linear: Mat2) -> f32 {
        let (change, was_rotation) = (linear - self.linear, self.is_rotation);
        self.linear = linear;
        self.is_rotation = (linear.x_axis.length_squared() - 1.0).abs() < ROTATION_TOLERANCE
            && (linear.y_axis - linear.x_axis.perp()).abs().max_element() < ROTATION_TOLERANCE;
        self.refit();
        let (to_corner, radius) = self.rest.reach;
        if was_rotation && self.is_rotation {
            change.x_axis.length() * to_corner
        } else {
            (change.x_axis.length() + change.y_axis.length()) * (to_corner + radius)
        }
    }

    #[inline]
    fn refit(&mut self) {
        let is_rotation = self.is_rotation;
        if !is_rotation && !self.linear.determinant().is_normal() {
            self.bounds = Aabb::EMPTY;
            self.primitive = Primitive::OTHER;
            return;
        }
        let is_ball = || matches!(&self.rest.hulls[..], [only] if only.vertices() == [Vec2::ZERO]);
        if self.transformed.is_some() || !(is_rotation && is_ball()) {
            let parts = self.transformed.get_or_insert_with(|| Box::new(Parts::clone(&self.rest)));
            parts.transform_from(&self.rest, self.linear, is_rotation);
        }
        self.measure();
    }

    #[inline]
    fn measure(&mut self) {
        let bounds = self.current().bounds();
        self.bounds = if Aabb::at(Vec2::ZERO).grown(MAX_REACH).contains(bounds) { bounds } else { Aabb::EMPTY };
        self.primitive = match self.parts() {
            [only] => Primitive::of(only),
            _ => Primitive::OTHER,
        };
    }
}
