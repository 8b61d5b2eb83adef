//! The shapes that are drawn in Tiled.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::{Aabb, Shape, shapes};
use tiled::{ObjectData, ObjectShape};

/// The number of sides of the polygon that stands for an ellipse or a capsule.
const ROUND_SIDES: usize = 24;

/// An object's shape, centred on the origin and not turned.
pub(crate) struct Outline {
    pub size: Vec2,
    /// Turns it and moves it to where it is in its layer or tile.
    pub transform: Affine2,
    kind: OutlineKind,
}

enum OutlineKind {
    Box,
    Circle,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Outline {
    pub fn of(object: &ObjectData) -> Self {
        let to_parent = object_transform(object);
        match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
                Self::of_size(Vec2::new(width, height), OutlineKind::Box, to_parent)
            }
            ObjectShape::Ellipse { width, height } | ObjectShape::Capsule { width, height } => {
                let size = Vec2::new(width, height);
                let is_capsule = matches!(object.shape, ObjectShape::Capsule { .. });
                let radii = if is_capsule { Vec2::splat(size.min_element()) } else { size } * 0.5;
                let kind = if width == height {
                    OutlineKind::Circle
                } else {
                    OutlineKind::Polygon(rounded_box(size * 0.5, radii))
                };
                Self::of_size(size, kind, to_parent)
            }
            ObjectShape::Polygon { ref points } => Self::of_points(points, OutlineKind::Polygon, to_parent),
            ObjectShape::Polyline { ref points } => Self::of_points(points, OutlineKind::Polyline, to_parent),
            ObjectShape::Point(..) => Self::of_size(Vec2::ZERO, OutlineKind::Box, to_parent),
        }
    }

    /// A shape that reaches from the object's position to `size`, which may be negative.
    fn of_size(size: Vec2, kind: OutlineKind, to_parent: Affine2) -> Self {
        Self { size: size.abs(), transform: to_parent * Affine2::from_translation(size * 0.5), kind }
    }

    /// A polygon or polyline, whose `points` are relative to the object's position.
    fn of_points(points: &[(f32, f32)], kind: fn(Vec<Vec2>) -> OutlineKind, to_parent: Affine2) -> Self {
        let points: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
        let Aabb { min, max } = Aabb::around(&points);
        let middle = min.midpoint(max);
        Self {
            size: max - min,
            transform: to_parent * Affine2::from_translation(middle),
            kind: kind(points.iter().map(|&point| point - middle).collect()),
        }
    }

    /// A box of `size` with its top-left corner at the origin of `corner`.
    pub fn of_box(size: Vec2, corner: Affine2) -> Self {
        Self { size, transform: corner * Affine2::from_translation(size * 0.5), kind: OutlineKind::Box }
    }

    /// Whether it has neither an area nor a length.
    pub fn is_empty(&self) -> bool {
        !matches!(self.kind, OutlineKind::Polyline(_)) && self.size.min_element() == 0.0
    }

    /// The corners of a polygon or polyline.
    pub fn points(&self) -> &[Vec2] {
        match &self.kind {
            OutlineKind::Polygon(points) | OutlineKind::Polyline(points) => points,
            OutlineKind::Box | OutlineKind::Circle => &[],
        }
    }

    /// Its shape after `linear`, which may turn, mirror and stretch it.
    pub fn shape(&self, linear: Mat2) -> Shape {
        let half = self.size * 0.5;
        let transformed = |point: &Vec2| linear * *point;
        let is_upright = linear.x_axis.y == 0.0 && linear.y_axis.x == 0.0;
        let is_on_its_side = linear.x_axis.x == 0.0 && linear.y_axis.y == 0.0;
        match &self.kind {
            OutlineKind::Box if is_upright || is_on_its_side => {
                let half = (linear * half).abs();
                shapes::cuboid(half.x, half.y)
            }
            OutlineKind::Box => {
                shapes::polygon([-half, half.with_y(-half.y), half, half.with_x(-half.x)].iter().map(transformed))
            }
            OutlineKind::Circle if oxel_geometry::is_uniform(linear) => shapes::circle(linear.x_axis.length() * half.x),
            OutlineKind::Circle => shapes::polygon(rounded_box(half, half).iter().map(transformed)),
            OutlineKind::Polygon(points) => shapes::polygon(points.iter().map(transformed)),
            OutlineKind::Polyline(points) => shapes::polyline(points.iter().map(transformed)),
        }
    }
}

/// From an object's own pixels to those of its layer or tile.
pub(crate) fn object_transform(object: &ObjectData) -> Affine2 {
    Affine2::from_angle_translation(object.rotation.to_radians(), Vec2::new(object.x, object.y))
}

/// A polygon for a box that reaches from `-half` to `half`, with corners that are arcs of an ellipse with `radii`.
fn rounded_box(half: Vec2, radii: Vec2) -> Vec<Vec2> {
    let corner = |index: usize| {
        let direction = Vec2::from_angle((index as f32 + 0.5) * TAU / ROUND_SIDES as f32);
        (half - radii) * direction.signum() + radii * direction
    };
    (0..ROUND_SIDES).map(corner).collect()
}
