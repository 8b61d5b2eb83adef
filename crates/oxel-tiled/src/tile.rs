//! A tile: its animation, and where Tiled draws it.

use std::sync::Arc;

use glam::{Affine2, BVec2, Mat2, Vec2};
use oxel_render::{Bitmap, Crop};
use tiled::Properties;

use crate::outline::Outline;

/// One tile of a tileset.
pub struct Tile {
    /// In pixels. Every frame is drawn at this size.
    pub size: Vec2,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    /// What was drawn in the collision editor, each shape with its own properties.
    pub(crate) collision_shapes: Vec<(Outline, Properties)>,
    /// The frames of its animation, each with the millisecond at which it ends. A still tile has one.
    pub(crate) frames: Vec<(TileImage, u64)>,
    /// Its tileset's Drawing Offset.
    pub(crate) offset: Vec2,
    /// Whether its tileset's Fill Mode is Preserve Aspect Ratio.
    pub(crate) keeps_aspect: bool,
}

/// The part of an image that a tile shows.
pub struct TileImage {
    /// The whole image, which other tiles may share.
    pub bitmap: Arc<Bitmap>,
    /// The tile's part of it.
    pub crop: Crop,
}

/// A tile that is flipped, scaled and moved.
pub struct PlacedTile {
    /// The tile as its tileset has it.
    pub tile: Arc<Tile>,
    /// From the tile's own pixels to where they are drawn.
    pub transform: Affine2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Flips {
    /// Swaps x and y, before any mirroring.
    pub diagonal: bool,
    pub mirror: BVec2,
}

impl Tile {
    /// What it shows once its animation, which loops, has run for `seconds`.
    pub fn frame_at(&self, seconds: f64) -> &TileImage {
        let loop_millis = self.frames.last().map_or(0, |&(_, end)| end);
        // `seconds` is a sum of time steps, which rounding can leave just short of a frame's end.
        // The extra 0.01 ms keeps the next frame from coming a step late.
        let millis = ((seconds * 1000.0 + 0.01) as u64).checked_rem(loop_millis);
        let index = millis.map_or(0, |millis| self.frames.partition_point(|&(_, end)| end <= millis));
        &self.frames[index].0
    }

    /// The transform from its own pixels to a box of `size` whose bottom-left corner is the origin.
    /// A diagonal flip swaps the box's width and height, and leaves that corner where it is.
    pub(crate) fn fit_to_box(&self, size: Vec2, flips: Flips) -> Affine2 {
        let stretch = size / self.size;
        let scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        let swap = if flips.diagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mirror = Mat2::from_diagonal(Vec2::select(flips.mirror, Vec2::NEG_ONE, Vec2::ONE));
        let middle = swap * size * Vec2::new(0.5, -0.5) + self.offset * scale;
        Affine2::from_mat2_translation(mirror * swap * Mat2::from_diagonal(scale), middle)
            * Affine2::from_translation(self.size * -0.5)
    }
}

impl PlacedTile {
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        let size = self.tile.size;
        [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size].map(|corner| self.transform.transform_point2(corner))
    }
}
