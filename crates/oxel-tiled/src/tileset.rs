//! A tileset, whose tiles are worked out as they are asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::UVec2;
use oxel_render::Crop;
use rustc_hash::FxHashMap;

use crate::image::Image;
use crate::tile::{Fitting, Tile, TileData, TileFrame};

pub(crate) struct Tileset {
    pub name: Arc<str>,
    /// `None` for a collection of images.
    pub sheet: Option<TileSheet>,
    /// By ID. A tile in a sheet of which there is nothing to say is not among them.
    pub data: BTreeMap<u32, Arc<TileData>>,
    pub fitting: Fitting,
    pub tiles: Mutex<FxHashMap<u32, Arc<Tile>>>,
}

/// One image that is cut into tiles.
pub(crate) struct TileSheet {
    pub image: Arc<Image>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
}

impl TileSheet {
    /// How many columns and rows its image has now, unless that is missing.
    pub fn grid(&self) -> Option<UVec2> {
        let room = (self.image.size? + self.spacing).saturating_sub(UVec2::splat(self.margin));
        Some(room / (self.tile_size + self.spacing))
    }

    /// Without its image, any tile may be in it, and can still collide.
    fn crop(&self, id: u32) -> Option<Crop> {
        let cell = match self.grid() {
            Some(grid) => (id < grid.element_product()).then(|| UVec2::new(id % grid.x, id / grid.x))?,
            None => UVec2::ZERO,
        };
        let origin = cell * (self.tile_size + self.spacing) + self.margin;
        Some(Crop { origin: origin.as_ivec2(), size: self.tile_size.as_ivec2(), ..Crop::default() })
    }
}

impl Tileset {
    /// The same ID always gives the same `Arc`.
    pub fn tile(&self, id: u32) -> Result<Arc<Tile>, String> {
        let mut tiles = self.tiles.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tile) = tiles.get(&id) {
            return Ok(tile.clone());
        }
        let (data, still) = (self.data.get(&id).cloned().unwrap_or_default(), self.frame(id, u64::MAX)?);
        let (size, mut frames, mut end) = (still.crop.size.as_vec2(), Vec::new(), 0);
        for &(shown, millis) in &data.animation {
            // Tiled never leaves a frame that takes no time.
            end = if millis == 0 { u64::MAX } else { end + u64::from(millis) };
            frames.push(self.frame(shown, end)?);
            if millis == 0 {
                break;
            }
        }
        if frames.is_empty() {
            frames.push(still);
        }
        let tile = Tile { tileset: self.name.clone(), id, size, data, frames, fitting: self.fitting };
        Ok(tiles.entry(id).or_insert(Arc::new(tile)).clone())
    }

    fn frame(&self, id: u32, end: u64) -> Result<TileFrame, String> {
        let in_sheet = self.sheet.as_ref().and_then(|sheet| Some((sheet.image.clone(), sheet.crop(id)?)));
        let (image, crop) = in_sheet.or_else(|| self.data.get(&id)?.picture.clone()).ok_or_else(|| {
            format!("the tileset \"{}\" has no tile {id}; erase it, or add it to the tileset", self.name)
        })?;
        Ok(TileFrame { image, crop, end })
    }
}
