//! The sources of the assets: one module for each folder of `examples/assets`.

mod kit;
mod platformer;

use super::Asset;

pub const ALL: &[(&str, &[(&str, Asset)])] = &[("kit", kit::ASSETS), ("platformer", platformer::ASSETS)];
