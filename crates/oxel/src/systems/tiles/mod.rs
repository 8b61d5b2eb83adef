//! Levels from the Tiled editor.
//!
//! `oxel-tiled` reads a map and finds all that can be wrong with it. This module is what a game
//! sees of the result: the asset, its objects, and the component that mounts and draws it.

pub(crate) mod component;
pub(crate) mod draw;
pub(crate) mod map;
pub(crate) mod object;
pub(crate) mod properties;
