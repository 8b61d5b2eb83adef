//! [`TiledMap`], the asset.

use std::sync::Arc;

use glam::Vec2;
use oxel_render::Color;
use oxel_tiled::Map;

use super::object::MapObject;
use super::properties::{MapProperty, warn_of_wrong_type};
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
    /// Reads a .tmx file now, and the files that it names.
    load_tiled_map
}

/// Embeds a Tiled map in the program, with its tilesets, templates and images:
/// `const CAVE: TiledMap = tiled_map!("assets/cave.tmx");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing file is a compile error:
///
/// ```compile_fail
/// const CAVE: oxel::TiledMap = oxel::tiled_map!("assets/no-such-file.tmx");
/// ```
#[macro_export]
macro_rules! tiled_map {
    ($path:literal) => {{
        static SLOT: $crate::__private::MapSlot =
            $crate::__private::MapSlot::bundled(&$crate::__private::map_files!($path));
        $crate::TiledMap::embedded(&SLOT)
    }};
}

impl Decode for Map {
    const NOUN: &'static str = "map";

    fn decode(bytes: &[u8], source: &Source) -> Result<Self, String> {
        oxel_tiled::read_map(bytes, &|noun, path| source.read_beside(noun, path).map_err(|error| error.to_string()))
            .map_err(|cause| cause.to_string())
    }
}

impl TiledMap {
    /// The pixels that its grid covers, as for a camera's `limit`. For an infinite map, those of its tiles.
    pub fn bounds(self) -> Rect {
        self.read_or_default(|map| Rect { min: map.bounds.min, max: map.bounds.max })
    }

    /// The size of one cell of its grid, in pixels.
    pub fn tile_size(self) -> Vec2 {
        self.read_or_default(|map| map.tile_size)
    }

    /// Its background colour, if it has one, as for the `background` of `<Game>`. The level does not draw it.
    pub fn background(self) -> Option<Color> {
        self.read_or_default(|map| map.background)
    }

    /// The objects of all its layers, from the back layer to the front.
    pub fn objects(self) -> Vec<MapObject> {
        self.read_or_default(|map| map.layers.iter().flat_map(|layer| &layer.objects).cloned().map(MapObject).collect())
    }

    /// A custom property of the map itself, as [`MapObject::property`] gives an object's.
    #[track_caller]
    pub fn property<T: MapProperty>(self, name: &str) -> Option<T> {
        let found = self.decoded().ok()?.property(name);
        warn_of_wrong_type(found, format_args!("the map \"{}\"", self.name()))
    }

    pub(super) fn decoded(self) -> Result<Arc<Map>, Error> {
        self.0.get()
    }

    fn read_or_default<T: Default>(self, read: impl FnOnce(&Map) -> T) -> T {
        self.decoded().map(|map| read(&map)).unwrap_or_default()
    }
}
