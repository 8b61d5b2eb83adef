//! A tile: its animation, and where Tiled draws it.

use std::f32::consts::FRAC_PI_3;
use std::sync::Arc;

use glam::{Affine2, BVec2, Mat2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::Crop;

use crate::image::Image;
use crate::outline::Outline;
use crate::properties::{Properties, PropertySet};

/// One tile of a tileset.
pub struct Tile {
    /// The name of its tileset.
    pub tileset: Arc<str>,
    /// Its ID in that tileset.
    pub id: u32,
    /// In pixels. Every frame is drawn at this size.
    pub size: Vec2,
    pub(crate) data: Arc<TileData>,
    /// A still tile has one.
    pub(crate) frames: Vec<TileFrame>,
    pub(crate) fitting: Fitting,
}

/// What a tileset says of one of its tiles.
#[derive(Default)]
pub(crate) struct TileData {
    pub class: Arc<str>,
    pub properties: Properties,
    /// Without the defaults of its class, which an object of another class does not inherit.
    pub own_properties: Option<Arc<PropertySet>>,
    /// What was drawn in the collision editor, each shape with its own properties.
    pub collision_shapes: Vec<(Outline, Properties)>,
    /// The ID of the tile that each frame shows, and its milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// The picture of a tile in a collection.
    pub picture: Option<(Arc<Image>, Crop)>,
}

pub(crate) struct TileFrame {
    pub image: Arc<Image>,
    pub crop: Crop,
    /// The millisecond at which it ends.
    pub end: u64,
}

/// How a tileset has its tiles placed.
#[derive(Clone, Copy)]
pub(crate) struct Fitting {
    /// Its Drawing Offset.
    pub offset: Vec2,
    /// Its Fill Mode is Preserve Aspect Ratio.
    pub keeps_aspect: bool,
    /// Its Tile Render Size is Map Grid Size.
    pub fills_cell: bool,
    /// Its Object Alignment, as fractions of an object's size from the top left.
    pub alignment: Option<Vec2>,
}

/// The four highest bits of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Mirrors it on each axis.
    pub mirror: BVec2,
    /// Swaps x and y before any mirroring. On a hexagonal map it turns the tile by a sixth instead.
    pub diagonal: bool,
    /// Turns it by a third, on a hexagonal map only.
    pub by_third: bool,
}

/// A tile as a cell or an object has it.
#[derive(Clone)]
pub struct FlippedTile {
    /// The tile as its tileset has it.
    pub tile: Arc<Tile>,
    /// How it is flipped.
    pub flips: Flips,
}

/// A tile that is flipped, scaled and moved.
#[derive(Clone)]
pub struct PlacedTile {
    /// The tile and its flips.
    pub source: FlippedTile,
    /// From the tile's own pixels to where they are drawn.
    pub transform: Affine2,
}

impl Tile {
    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.data.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.data.properties
    }

    /// What it shows once its animation, which loops, has run for `seconds`.
    pub fn frame_at(&self, seconds: f64) -> (&Image, Crop) {
        let loop_millis = self.frames.last().map_or(0, |frame| frame.end);
        // `seconds` is a sum of time steps, which rounding can leave just short of a frame's end.
        // The extra 0.01 ms keeps the next frame from coming a step late.
        let millis = ((seconds * 1000.0 + 0.01) as u64) % loop_millis;
        let frame = &self.frames[self.frames.partition_point(|frame| frame.end <= millis)];
        (&frame.image, frame.crop)
    }

    /// Decodes the images of all its frames, or says why that fails.
    pub fn load(&self) -> Result<(), String> {
        self.frames.iter().try_for_each(|frame| frame.image.bitmap().map(drop).map_err(String::clone))
    }
}

impl FlippedTile {
    /// Tells it from any other while it lasts.
    pub fn identity(&self) -> (usize, Flips) {
        (Arc::as_ptr(&self.tile).addr(), self.flips)
    }

    /// Fitted into a box of `size` whose bottom-left corner is `anchor`.
    /// A diagonal flip swaps the box's width and height, and leaves that corner where it is.
    pub(crate) fn placed(self, anchor: Vec2, size: Vec2, is_hexagonal: bool) -> PlacedTile {
        let (tile, Flips { mirror, diagonal, by_third }) = (&self.tile, self.flips);
        let stretch = size / tile.size;
        let scale = if tile.fitting.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        let swap = if diagonal && !is_hexagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mut flip = Mat2::from_diagonal(Vec2::select(mirror, Vec2::NEG_ONE, Vec2::ONE)) * swap;
        if is_hexagonal {
            flip = match (diagonal, by_third) {
                (false, false) => flip,
                (true, false) => Mat2::from_angle(FRAC_PI_3) * flip,
                (false, true) => Mat2::from_angle(2.0 * FRAC_PI_3) * flip,
                (true, true) => -flip,
            };
        }
        let middle = anchor + swap * size * Vec2::new(0.5, -0.5) + tile.fitting.offset * scale;
        let transform = Affine2::from_mat2_translation(flip * Mat2::from_diagonal(scale), middle)
            * Affine2::from_translation(tile.size * -0.5);
        PlacedTile { source: self, transform }
    }
}

impl PlacedTile {
    /// The box around where it is drawn.
    pub fn bounds(&self) -> Aabb {
        let size = self.source.tile.size;
        let corners = [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size];
        Aabb::around(&corners.map(|corner| self.transform.transform_point2(corner)))
    }
}
