//! [`TiledWorld`], the asset.

use std::path::Path;

use glam::Vec2;
use oxel_documents::{Document, WorldEntry, path_beside, world_entries};
use oxel_geometry::IntoVec2;
use oxel_tiled::Map;

use super::map::TiledMap;
use crate::assets::handle::asset;
use crate::assets::slot::{Decode, NamedFiles};
use crate::assets::source::Source;
use crate::base::rect::Rect;

asset! {
    /// A world from the Tiled editor: several maps, each at its place. A map is decoded only when it is first needed.
    ///
    /// Embed one with [`tiled_world!`](crate::tiled_world), or read one with [`load_tiled_world`]. One that cannot be
    /// decoded has no maps; [`load`](Self::load) says why.
    TiledWorld(WorldMaps),
    /// Reads a .world file now.
    load_tiled_world
}

/// Embeds a Tiled world in the program, with all its maps and what those need:
/// `const LAND: TiledWorld = tiled_world!("assets/land.world");`.
///
/// The path starts at the folder of the game's `Cargo.toml`. A missing map is a compile error.
#[macro_export]
macro_rules! tiled_world {
    ($path:literal) => {
        $crate::__embed_bundle!(TiledWorld, WorldSlot, $path, $crate::__private::Decode::decode)
    };
}

/// A map at its place in a [`TiledWorld`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldMap {
    /// The map. Its name is its path from the world's folder.
    pub map: TiledMap,
    /// Where its origin is in the world: the position at which to mount it.
    pub position: Vec2,
    size: Option<Vec2>,
}

impl WorldMap {
    /// The pixels of the world that it covers. This decodes the map.
    pub fn bounds(self) -> Rect {
        let stated = Rect { min: Vec2::ZERO, max: self.size.unwrap_or_default() };
        // One that is broken keeps its place, so that a game gets to mount it and hears what is wrong.
        let own = self.map.load().map_or(stated, |_| self.map.bounds());
        Rect { min: self.position + own.min, max: self.position + own.max }
    }

    /// Whether it may cover a point, by the world's file alone. An infinite map reaches to either side of its origin.
    fn is_near(self, point: Vec2) -> bool {
        self.size.is_none_or(|size| (point - self.position).abs().cmple(size).all())
    }
}

/// What a world's file holds.
pub struct WorldMaps(Vec<WorldMap>);

impl Decode for WorldMaps {
    const NOUN: &'static str = "world";

    fn decode(bytes: &[u8], source: &Source) -> Result<Self, String> {
        static MAPS: NamedFiles<Map> = NamedFiles::new();
        let place = |WorldEntry { file, position, size }| {
            let source =
                source.beside(Map::NOUN, &path_beside(Path::new(""), &file)).map_err(|error| error.to_string())?;
            Ok(WorldMap {
                map: TiledMap::embedded(MAPS.slot(&file, source)),
                position: position.into(),
                size: size.map(Vec2::from),
            })
        };
        let entries = world_entries(&Document::parse_json(bytes)?, &source.siblings())?;
        entries.into_iter().map(place).collect::<Result<_, _>>().map(Self)
    }

    #[cfg(feature = "dev")]
    fn can_replace(&self, old: &Self) -> bool {
        self.0 == old.0
    }
}

impl TiledWorld {
    /// All its maps: those that it lists, and then those that its patterns find.
    pub fn maps(self) -> Vec<WorldMap> {
        self.0.get().map(|maps| maps.0.clone()).unwrap_or_default()
    }

    /// The first of its maps that covers a point. On the line between two, it is the one to the right or below.
    ///
    /// It decodes only the maps that are near the point.
    pub fn map_at(self, point: impl IntoVec2) -> Option<WorldMap> {
        let point = point.into_vec2();
        let covers =
            |map: &WorldMap| map.is_near(point) && map.bounds().contains(point) && point.cmplt(map.bounds().max).all();
        self.0.get().ok()?.0.iter().copied().find(covers)
    }
}
