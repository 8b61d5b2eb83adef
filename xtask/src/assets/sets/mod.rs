//! The sources of the assets: one module for each folder of `examples/assets`.

mod adventure;
mod coin_box;
mod kit;
mod lane_defence;
mod maze;
mod meadow;
mod platformer;
mod playground;
mod shooter;

use super::Asset;

pub const ALL: &[(&str, &[(&str, Asset)])] = &[
    ("adventure", adventure::ASSETS),
    ("coin-box", coin_box::ASSETS),
    ("kit", kit::ASSETS),
    ("lane-defence", lane_defence::ASSETS),
    ("maze", maze::ASSETS),
    ("platformer", platformer::ASSETS),
    ("platformer/meadow", meadow::ASSETS),
    ("playground", playground::ASSETS),
    ("shooter", shooter::ASSETS),
];
