//! Maps of tiles: `<tilemap>`, and levels from the Tiled editor.
//!
//! `oxel-tiled` reads a map and finds all that can be wrong with it. This module is what a game
//! sees of the result: the asset, its objects, and the component that mounts and draws it.

// The colliders of cells, which both kinds of map keep in the same way.
pub(crate) mod cell_colliders;
pub(crate) mod cells;
mod pieces;

#[cfg(feature = "dev")]
pub(crate) mod reload;
pub(crate) mod solid;
pub(crate) mod tilemap;
pub(crate) mod tileset;

pub(crate) mod component;
pub(crate) mod draw;
pub(crate) mod layer;
mod level;
pub(crate) mod map;
pub(crate) mod object;
pub(crate) mod properties;
pub(crate) mod tile;
pub(crate) mod world;

pub(crate) mod hits;
