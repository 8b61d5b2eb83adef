//! A shape as a game describes it.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use crate::Aabb;

/// The outline of a collider or a `<geometry>`, in its node's own pixels.
///
/// Make one with the functions in [`shapes`](crate::shapes). Cloning is cheap. A shape is checked
/// when a node takes it, not when it is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) kind: ShapeKind,
    pub(crate) origin: Vec2,
}

/// What a [`Shape`] is, with its measures in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeKind {
    /// A box with its top-left corner at the shape's origin.
    #[non_exhaustive]
    Rectangle {
        /// Width and height.
        size: Vec2,
    },
    /// A circle around the shape's origin.
    #[non_exhaustive]
    Circle {
        /// From the centre to the edge.
        radius: f32,
    },
    /// A box with round ends, the top-left corner of its bounds at the shape's origin.
    #[non_exhaustive]
    Capsule {
        /// From tip to tip.
        length: f32,
        /// Half the width.
        radius: f32,
        /// The direction of its length.
        axis: Axis,
    },
    /// Equal sides around the shape's origin, the first vertex at +x.
    #[non_exhaustive]
    RegularPolygon {
        /// How many sides.
        sides: usize,
        /// From the centre to a vertex.
        radius: f32,
    },
    /// A straight line of no thickness.
    #[non_exhaustive]
    Line {
        /// One end.
        a: Vec2,
        /// The other end.
        b: Vec2,
    },
    /// A filled outline that does not cross itself.
    #[non_exhaustive]
    Polygon {
        /// The corners, in either winding.
        points: Arc<[Vec2]>,
    },
    /// An open chain of lines.
    #[non_exhaustive]
    Polyline {
        /// The points, in order.
        points: Arc<[Vec2]>,
    },
    /// Filled triangles, for static geometry.
    #[non_exhaustive]
    Trimesh {
        /// The corners that the triangles share.
        vertices: Arc<[Vec2]>,
        /// Three indices into `vertices` each.
        triangles: Arc<[[usize; 3]]>,
    },
    /// A trimesh that a collider builds from the `<geometry>` beside it.
    SiblingTrimesh,
    /// What is left of a map's joined tiles once some are dug out.
    #[doc(hidden)]
    Boxes(Arc<[Aabb]>),
}

/// One of the two directions of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along x.
    Horizontal,
    /// Along y.
    Vertical,
}

impl Shape {
    pub(crate) fn new(kind: ShapeKind) -> Self {
        Self { kind, origin: Vec2::ZERO }
    }

    /// What the shape is, to `match` on.
    pub fn kind(&self) -> &ShapeKind {
        &self.kind
    }

    /// Where the shape's own (0, 0) lies in its node: zero unless it was [centred](Self::centered).
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The same shape with the middle of its bounds at the node.
    #[must_use]
    pub fn centered(mut self) -> Self {
        self.origin = match self.kind {
            // Its centre is that of its circle, even with an odd number of sides.
            ShapeKind::RegularPolygon { .. } => Vec2::ZERO,
            _ => -self.own_bounds().center(),
        };
        self
    }

    /// The width and height of the shape's bounds.
    pub fn size(&self) -> Vec2 {
        self.own_bounds().size()
    }

    fn own_bounds(&self) -> Aabb {
        let from_corner = |size| Aabb { min: Vec2::ZERO, max: size };
        match self.kind {
            ShapeKind::Rectangle { size } => from_corner(size),
            ShapeKind::Circle { radius } => Aabb::at(Vec2::ZERO).grown(radius),
            ShapeKind::Capsule { length, radius, axis } => from_corner(axis.orient(length, 2.0 * radius)),
            ShapeKind::RegularPolygon { sides, radius } => Aabb::around(&regular_points(sides, radius)),
            ShapeKind::Line { a, b } => Aabb::around(&[a, b]),
            ShapeKind::Polygon { ref points }
            | ShapeKind::Polyline { ref points }
            | ShapeKind::Trimesh { vertices: ref points, .. }
                if !points.is_empty() =>
            {
                Aabb::around(points)
            }
            ShapeKind::Boxes(ref boxes) => boxes.iter().copied().reduce(Aabb::union).unwrap_or(Aabb::at(Vec2::ZERO)),
            _ => Aabb::at(Vec2::ZERO),
        }
    }
}

/// One shape of several boxes. Unlike a mesh it has no diagonals, which would count as ground inside a one-way platform.
pub fn joined_boxes(boxes: impl IntoIterator<Item = Aabb>) -> Shape {
    Shape::new(ShapeKind::Boxes(boxes.into_iter().collect()))
}

/// No point of a shape is further from its node than this.
pub fn furthest_reach(shape: &Shape) -> f32 {
    let bounds = shape.own_bounds().moved(shape.origin);
    bounds.min.abs().max(bounds.max.abs()).length()
}

impl Axis {
    pub(crate) fn orient(self, along: f32, across: f32) -> Vec2 {
        match self {
            Self::Horizontal => Vec2::new(along, across),
            Self::Vertical => Vec2::new(across, along),
        }
    }
}

/// The most points in a polygon. Checking and cutting one takes time in their square.
pub(crate) const MAX_POLYGON_POINTS: usize = 4096;

pub(crate) fn regular_points(sides: usize, radius: f32) -> Vec<Vec2> {
    (0..sides.min(MAX_POLYGON_POINTS)).map(|i| Vec2::from_angle(TAU * i as f32 / sides as f32) * radius).collect()
}
