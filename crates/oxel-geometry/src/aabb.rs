//! Upright bounding boxes.

use glam::{Vec2, Vec4, Vec4Swizzles};

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    /// Holds nothing, and changes no union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// A box of no size.
    #[inline]
    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box that holds all the points.
    #[inline]
    pub fn around(points: &[Vec2]) -> Self {
        points.iter().fold(Self::EMPTY, |bounds, &point| bounds.union(Self::at(point)))
    }

    /// Whether it holds no point at all.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// Clockwise from its top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, max.with_y(min.y), max, min.with_y(max.y)]
    }

    /// The middle of the box.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Wider by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same box somewhere else.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// All that the box covers on its way along `travel`.
    #[inline]
    pub fn swept(self, travel: Vec2) -> Self {
        self.union(self.moved(travel))
    }

    /// Whether the boxes share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.lower_sides().cmplt(other.upper_sides()).all()
    }

    /// Whether the boxes share any point.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.lower_sides().cmple(other.upper_sides()).all()
    }

    /// Whether all of `other` lies in this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.lower_sides().cmple(other.lower_sides()).all()
    }

    /// Whether `mover` touches this box anywhere on its way along `travel`.
    #[inline]
    pub fn is_in_path(self, mover: Self, travel: Vec2) -> bool {
        if !self.touches(mover.swept(travel)) {
            return false;
        }
        // The one axis left that could separate them lies across the path. The slack covers rounding.
        let across = travel.perp();
        let reach = ((self.size() + mover.size()) * 0.5 + 0.01).dot(across.abs());
        // Not from their centres, which are rounded more coarsely far from the origin.
        let apart = ((self.min - mover.min) + (self.max - mover.max)) * 0.5;
        apart.dot(across).abs() <= reach * 1.001
    }

    /// With the far sides negated, so that one vector comparison tests all four.
    #[inline]
    fn lower_sides(self) -> Vec4 {
        Vec4::from((self.min, self.max)) * Vec4::new(1.0, 1.0, -1.0, -1.0)
    }

    #[inline]
    fn upper_sides(self) -> Vec4 {
        Vec4::from((self.min, self.max)).zwxy() * Vec4::new(1.0, 1.0, -1.0, -1.0)
    }
}
