//! Levels from the Tiled editor.
//!
//! A map's files pass `screen`, then the `tiled` crate, and `read` makes a [`Plan`] of the result.
//! Everything that can be wrong with a map is found by then, so `component` and `draw` just follow the plan.

mod budget;
mod cell_data;
pub(crate) mod component;
mod draw;
pub(crate) mod object;
mod outline;
mod parse;
pub(crate) mod properties;
mod read;
mod screen;
mod solids;
mod tiles;

use std::fmt::Display;
use std::sync::Arc;

use glam::Vec2;

use self::draw::Picture;
use self::properties::MapProperty;
use self::solids::Solid;
use crate::assets::{Decode, Source, asset};
use crate::{Color, MapObject, Rect};

/// Why a map cannot be used, and what to do about it.
type Refusable<T = ()> = Result<T, String>;

asset! {
    /// A level from the Tiled editor, with its tilesets, templates and images. [`TiledLevel`](crate::TiledLevel) mounts it.
    ///
    /// Embed one with [`tiled_map!`](crate::tiled_map), or read one with [`load_tiled_map`]. The
    /// getters of one that cannot be decoded give zero or nothing; [`load`](Self::load) says why.
    TiledMap(Plan),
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

/// A map, checked and ready to mount.
pub struct Plan {
    bounds: Rect,
    tile_size: Vec2,
    background: Option<Color>,
    properties: tiled::Properties,
    /// From the back to the front, with groups taken apart.
    layers: Vec<Layer>,
}

struct Layer {
    name: Arc<str>,
    picture: Option<Arc<Picture>>,
    solids: Vec<Solid>,
    objects: Vec<MapObject>,
    sorts_by_y: bool,
}

impl Decode for Plan {
    const NOUN: &'static str = "map";

    fn decode(bytes: &[u8], source: &Source) -> Result<Self, impl Display> {
        read::read(bytes, source)
    }
}

impl TiledMap {
    /// The pixels that its grid covers, as for a camera's `limit`. For an infinite map, those of its tiles.
    pub fn bounds(self) -> Rect {
        self.read(|plan| plan.bounds)
    }

    /// The size of one cell of its grid, in pixels.
    pub fn tile_size(self) -> Vec2 {
        self.read(|plan| plan.tile_size)
    }

    /// Its background colour, if it has one, as for the `background` of `<Game>`. The level does not draw it.
    pub fn background(self) -> Option<Color> {
        self.read(|plan| plan.background)
    }

    /// The objects of all its layers, from the back layer to the front.
    pub fn objects(self) -> Vec<MapObject> {
        self.read(|plan| plan.layers.iter().flat_map(|layer| &layer.objects).cloned().collect())
    }

    /// A custom property of the map itself, as [`MapObject::property`] gives an object's.
    #[track_caller]
    pub fn property<T: MapProperty>(self, name: &str) -> Option<T> {
        properties::get([&self.0.get().ok()?.properties], name, &format_args!("the map \"{}\"", self.name()))
    }

    fn read<T: Default>(self, read: impl FnOnce(&Plan) -> T) -> T {
        self.0.get().map(|plan| read(&plan)).unwrap_or_default()
    }
}

fn color(color: tiled::Color) -> Color {
    Color::from_bytes([color.red, color.green, color.blue, color.alpha])
}
