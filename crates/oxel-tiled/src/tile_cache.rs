//! Loads the tiles and images that a map uses, each only once.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use oxel_render::{Bitmap, Crop};
use rustc_hash::FxHashMap;
use tiled::{FillMode, Image, Tileset};

use crate::budget::Budget;
use crate::files::{ReadFile, unusable_file};
use crate::outline::Outline;
use crate::tile::{Tile, TileImage};

pub(crate) struct TileCache<'a> {
    read_file: ReadFile<'a>,
    /// By the tileset's address and the tile's id in it. A template's tileset has no index in the map to go by.
    tiles: FxHashMap<(*const Tileset, u32), Arc<Tile>>,
    images: FxHashMap<PathBuf, Arc<Bitmap>>,
}

impl<'a> TileCache<'a> {
    pub fn new(read_file: ReadFile<'a>) -> Self {
        Self { read_file, tiles: FxHashMap::default(), images: FxHashMap::default() }
    }

    pub fn tile(&mut self, set: &Tileset, id: u32, budget: &mut Budget) -> Result<Arc<Tile>, String> {
        if let Some(tile) = self.tiles.get(&(set, id)) {
            return Ok(tile.clone());
        }
        let data = set.get_tile(id).map(|tile| (*tile).clone()).unwrap_or_default();
        let still = self.tile_image(set, id, budget)?;
        let size = still.crop.size.as_vec2();
        let mut frames = Vec::new();
        let mut end = 0;
        for frame in data.animation.iter().flatten() {
            end += u64::from(frame.duration);
            frames.push((self.tile_image(set, frame.tile_id, budget)?, end));
        }
        if frames.is_empty() {
            frames.push((still, 0));
        }
        let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
        let tile = Arc::new(Tile {
            size,
            collision_shapes: shapes.map(|shape| (Outline::of(shape), shape.properties.clone())).collect(),
            class: data.user_type,
            properties: data.properties,
            frames,
            offset: IVec2::new(set.offset_x, set.offset_y).as_vec2(),
            keeps_aspect: set.fill_mode == FillMode::PreserveAspectFit,
        });
        self.tiles.insert((set, id), tile.clone());
        Ok(tile)
    }

    pub fn image(&mut self, image: &Image, budget: &mut Budget) -> Result<Arc<Bitmap>, String> {
        let path = &image.source;
        if image.transparent_colour.is_some() {
            let cause = "a Transparent Color is not supported; unset it, and save the image with alpha";
            return Err(unusable_file("image", path, cause));
        }
        if let Some(bitmap) = self.images.get(path) {
            return Ok(bitmap.clone());
        }
        let bytes = (self.read_file)("image", path)?;
        let bitmap = Arc::new(Bitmap::decode_as_stored(&bytes).map_err(|cause| unusable_file("image", path, cause))?);
        budget.pixels.spend(bitmap.size().element_product().into())?;
        self.images.insert(path.clone(), bitmap.clone());
        Ok(bitmap)
    }

    fn tile_image(&mut self, set: &Tileset, id: u32, budget: &mut Budget) -> Result<TileImage, String> {
        let missing = || format!("the tileset \"{}\" has no tile {id}; erase it, or add it to the tileset", set.name);
        let bitmap;
        let origin;
        let size;
        if let Some(sheet) = &set.image {
            bitmap = self.image(sheet, budget)?;
            origin = origin_in_sheet(set, bitmap.size(), id)?.ok_or_else(missing)?.as_ivec2();
            size = UVec2::new(set.tile_width, set.tile_height).as_ivec2();
        } else {
            let tile = set.get_tile(id).ok_or_else(missing)?;
            let (image, rect) = tile.image.as_ref().zip(tile.image_rect).ok_or_else(missing)?;
            bitmap = self.image(image, budget)?;
            origin = IVec2::new(rect.x, rect.y);
            // A tile that was its whole image stays so, even if the image was resized after the tileset was saved.
            let is_whole_image = rect.width == image.width && rect.height == image.height;
            size = if is_whole_image { bitmap.size().as_ivec2() } else { IVec2::new(rect.width, rect.height) };
        }
        if size.min_element() <= 0 {
            return Err(missing());
        }
        Ok(TileImage { bitmap, crop: Crop { origin, size, ..Crop::default() } })
    }
}

/// The top-left pixel of a tile in a tileset that is one image, or `None` if the image has too few tiles.
fn origin_in_sheet(set: &Tileset, image_size: UVec2, id: u32) -> Result<Option<UVec2>, String> {
    let pitch = UVec2::new(set.tile_width, set.tile_height) + set.spacing;
    let grid = (image_size + set.spacing).saturating_sub(UVec2::splat(set.margin)) / pitch;
    // A file that does not give its columns has 0 here.
    if set.columns != 0 && set.columns != grid.x {
        return Err(format!(
            "the tileset \"{}\" has {} columns, but its image now has {}; open the map in Tiled, adjust its tiles and save both",
            set.name, set.columns, grid.x
        ));
    }
    Ok((id < grid.element_product()).then(|| UVec2::new(id % grid.x, id / grid.x) * pitch + set.margin))
}
