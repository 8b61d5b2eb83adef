//! Finds ways round walls on a grid.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Each open cell has a point on which a walker can stand, and is linked to the neighbours that it can walk to from
//! there. A search over those links gives a route, which is then straightened. Every line is tested against the true
//! edges of the walls, so the cells limit only how narrow a gap is found.
//!
//! An answer depends on the terrain and the question alone, and never on what was asked before.

mod lattice;
mod layout;
mod navigator;
mod search;
mod walls;

pub use lattice::{Terrain, TerrainVisitor};
pub use layout::Layout;
pub use navigator::Navigator;
