//! [`TiledMap`], the asset.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use oxel_geometry::{IntoVec2, Number};
use oxel_render::Color;
use oxel_tiled::{FlippedTile, Flips, Folder, Map, Tile};

use super::cells::cell_of;
use super::object::MapObject;
use super::properties::{MapProperty, found_or_warn};
use super::tile::MapTile;
use crate::assets::handle::asset;
use crate::assets::slot::Decode;
use crate::assets::source::Source;
use crate::base::error::Error;
use crate::base::rect::Rect;

asset! {
    /// A level from the Tiled editor, with its tilesets, templates and images. [`TiledLevel`](crate::TiledLevel) mounts it.
    ///
    /// Embed one with [`tiled_map!`](crate::tiled_map), or read one with [`load_tiled_map`]. The
    /// getters of one that cannot be decoded give zero or nothing; [`load`](Self::load) says why.
    TiledMap(Map),
    /// Reads a map in XML or JSON now, and the files that it names.
    load_tiled_map
}

/// Embeds a Tiled map in the program, with its tilesets, templates, images and project file:
/// `const CAVE: TiledMap = tiled_map!("assets/cave.tmx");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing map, tileset or template is a compile error:
///
/// ```compile_fail
/// const CAVE: oxel::TiledMap = oxel::tiled_map!("assets/no-such-file.tmx");
/// ```
#[macro_export]
macro_rules! tiled_map {
    ($path:literal) => {
        $crate::__embed_bundle!(TiledMap, MapSlot, $path, $crate::__private::Decode::decode)
    };
}

impl Decode for Map {
    const NOUN: &'static str = "map";

    fn decode(bytes: &[u8], source: &Source) -> Result<Self, String> {
        oxel_tiled::read_map(bytes, source)
    }

    #[cfg(feature = "dev")]
    fn can_replace(&self, old: &Self) -> bool {
        self.is_laid_out_like(old)
    }
}

impl Folder for Source {
    fn read(&self, noun: &str, path: &Path) -> Result<Cow<'static, [u8]>, String> {
        self.read_beside(noun, path).map_err(|error| error.to_string())
    }

    fn project(&self) -> Option<PathBuf> {
        self.tiled_project()
    }
}

impl TiledMap {
    /// The pixels that its grid covers, as for a camera's `limit`. For an infinite map, those of its tiles.
    pub fn bounds(self) -> Rect {
        self.read_or_default(|map| Rect { min: map.bounds.min, max: map.bounds.max })
    }

    /// The size of one cell of its grid, in pixels.
    pub fn tile_size(self) -> Vec2 {
        self.read_or_default(|map| map.grid.tile_size)
    }

    /// The column and the row of the cell that holds a point of the map, whatever its orientation.
    pub fn cell_at(self, point: impl IntoVec2) -> (i32, i32) {
        self.read_or_default(|map| map.grid.cell_at(point.into_vec2())).into()
    }

    /// The middle of a cell, in the map's pixels.
    pub fn cell_center(self, column: impl Number, row: impl Number) -> Vec2 {
        self.read_or_default(|map| map.grid.center(cell_of(column, row)))
    }

    /// A tile by the name of its tileset and its ID there, as for [`TileLayer::set_cell`](crate::TileLayer::set_cell).
    /// If there is none, a warning says why.
    #[track_caller]
    pub fn tile(self, tileset: &str, id: u32) -> Option<MapTile> {
        self.find_tile(|map| map.tile(tileset, id))
    }

    /// The first tile in its tilesets that has a class. If there is none, a warning says so.
    #[track_caller]
    pub fn tile_of_class(self, class: &str) -> Option<MapTile> {
        self.find_tile(|map| map.tile_of_class(class))
    }

    #[track_caller]
    fn find_tile(self, find: impl FnOnce(&Map) -> Result<Arc<Tile>, String>) -> Option<MapTile> {
        let found =
            find(&*self.decoded().ok()?).map(|tile| Some(MapTile(FlippedTile { tile, flips: Flips::default() })));
        found_or_warn(found, format_args!("the map \"{}\"", self.name()))
    }

    /// Its background colour, if it has one, as for the `background` of `<Game>`. The level does not draw it.
    pub fn background(self) -> Option<Color> {
        self.read_or_default(|map| map.background)
    }

    /// The objects of all its layers, from the back layer to the front.
    pub fn objects(self) -> Vec<MapObject> {
        self.read_or_default(|map| map.objects().cloned().map(MapObject).collect())
    }

    /// A custom property of the map itself, as [`MapObject::property`] gives an object's.
    #[track_caller]
    pub fn property<T: MapProperty>(self, name: &str) -> Option<T> {
        let found = self.decoded().ok()?.properties.get(name);
        found_or_warn(found, format_args!("the map \"{}\"", self.name()))
    }

    pub(super) fn decoded(self) -> Result<Arc<Map>, Error> {
        self.0.get()
    }

    fn read_or_default<T: Default>(self, read: impl FnOnce(&Map) -> T) -> T {
        self.decoded().map(|map| read(&map)).unwrap_or_default()
    }
}
