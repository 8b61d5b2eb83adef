//! The objects of a map's object layers.

use std::sync::Arc;

use glam::{Mat2, Vec2};
use oxel_geometry::Shape;
use oxel_render::{BlendMode, Color};

use crate::outline::Outline;
use crate::properties::Properties;
use crate::tile::PlacedTile;

/// Something placed on an object layer. Positions are in the map's pixels, with the offsets of its layers added.
pub struct Object {
    /// The number that Tiled gave it.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, or else its template's or its tile's. It may be empty.
    pub class: Arc<str>,
    /// The name of its layer.
    pub layer: Arc<str>,
    /// Where its X and Y in Tiled are, which are those of a corner or of a first point.
    pub position: Vec2,
    /// How far it is turned, in degrees, clockwise.
    pub rotation: f32,
    /// Whether it and its layers are shown in Tiled.
    pub is_visible: bool,
    /// Its tile, if it has one, centred on the origin and not turned.
    pub tile: Option<PlacedTile>,
    /// Its words and their looks, if it is a text.
    pub text: Option<ObjectText>,
    /// What the colours of its tile are multiplied by. The alpha includes the opacity.
    pub tint: Color,
    /// That of its layer.
    pub blend: BlendMode,
    /// Its own, and then its template's, its tile's and its class's.
    pub properties: Properties,
    /// Its transform leads to the map's pixels.
    pub(crate) outline: Outline,
}

/// What a text object shows.
pub struct ObjectText {
    /// Its words.
    pub words: String,
    /// The height of an em, in pixels.
    pub size: f32,
    /// The colour of its letters.
    pub color: Color,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether its lines are broken to fit the object.
    pub wraps: bool,
    /// Where in the object it lies, on each axis: 0 at the start, 0.5 in the middle, 1 at the end.
    pub alignment: Vec2,
}

impl Object {
    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.outline.transform.translation
    }

    /// Its width and height in Tiled.
    pub fn size(&self) -> Vec2 {
        self.outline.size
    }

    /// Its outline, centred on the origin and not turned.
    pub fn shape(&self) -> Shape {
        self.outline.shape(Mat2::IDENTITY)
    }

    /// The points of a polygon or a polyline. Other objects have none.
    pub fn points(&self) -> Vec<Vec2> {
        self.outline.points().collect()
    }
}
