//! Reads maps from the Tiled editor into plain data.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Each file is parsed once, into the elements of Tiled's XML format; `json` gives the other format the same form.
//! [`read_map`] turns those into a [`Map`] of layers, colliders and objects. Whatever makes a map unusable is found by
//! then, and each limit is checked before the work that it guards.
//!
//! Every error is a message that says what is wrong and what to do about it.

// What a map is.
mod cells;
mod collider;
mod grid;
mod image;
mod likeness;
mod map;
mod merge;
mod object;
mod outline;
mod properties;
mod tile;
mod tile_layer;
mod tileset;

mod budget;
mod read;

pub use collider::{Collider, ColliderShape, CollisionSettings};
pub use grid::Grid;
pub use image::Image;
pub use map::{Layer, LayerContent, Look, Map};
pub use merge::ColliderMerger;
pub use object::{Object, ObjectText};
pub use properties::{FromProperty, Properties};
pub use read::{Folder, read_map};
pub use tile::{FlippedTile, Flips, PlacedTile, Tile};
pub use tile_layer::TileLayer;
