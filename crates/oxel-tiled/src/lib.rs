//! Reads maps from the Tiled editor into plain data.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! [`read_map`] works in three steps: `sanitize` checks and rewrites each XML file, `parse` hands
//! the result to the `tiled` crate, and `read` turns that crate's output into a [`Map`] of
//! pictures, colliders and objects. Whatever makes a map unusable is found by then.
//!
//! Every error is a message that says what is wrong and what to do about it.

mod budget;
mod cell_data;
mod collider;
mod color;
mod files;
mod grid;
mod map;
mod merge;
mod object;
mod outline;
mod parse;
mod picture;
mod properties;
mod read;
mod sanitize;
mod tile;
mod tile_cache;
mod xml_element;

pub use collider::{Collider, CollisionSettings};
pub use files::ReadFile;
pub use grid::TileGrid;
pub use map::{Layer, Map};
pub use object::Object;
pub use picture::{Picture, PictureContent};
pub use properties::FromProperty;
pub use read::read_map;
pub use tile::{PlacedTile, Tile, TileImage};
