//! Upright rectangles: a part of a texture, or the limits of a camera or a drag.

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::Checked;
use super::validate::{Validate, require};
use super::value::conversions;

/// An upright rectangle, in pixels. Make one with [`region`] or [`bounds`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

/// A rectangle from its top-left corner and its size.
pub fn region(x: impl Number, y: impl Number, width: impl Number, height: impl Number) -> Rect {
    let min = (x, y).into_vec2();
    Rect { min, max: min + (width, height).into_vec2() }
}

/// A rectangle from its four edges.
pub fn bounds(left: impl Number, top: impl Number, right: impl Number, bottom: impl Number) -> Rect {
    Rect { min: (left, top).into_vec2(), max: (right, bottom).into_vec2() }
}

conversions!(Rect {
    [L: Number, T: Number, R: Number, B: Number] (L, T, R, B), |(left, top, right, bottom)| bounds(left, top, right, bottom);
    [N: Number] [N; 4], |[left, top, right, bottom]| bounds(left, top, right, bottom);
});

impl Rect {
    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Whether a point is inside it or on its edge.
    pub fn contains(self, point: impl IntoVec2) -> bool {
        let point = point.into_vec2();
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }
}

impl Validate for Rect {
    fn check(&self) -> Checked {
        self.min.check().and(self.max.check())?;
        require(
            self.min.cmple(self.max).all(),
            &format_args!("{} wide and {} high", self.size().x, self.size().y),
            "a size of 0 or more",
        )
    }
}

/// As `[left, top, right, bottom]`.
impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.min.x, self.min.y, self.max.x, self.max.y].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer)
            .map(|[left, top, right, bottom]: [f32; 4]| bounds(left, top, right, bottom))
    }
}
