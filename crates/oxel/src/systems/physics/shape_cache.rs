//! Lets colliders of one shape share its convex parts, so that those are cut once and stay in cache.

use std::rc::Rc;

use glam::{Mat2, Vec2};
use oxel_geometry::{Form, Shape};

/// A game spawns few kinds of thing at a time, and a longer list would be slower to search than to miss.
const REMEMBERED: usize = 8;

/// A collider's shape at its offset.
pub(crate) struct SharedShape {
    pub shape: Shape,
    offset: Vec2,
    at_rest: Form,
}

impl SharedShape {
    pub fn is(&self, shape: &Shape, offset: Vec2) -> bool {
        self.offset == offset && self.shape == *shape
    }

    pub fn form(&self, linear: Mat2) -> Form {
        let mut form = self.at_rest.clone();
        form.set_linear(linear);
        form
    }
}

/// The shapes that were last asked for, the latest first.
#[derive(Default)]
pub(crate) struct ShapeCache(Vec<Rc<SharedShape>>);

impl ShapeCache {
    pub fn get(&mut self, shape: Shape, offset: Vec2) -> Rc<SharedShape> {
        let index = self.0.iter().position(|shared| shared.is(&shape, offset)).unwrap_or_else(|| {
            self.0.truncate(REMEMBERED - 1);
            self.0.push(Rc::new(SharedShape { at_rest: Form::new(&shape, offset, Mat2::IDENTITY), shape, offset }));
            self.0.len() - 1
        });
        self.0[..=index].rotate_right(1);
        self.0[0].clone()
    }
}
