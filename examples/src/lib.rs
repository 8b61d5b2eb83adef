//! An arcade of demo games, written with Oxel's public API alone.

pub mod adventure;
mod arcade;
pub mod coin_box;
mod demo;
pub mod kit;
pub mod lane_defence;
pub mod maze;
mod menu;
pub mod palette;
pub mod platformer;
pub mod playground;
pub mod shooter;

use oxel::Color;

pub use self::arcade::arcade;
pub use self::demo::{Bot, Demo};

/// Every demo, in the order of the menu.
pub const DEMOS: &[Demo] =
    &[platformer::DEMO, lane_defence::DEMO, shooter::DEMO, maze::DEMO, coin_box::DEMO, playground::DEMO, adventure::DEMO];

/// Has the tests compile and run every Rust sample of the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident)*) => {$(
            #[doc = include_str!(concat!("../../docs/", stringify!($name), ".md"))]
            mod $name {}
        )*};
    }
    pages!(assets cameras characters collision demos drawing hooks levels light markup particles physics porting);
    pages!(input layout menus saves scenes tasks translation);
    pages!(editing editors joints paths sheets tilemaps);
    pages!(browser crashes dialect sound tags testing text textures touch tutorial window);

    #[doc = include_str!("../../docs/fraxel-names.md")]
    mod fraxel_names {}

    #[doc = include_str!("../../README.md")]
    mod readme {}
}
