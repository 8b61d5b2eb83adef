//! The shapes that are drawn in Tiled.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use oxel_geometry::Aabb;
use tiled::{ObjectData, ObjectShape};

use crate::{Shape, shapes};

/// Of the polygon that stands for an ellipse or a capsule.
const ROUND_SIDES: usize = 24;

/// An object's shape, about its own middle and not turned.
pub(super) struct Outline {
    pub size: Vec2,
    /// From there to the pixels of its layer or tile.
    pub place: Affine2,
    form: Form,
}

enum Form {
    Box,
    Circle,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Outline {
    pub fn of(object: &ObjectData) -> Self {
        let boxed = |size: Vec2, form| (size * 0.5, size.abs(), form);
        let traced = |points: &[(f32, f32)], form: fn(Vec<Vec2>) -> Form| {
            let points: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
            let Aabb { min, max } = Aabb::around(&points);
            let middle = min.midpoint(max);
            (middle, max - min, form(points.iter().map(|&point| point - middle).collect()))
        };
        let (middle, size, form) = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
                boxed(Vec2::new(width, height), Form::Box)
            }
            ObjectShape::Ellipse { width, height } | ObjectShape::Capsule { width, height } => {
                let size = Vec2::new(width, height);
                let is_capsule = matches!(object.shape, ObjectShape::Capsule { .. });
                let radii = if is_capsule { Vec2::splat(size.min_element()) } else { size } * 0.5;
                boxed(size, if width == height { Form::Circle } else { Form::Polygon(rounded(size * 0.5, radii)) })
            }
            ObjectShape::Polygon { ref points } => traced(points, Form::Polygon),
            ObjectShape::Polyline { ref points } => traced(points, Form::Polyline),
            ObjectShape::Point(..) => boxed(Vec2::ZERO, Form::Box),
        };
        Self { size, place: pose(object) * Affine2::from_translation(middle), form }
    }

    /// A box of `size` with its top-left corner at the origin of `corner`.
    pub fn of_box(size: Vec2, corner: Affine2) -> Self {
        Self { size, place: corner * Affine2::from_translation(size * 0.5), form: Form::Box }
    }

    /// Whether it has neither an area nor a length.
    pub fn is_empty(&self) -> bool {
        !matches!(self.form, Form::Polyline(_)) && self.size.min_element() == 0.0
    }

    /// The corners of a polygon or polyline.
    pub fn points(&self) -> &[Vec2] {
        match &self.form {
            Form::Polygon(points) | Form::Polyline(points) => points,
            Form::Box | Form::Circle => &[],
        }
    }

    /// Its shape after `linear`, which may turn, mirror and stretch it.
    pub fn shape(&self, linear: glam::Mat2) -> Shape {
        let (half, moved) = (self.size * 0.5, |point: &Vec2| linear * *point);
        let is_upright = linear.x_axis.y == 0.0 && linear.y_axis.x == 0.0;
        let is_on_its_side = linear.x_axis.x == 0.0 && linear.y_axis.y == 0.0;
        match &self.form {
            Form::Box if is_upright || is_on_its_side => {
                let half = (linear * half).abs();
                shapes::cuboid(half.x, half.y)
            }
            Form::Box => shapes::polygon([-half, half.with_y(-half.y), half, half.with_x(-half.x)].iter().map(moved)),
            Form::Circle if oxel_geometry::is_uniform(linear) => shapes::circle(linear.x_axis.length() * half.x),
            Form::Circle => shapes::polygon(rounded(half, half).iter().map(moved)),
            Form::Polygon(points) => shapes::polygon(points.iter().map(moved)),
            Form::Polyline(points) => shapes::polyline(points.iter().map(moved)),
        }
    }
}

/// From an object's own pixels to those of its layer or tile.
pub(super) fn pose(object: &ObjectData) -> Affine2 {
    Affine2::from_angle_translation(object.rotation.to_radians(), Vec2::new(object.x, object.y))
}

/// The corners of a box of twice `half`, with its own corners rounded off by `radii`.
fn rounded(half: Vec2, radii: Vec2) -> Vec<Vec2> {
    let corner = |index: usize| {
        let direction = Vec2::from_angle((index as f32 + 0.5) * TAU / ROUND_SIDES as f32);
        (half - radii) * direction.signum() + radii * direction
    };
    (0..ROUND_SIDES).map(corner).collect()
}
