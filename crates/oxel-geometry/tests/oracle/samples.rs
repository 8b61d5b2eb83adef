//! Random shapes, each built twice: as a form, and from the same numbers as parry pieces in world space.

use std::f32::consts::TAU;
use std::fmt;

use fastrand::Rng;
use glam::{Mat2, Vec2, vec2};
use oxel_geometry::{Form, Placed, Shape, check_shape, shapes};
use parry2d::math::{Pose, Vector};
use parry2d::shape::SharedShape;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    UprightRectangle,
    Cuboid,
    Circle,
    Capsule,
    RegularPolygon,
    ConcavePolygon,
    Line,
    Polyline,
    Trimesh,
}

pub const KINDS: [Kind; 9] = {
    use Kind::*;
    [UprightRectangle, Cuboid, Circle, Capsule, RegularPolygon, ConcavePolygon, Line, Polyline, Trimesh]
};

pub struct Sample {
    shape: Shape,
    offset: Vec2,
    pub form: Form,
    pub position: Vec2,
    pub pieces: Vec<SharedShape>,
}

impl Sample {
    pub fn new(kind: Kind, rng: &mut Rng) -> Self {
        let (position, offset) = (point_within(rng, 30.0), point_within(rng, 5.0));
        let scale = 0.5 + rng.f32();
        let stretch = if matches!(kind, Kind::Circle | Kind::Capsule) { scale } else { 0.5 + rng.f32() };
        let mirror = if rng.bool() { -1.0 } else { 1.0 };
        let angle = if kind == Kind::UprightRectangle { 0.0 } else { TAU * rng.f32() };
        let linear = Mat2::from_scale_angle(vec2(scale * mirror, stretch), angle);

        let (shape, cores, radius) = random_shape(kind, rng);
        check_shape(&shape).unwrap();
        let to_world = |core: &Vec<Vec2>| core.iter().map(|&point| position + linear * (point + offset)).collect();
        let pieces = cores.iter().map(|core| piece(to_world(core), radius * scale)).collect();
        Self { form: Form::new(&shape, offset, linear), shape, offset, position, pieces }
    }

    pub fn placed(&self) -> Placed<'_> {
        self.form.at(self.position)
    }

    pub fn is_convex(&self) -> bool {
        self.pieces.len() == 1
    }

    /// The form's own convex parts, as parry pieces.
    pub fn own_parts(&self) -> Vec<SharedShape> {
        let moved = |vertices: &[Vec2]| vertices.iter().map(|&vertex| vertex + self.position).collect();
        self.form.parts().iter().map(|part| piece(moved(part.vertices()), part.radius())).collect()
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        let distances = self.pieces.iter().map(|piece| piece.distance_to_point(&Pose::IDENTITY, parry(point), true));
        distances.fold(f64::INFINITY, f64::min) as f32
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} + {} under {} at {}", self.shape, self.offset, self.form.linear(), self.position)
    }
}

/// A shape, the convex cores that cover it, and their radius.
fn random_shape(kind: Kind, rng: &mut Rng) -> (Shape, Vec<Vec<Vec2>>, f32) {
    let (width, height) = (2.0 + 38.0 * rng.f32(), 2.0 + 38.0 * rng.f32());
    let count = rng.usize(4..10);
    let around = |i: usize| Vec2::from_angle(TAU * i as f32 / count as f32);
    let mut star: Vec<Vec2> = (0..count).map(|i| around(i) * (5.0 + 30.0 * rng.f32())).collect();
    let fan = (0..count).map(|i| vec![Vec2::ZERO, star[i], star[(i + 1) % count]]).collect();
    let rectangle = |min: Vec2, max: Vec2| vec![vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)]];
    let size = vec2(width, height);
    match kind {
        Kind::UprightRectangle => (shapes::rectangle(width, height), rectangle(Vec2::ZERO, size), 0.0),
        Kind::Cuboid => (shapes::cuboid(width / 2.0, height / 2.0), rectangle(-size / 2.0, size / 2.0), 0.0),
        Kind::Circle => (shapes::circle(width / 2.0), vec![vec![Vec2::ZERO]], width / 2.0),
        Kind::Capsule => {
            let radius = width / 4.0;
            let core = vec![vec2(radius, radius), vec2(radius, radius + height)];
            (shapes::capsule(height + 2.0 * radius, radius), vec![core], radius)
        }
        Kind::RegularPolygon => {
            (shapes::regular_polygon(count, width), vec![(0..count).map(|i| around(i) * width).collect()], 0.0)
        }
        Kind::ConcavePolygon => {
            if rng.bool() {
                star.reverse();
            }
            (shapes::polygon(star), fan, 0.0)
        }
        Kind::Line => (shapes::line(star[0], star[2]), vec![vec![star[0], star[2]]], 0.0),
        Kind::Polyline => (shapes::polyline(&star), star.windows(2).map(<[Vec2]>::to_vec).collect(), 0.0),
        Kind::Trimesh => {
            star.push(Vec2::ZERO);
            (shapes::trimesh(star, (0..count).map(|i| [count, i, (i + 1) % count])), fan, 0.0)
        }
    }
}

fn piece(core: Vec<Vec2>, radius: f32) -> SharedShape {
    let core: Vec<Vector> = core.into_iter().map(parry).collect();
    match core[..] {
        [center] => SharedShape::compound(vec![(Pose::from_translation(center), SharedShape::ball(radius.into()))]),
        [a, b] if radius > 0.0 => SharedShape::capsule(a, b, radius.into()),
        [a, b] => SharedShape::segment(a, b),
        _ => SharedShape::convex_hull(&core).expect("a piece with an area"),
    }
}

pub fn parry(point: Vec2) -> Vector {
    Vector::new(point.x.into(), point.y.into())
}

pub fn point_within(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}
