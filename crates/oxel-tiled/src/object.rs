//! The objects of a map's object layers.

use std::sync::Arc;

use glam::{Mat2, Vec2};
use oxel_geometry::Shape;
use tiled::{ObjectData, ObjectShape};

use crate::outline::Outline;
use crate::picture::Picture;
use crate::properties::{FromProperty, find_property};
use crate::tile::Tile;

/// Something placed on an object layer. Positions are in the map's pixels, with the offsets of its layers added.
pub struct Object {
    /// The name of its layer.
    pub layer: Arc<str>,
    /// Its X and Y in Tiled, which are those of a corner or of a first point.
    pub position: Vec2,
    /// Whether it and its layers are shown in Tiled.
    pub is_visible: bool,
    /// Its tile, if it has one, centred on the origin and not turned.
    pub picture: Option<Arc<Picture>>,
    pub(crate) data: ObjectData,
    /// Its transform leads to the map's pixels.
    pub(crate) outline: Outline,
    /// Supplies the class and the properties that the object does not set itself.
    pub(crate) tile: Option<Arc<Tile>>,
}

impl Object {
    /// The number that Tiled gave it.
    pub fn id(&self) -> u32 {
        self.data.id()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Its class, or else its tile's. It may be empty.
    pub fn class(&self) -> &str {
        match &self.tile {
            Some(tile) if self.data.user_type.is_empty() => &tile.class,
            _ => &self.data.user_type,
        }
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.outline.transform.translation
    }

    /// Its width and height before it is turned.
    pub fn size(&self) -> Vec2 {
        self.outline.size
    }

    /// How far it is turned, in degrees, clockwise.
    pub fn rotation(&self) -> f32 {
        self.data.rotation
    }

    /// Its outline, centred on the origin and not turned.
    pub fn shape(&self) -> Shape {
        self.outline.shape(Mat2::IDENTITY)
    }

    /// The points of a polygon or a polyline. Other objects have none.
    pub fn points(&self) -> Vec<Vec2> {
        // An ellipse's outline is a polygon too, but nobody drew those points.
        if !matches!(self.data.shape, ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. }) {
            return Vec::new();
        }
        self.outline.points().iter().map(|&point| self.outline.transform.transform_point2(point)).collect()
    }

    /// The words of a text object.
    pub fn text(&self) -> Option<&str> {
        match &self.data.shape {
            ObjectShape::Text { text, .. } => Some(text),
            _ => None,
        }
    }

    /// A custom property: its own, or else its template's, or else its tile's. Dots lead into classes and lists.
    ///
    /// The error is the text of a warning: the property is there, but has another type than `T`.
    pub fn property<T: FromProperty>(&self, name: &str) -> Result<Option<T>, String> {
        let of_tile = self.tile.as_ref().map(|tile| &tile.properties);
        find_property([&self.data.properties].into_iter().chain(of_tile), name)
    }
}
