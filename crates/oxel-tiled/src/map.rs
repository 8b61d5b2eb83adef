//! A map that has been read, and its layers.

use std::sync::Arc;

use glam::Vec2;
use oxel_geometry::Aabb;
use oxel_render::Color;

use crate::collider::Collider;
use crate::object::Object;
use crate::picture::Picture;
use crate::properties::{FromProperty, find_property};

/// A map that has passed every check, with its images decoded and its colliders worked out.
pub struct Map {
    /// The pixels that its grid covers. For an infinite map, those of its tiles, or just the origin if it has none.
    pub bounds: Aabb,
    /// The size of one cell of its grid, in pixels.
    pub tile_size: Vec2,
    /// Its background colour, if it has one.
    pub background: Option<Color>,
    /// From the back to the front. A group is replaced by the layers in it.
    pub layers: Vec<Layer>,
    pub(crate) properties: tiled::Properties,
}

/// A tile, image or object layer, with the settings of the groups around it applied.
pub struct Layer {
    /// Its name, which may be empty.
    pub name: Arc<str>,
    /// Its tiles or its image. An object layer or a hidden layer has none.
    pub picture: Option<Arc<Picture>>,
    /// Those of its tiles, and of its objects that have no class.
    pub colliders: Vec<Collider>,
    /// In the order of the file.
    pub objects: Vec<Arc<Object>>,
    /// Whether its objects are drawn in the order of their y, which Tiled calls Top Down.
    pub sorts_by_y: bool,
}

impl Map {
    /// A custom property of the map itself, read as by [`Object::property`].
    pub fn property<T: FromProperty>(&self, name: &str) -> Result<Option<T>, String> {
        find_property([&self.properties], name)
    }
}
