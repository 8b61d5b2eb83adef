//! The pictures of tiles, and where Tiled puts them.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, Mat2, UVec2, Vec2};
use oxel_render::{Bitmap, Crop};
use rustc_hash::FxHashMap;
use tiled::{FillMode, Image, Properties, Tileset};

use super::Refusable;
use super::budget::Budget;
use super::outline::Outline;
use crate::assets::{Source, unusable};

/// One tile of a tileset.
pub(super) struct Tile {
    /// In pixels. Every frame is drawn at this size.
    pub size: Vec2,
    pub class: String,
    pub properties: Properties,
    /// What was drawn in the collision editor, each with its own properties.
    pub shapes: Vec<(Outline, Properties)>,
    /// At least one, each with the millisecond at which it ends.
    frames: Vec<(Part, u64)>,
    offset: Vec2,
    keeps_aspect: bool,
}

pub(super) type Part = (Arc<Bitmap>, Crop);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    /// Swaps x and y, before the others.
    pub diagonal: bool,
    pub mirror: BVec2,
}

impl Tile {
    pub fn frame_at(&self, seconds: f64) -> &Part {
        let length = self.frames.last().map_or(0, |&(_, end)| end);
        // The nudge keeps the rounding of a sum of steps from holding a frame back.
        let now = ((seconds * 1000.0 + 0.01) as u64).checked_rem(length);
        &self.frames[now.map_or(0, |now| self.frames.partition_point(|&(_, end)| end <= now))].0
    }

    /// From its own pixels to a box of `size` whose bottom-left corner is the origin. A diagonal flip keeps that corner.
    pub fn placement(&self, size: Vec2, flips: Flips) -> Affine2 {
        let stretch = size / self.size;
        let scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        let swap = if flips.diagonal { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mirror = Mat2::from_diagonal(Vec2::select(flips.mirror, Vec2::NEG_ONE, Vec2::ONE));
        let middle = swap * size * Vec2::new(0.5, -0.5) + self.offset * scale;
        Affine2::from_mat2_translation(mirror * swap * Mat2::from_diagonal(scale), middle)
            * Affine2::from_translation(self.size * -0.5)
    }
}

/// The tiles and images that a map uses, each made once.
pub(super) struct Library<'a> {
    source: &'a Source,
    tiles: FxHashMap<(*const Tileset, u32), Arc<Tile>>,
    images: FxHashMap<PathBuf, Arc<Bitmap>>,
}

impl<'a> Library<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, tiles: FxHashMap::default(), images: FxHashMap::default() }
    }

    pub fn tile(&mut self, set: &Tileset, id: u32, budget: &mut Budget) -> Refusable<Arc<Tile>> {
        if let Some(tile) = self.tiles.get(&(set, id)) {
            return Ok(tile.clone());
        }
        let data = set.get_tile(id).map(|tile| (*tile).clone()).unwrap_or_default();
        let still = self.part(set, id, budget)?;
        let (size, mut frames, mut end) = (still.1.size.as_vec2(), Vec::new(), 0);
        for frame in data.animation.iter().flatten() {
            end += u64::from(frame.duration);
            frames.push((self.part(set, frame.tile_id, budget)?, end));
        }
        if frames.is_empty() {
            frames.push((still, 0));
        }
        let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
        let tile = Arc::new(Tile {
            size,
            shapes: shapes.map(|shape| (Outline::of(shape), shape.properties.clone())).collect(),
            class: data.user_type,
            properties: data.properties,
            frames,
            offset: IVec2::new(set.offset_x, set.offset_y).as_vec2(),
            keeps_aspect: set.fill_mode == FillMode::PreserveAspectFit,
        });
        self.tiles.insert((set, id), tile.clone());
        Ok(tile)
    }

    pub fn image(&mut self, image: &Image, budget: &mut Budget) -> Refusable<Arc<Bitmap>> {
        let refuse =
            |cause: &dyn std::fmt::Display| unusable("image", &image.source.to_string_lossy(), cause).to_string();
        if image.transparent_colour.is_some() {
            return Err(refuse(&"a Transparent Color is not supported; unset it, and save the image with alpha"));
        }
        if let Some(bitmap) = self.images.get(&image.source) {
            return Ok(bitmap.clone());
        }
        let bytes = self.source.read_beside("image", &image.source).map_err(|error| error.to_string())?;
        let bitmap = Arc::new(Bitmap::decode_as_stored(&bytes).map_err(|cause| refuse(&cause))?);
        budget.pixels.spend(bitmap.size().element_product().into())?;
        self.images.insert(image.source.clone(), bitmap.clone());
        Ok(bitmap)
    }

    fn part(&mut self, set: &Tileset, id: u32, budget: &mut Budget) -> Refusable<Part> {
        let missing = || format!("the tileset \"{}\" has no tile {id}; erase it, or add it to the tileset", set.name);
        let (bitmap, origin, size) = match &set.image {
            Some(image) => {
                let bitmap = self.image(image, budget)?;
                let origin = place_in_sheet(set, bitmap.size(), id)?.ok_or_else(missing)?;
                (bitmap, origin.as_ivec2(), UVec2::new(set.tile_width, set.tile_height).as_ivec2())
            }
            None => {
                let tile = set.get_tile(id).ok_or_else(missing)?;
                let (image, part) = tile.image.as_ref().zip(tile.image_rect).ok_or_else(missing)?;
                let bitmap = self.image(image, budget)?;
                // The image may have changed its size since the tileset was saved.
                let is_whole = (part.width, part.height) == (image.width, image.height);
                let size = if is_whole { bitmap.size().as_ivec2() } else { IVec2::new(part.width, part.height) };
                (bitmap, IVec2::new(part.x, part.y), size)
            }
        };
        if size.min_element() > 0 { Ok((bitmap, Crop { origin, size, ..Crop::default() })) } else { Err(missing()) }
    }
}

/// The top-left pixel of a tile in a tileset that is one image, if the image has that many.
fn place_in_sheet(set: &Tileset, image: UVec2, id: u32) -> Refusable<Option<UVec2>> {
    let pitch = UVec2::new(set.tile_width, set.tile_height) + set.spacing;
    let grid = (image + set.spacing).saturating_sub(UVec2::splat(set.margin)) / pitch;
    if ![0, grid.x].contains(&set.columns) {
        return Err(format!(
            "the tileset \"{}\" has {} columns, but its image now has {}; open the map in Tiled, adjust its tiles and save both",
            set.name, set.columns, grid.x
        ));
    }
    Ok((id < grid.element_product()).then(|| UVec2::new(id % grid.x, id / grid.x) * pitch + set.margin))
}
