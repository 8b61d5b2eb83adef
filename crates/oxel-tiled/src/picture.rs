//! What a layer or a tile object looks like.

use std::sync::Arc;

use glam::{BVec2, Vec2};
use oxel_render::{Bitmap, Color};

use crate::grid::TileGrid;
use crate::tile::PlacedTile;

/// All that is needed to draw a tile layer, an image layer or a tile object.
pub struct Picture {
    /// What is drawn.
    pub content: PictureContent,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// On each axis, 1 moves with the map and 0 stays on the screen.
    pub parallax: Vec2,
    /// When the middle of the screen is at this point of the map, parallax moves nothing.
    pub parallax_origin: Vec2,
    /// What its colours are multiplied by. The alpha includes the opacity.
    pub tint: Color,
}

/// What a [`Picture`] shows.
pub enum PictureContent {
    /// The tile of a tile object.
    Tile(PlacedTile),
    /// The cells of a tile layer.
    Grid(TileGrid),
    /// The image of an image layer.
    Image {
        /// Its pixels.
        bitmap: Arc<Bitmap>,
        /// Whether it repeats without end, on each axis.
        repeats: BVec2,
    },
}

impl Picture {
    pub(crate) fn of_tile(tile: PlacedTile, tint: Color) -> Self {
        Self {
            content: PictureContent::Tile(tile),
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            tint,
        }
    }
}
