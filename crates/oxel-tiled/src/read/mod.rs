//! Turns the elements of a map's files into a [`Map`](crate::Map). `map` starts that, and each module builds on those
//! before it.

mod attributes;
mod json;

mod cell_data;
mod properties;
mod reader;

mod shapes;
mod tilesets;

mod layer_reader;
mod objects;
mod tile_layers;

mod layers;
mod map;

pub use self::map::read_map;
pub use self::reader::Folder;
