//! The shapes that are drawn in Tiled.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2};
use oxel_geometry::{Aabb, Shape, shapes};

/// The number of sides of the polygon that stands for an ellipse or a capsule.
const ROUND_SIDES: usize = 24;

/// An object's shape, centred on the origin and not turned.
pub(crate) struct Outline {
    pub size: Vec2,
    /// Turns it and moves it to where it is in its layer or tile.
    pub transform: Affine2,
    /// How an isometric or oblique map distorts it, before it is turned.
    projection: Mat2,
    kind: OutlineKind,
}

enum OutlineKind {
    Box,
    Circle,
    /// An ellipse or a capsule.
    Round(Vec<Vec2>),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

/// A shape as Tiled has it, from the object's position. A size may be negative.
pub(crate) enum Figure {
    Box(Vec2),
    Ellipse(Vec2),
    Capsule(Vec2),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Outline {
    /// `placement` turns the figure about its position and moves it there.
    pub fn new(figure: Figure, projection: Mat2, placement: Affine2) -> Self {
        let bounds = match &figure {
            &(Figure::Box(size) | Figure::Ellipse(size) | Figure::Capsule(size)) => Aabb::around(&[Vec2::ZERO, size]),
            Figure::Polygon(points) | Figure::Polyline(points) => Aabb::around(points),
        };
        let (size, middle) = (bounds.size(), bounds.center());
        let centered = |points: Vec<Vec2>| points.into_iter().map(|point| point - middle).collect();
        let kind = match figure {
            Figure::Box(_) => OutlineKind::Box,
            Figure::Ellipse(_) | Figure::Capsule(_) if size.x == size.y => OutlineKind::Circle,
            Figure::Ellipse(_) => OutlineKind::Round(rounded_box(size * 0.5, size * 0.5)),
            Figure::Capsule(_) => OutlineKind::Round(rounded_box(size * 0.5, Vec2::splat(size.min_element() * 0.5))),
            Figure::Polygon(points) => OutlineKind::Polygon(centered(points)),
            Figure::Polyline(points) => OutlineKind::Polyline(centered(points)),
        };
        Self { size, transform: placement * Affine2::from_translation(projection * middle), projection, kind }
    }

    /// A figure that is where its own coordinates say.
    pub fn in_place(figure: Figure) -> Self {
        Self::new(figure, Mat2::IDENTITY, Affine2::IDENTITY)
    }

    /// Whether it has neither an area nor a length.
    pub fn is_empty(&self) -> bool {
        !matches!(self.kind, OutlineKind::Polyline(_)) && self.size.min_element() == 0.0
    }

    /// The corners of a polygon or polyline, in its layer or tile.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        let points: &[Vec2] = match &self.kind {
            OutlineKind::Polygon(points) | OutlineKind::Polyline(points) => points,
            OutlineKind::Box | OutlineKind::Circle | OutlineKind::Round(_) => &[],
        };
        points.iter().map(|&point| self.transform.transform_point2(self.projection * point))
    }

    /// Its shape after `linear`, which may turn, mirror and stretch it.
    pub fn shape(&self, linear: Mat2) -> Shape {
        let linear = linear * self.projection;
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
            OutlineKind::Round(points) | OutlineKind::Polygon(points) => {
                shapes::polygon(points.iter().map(transformed))
            }
            OutlineKind::Polyline(points) => shapes::polyline(points.iter().map(transformed)),
        }
    }
}

/// A polygon for a box that reaches from `-half` to `half`, with corners that are arcs of an ellipse with `radii`.
fn rounded_box(half: Vec2, radii: Vec2) -> Vec<Vec2> {
    let corner = |index: usize| {
        let direction = Vec2::from_angle((index as f32 + 0.5) * TAU / ROUND_SIDES as f32);
        (half - radii) * direction.signum() + radii * direction
    };
    (0..ROUND_SIDES).map(corner).collect()
}
