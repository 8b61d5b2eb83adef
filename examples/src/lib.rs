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
pub const DEMOS: &[Demo] = &[
    platformer::DEMO,
    lane_defence::DEMO,
    shooter::DEMO,
    maze::DEMO,
    coin_box::DEMO,
    playground::DEMO,
    adventure::DEMO,
];

/// Has the tests compile and run every Rust sample of the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident)*) => {$(
            #[doc = include_str!(concat!("../../docs/", stringify!($name), ".md"))]
            mod $name {}
        )*};
    }
    pages!(animation assets browser cameras characters collision colors crashes demos dialect drawing editing editors);
    pages!(game hit hooks input joints layout levels light markup menus nodes particles paths pen physics players);
    pages!(pointer porting queries random recipes replays saves scenes scripts sheets signals sound tags tasks testing);
    pages!(text textures tilemaps timers touch translation tutorial tweens window);

    #[doc = include_str!("../../docs/fraxel-names.md")]
    mod fraxel_names {}

    #[doc = include_str!("../../README.md")]
    mod readme {}
}
