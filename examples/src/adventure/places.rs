//! The rooms of the world, each a map for the Tiled editor.

use oxel::prelude::*;
use serde::{Deserialize, Serialize};

const MAPS: [(&str, TiledMap); 9] = [
    ("village", tiled_map!("assets/adventure/village.tmx")),
    ("meadow", tiled_map!("assets/adventure/meadow.tmx")),
    ("marsh", tiled_map!("assets/adventure/marsh.tmx")),
    ("ruins", tiled_map!("assets/adventure/ruins.tmx")),
    ("hall", tiled_map!("assets/adventure/hall.tmx")),
    ("chapel", tiled_map!("assets/adventure/chapel.tmx")),
    ("cistern", tiled_map!("assets/adventure/cistern.tmx")),
    ("vault", tiled_map!("assets/adventure/vault.tmx")),
    ("lair", tiled_map!("assets/adventure/lair.tmx")),
];

/// Where the heroes come into a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The name of its map.
    pub room: String,
    /// The name of an object of the class `Entrance`: a neighbouring room's, or `"shrine"`.
    pub entrance: String,
}

impl Place {
    /// By the names of a room and of one of its entrances.
    pub fn new(room: &str, entrance: &str) -> Self {
        Self { room: room.to_owned(), entrance: entrance.to_owned() }
    }

    /// Its map and its point in that, unless it names something that is not there, as an edited save may.
    pub fn find(&self) -> Option<(TiledMap, Vec2)> {
        let map = map_of(&self.room)?;
        let is_entrance = |object: &MapObject| object.class() == "Entrance" && object.name() == self.entrance;
        Some((map, map.objects().into_iter().find(is_entrance)?.center()))
    }
}

impl Default for Place {
    fn default() -> Self {
        Self::new("village", "start")
    }
}

pub fn map_of(room: &str) -> Option<TiledMap> {
    MAPS.iter().find(|(name, _)| *name == room).map(|&(_, map)| map)
}
