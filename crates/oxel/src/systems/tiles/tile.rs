//! The tiles of a Tiled map.

use std::fmt;

use oxel_tiled::FlippedTile;

use super::properties::{MapProperty, found_or_warn};

/// A tile of a [`TiledMap`](crate::TiledMap), with how it is flipped. Cloning is cheap.
///
/// Get one from [`TileLayer::cell`](crate::TileLayer::cell) or [`TiledMap::tile`](crate::TiledMap::tile).
#[derive(Clone)]
pub struct MapTile(pub(super) FlippedTile);

impl MapTile {
    /// The name of its tileset.
    pub fn tileset(&self) -> &str {
        &self.0.tile.tileset
    }

    /// Its ID in that tileset, as Tiled shows it.
    pub fn id(&self) -> u32 {
        self.0.tile.id
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        self.0.tile.class()
    }

    /// A custom property, as [`MapObject::property`](crate::MapObject::property) gives an object's.
    #[track_caller]
    pub fn property<T: MapProperty>(&self, name: &str) -> Option<T> {
        let owner = format_args!("tile {} of the tileset \"{}\"", self.id(), self.tileset());
        found_or_warn(self.0.tile.properties().get(name), owner)
    }

    /// The same, mirrored left to right.
    #[must_use]
    pub fn flipped_x(mut self) -> Self {
        self.0.flips.mirror.x ^= true;
        self
    }

    /// The same, mirrored top to bottom.
    #[must_use]
    pub fn flipped_y(mut self) -> Self {
        self.0.flips.mirror.y ^= true;
        self
    }
}

/// Two are equal if they are the same tile of one map, flipped alike.
impl PartialEq for MapTile {
    fn eq(&self, other: &Self) -> bool {
        self.0.identity() == other.0.identity()
    }
}

impl fmt::Debug for MapTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapTile").field("tileset", &self.tileset()).field("id", &self.id()).finish_non_exhaustive()
    }
}
