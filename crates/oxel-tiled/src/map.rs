//! A map that has been read, and its layers.

use std::sync::Arc;

use glam::{BVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::{BlendMode, Color};

use crate::collider::Collider;
use crate::grid::Grid;
use crate::image::Image;
use crate::object::Object;
use crate::properties::Properties;
use crate::tile::Tile;
use crate::tile_layer::TileLayer;
use crate::tileset::Tileset;

/// A map that has passed every check, with the images that it uses decoded and its colliders worked out.
pub struct Map {
    /// The pixels that its grid covers. For an infinite map, those of its tiles, or just the origin if it has none.
    pub bounds: Aabb,
    /// Where its cells lie.
    pub grid: Grid,
    /// Its background colour, if it has one.
    pub background: Option<Color>,
    /// From the back to the front. A group is replaced by the layers in it.
    pub layers: Vec<Layer>,
    /// Those of the map itself.
    pub properties: Properties,
    /// What is wrong with it that does not keep it from being used.
    pub warnings: Vec<String>,
    pub(crate) tilesets: Vec<Arc<Tileset>>,
}

/// A tile, image or object layer, with the settings of the groups around it applied.
pub struct Layer {
    /// Its name, which may be empty.
    pub name: Arc<str>,
    /// How it is drawn.
    pub look: Look,
    /// What it holds.
    pub content: LayerContent,
    /// Those of its tiles, and of its objects that have no class.
    pub colliders: Vec<Collider>,
}

/// How a layer is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    /// Whether it and its groups are shown in Tiled.
    pub is_visible: bool,
    /// On each axis, 1 moves with the map and 0 stays on the screen.
    pub parallax: Vec2,
    /// When the middle of the screen is at this point of the map, parallax moves nothing.
    pub parallax_origin: Vec2,
    /// What its colours are multiplied by. The alpha includes the opacity.
    pub tint: Color,
    /// How it combines with what lies behind it.
    pub blend: BlendMode,
}

/// What a [`Layer`] holds.
pub enum LayerContent {
    /// The cells of a tile layer.
    Tiles(TileLayer),
    /// What an image layer shows.
    Image {
        /// It has none until one is chosen in Tiled.
        image: Option<Arc<Image>>,
        /// Where its top-left corner is.
        position: Vec2,
        /// Whether it repeats without end, on each axis.
        repeats: BVec2,
    },
    /// Those of an object layer.
    Objects {
        /// In the order of the file.
        objects: Vec<Arc<Object>>,
        /// Whether they are drawn in the order of their y, which Tiled calls Top Down.
        sorts_by_y: bool,
    },
}

impl Map {
    /// The objects of all its layers, from the back layer to the front.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Objects { objects, .. } => &objects[..],
            _ => &[],
        })
    }

    /// A tile by the name of its tileset and its ID there.
    pub fn tile(&self, tileset: &str, id: u32) -> Result<Arc<Tile>, String> {
        let unknown = || {
            let names: Vec<&str> = self.tilesets.iter().map(|set| &*set.name).collect();
            format!("it has no tileset {tileset:?}; give one of {names:?}")
        };
        self.tilesets.iter().find(|set| *set.name == *tileset).ok_or_else(unknown)?.tile(id)
    }

    /// The first tile of a class in any of its tilesets.
    pub fn tile_of_class(&self, class: &str) -> Result<Arc<Tile>, String> {
        let in_set =
            |set: &Arc<Tileset>| set.data.iter().find(|(_, data)| *data.class == *class).map(|(&id, _)| set.tile(id));
        let unknown = || Err(format!("none of its tiles has the class {class:?}; give one that class in Tiled"));
        self.tilesets.iter().find_map(in_set).unwrap_or_else(unknown)
    }
}
