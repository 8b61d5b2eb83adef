//! Decodes the pixels of cels.

use std::borrow::Cow;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::loader::decompress;
use glam::{DVec2, IVec2};

use super::file::{DAMAGED, Pixel, SpriteFile};
use crate::packing::places;

/// Pixels with straight alpha, row by row.
pub(super) struct Picture {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
}

/// A cel of one layer, with the palette of its frame.
pub(super) struct CelReader<'a> {
    pub file: &'a SpriteFile<'a>,
    pub layer: &'a LayerChunk<'a>,
    pub palette: &'a [Pixel; 256],
}

impl CelReader<'_> {
    /// The sizes of the pictures that [`read`](Self::read) makes, in pixels.
    pub fn sizes(&self, content: &CelContent<'_>) -> [DVec2; 2] {
        let size = |width: u16, height: u16| DVec2::new(width.into(), height.into());
        match (content, self.tileset()) {
            (CelContent::Image(image), _) => [size(image.width, image.height), DVec2::ZERO],
            (&CelContent::CompressedTilemap { width, height, .. }, Some(set)) => {
                let tile = size(set.width, set.height).max(DVec2::ONE);
                [size(width, height) * tile, tile * DVec2::new(1.0, set.number_of_tiles.into())]
            }
            _ => [DVec2::ZERO; 2],
        }
    }

    pub fn read(&self, content: &CelContent<'_>) -> Result<Picture, String> {
        let size = self.sizes(content)[0].as_ivec2();
        let pixels = match content {
            CelContent::Image(image) => self.pixels(image.data, image.compressed, size.element_product() as usize)?,
            CelContent::CompressedTilemap { .. } => self.tile_map(content, size)?,
            _ => return Err(DAMAGED.to_owned()),
        };
        Ok(Picture { size, pixels })
    }

    fn tileset(&self) -> Option<&TilesetChunk<'_>> {
        self.file.tilesets.get(&self.layer.tileset_index?)
    }

    fn tile_map(&self, content: &CelContent<'_>, size: IVec2) -> Result<Vec<Pixel>, String> {
        let (
            &CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            },
            Some(set),
        ) = (content, self.tileset().filter(|set| set.width > 0 && set.height > 0))
        else {
            return Err(DAMAGED.to_owned());
        };
        let outside = || format!("the tileset {:?} is in another file; embed it in this one", set.name);
        let tile_size = IVec2::new(set.width.into(), set.height.into());
        let tile_area = usize::from(set.width) * usize::from(set.height);
        let tiles =
            self.pixels(set.tiles.as_ref().ok_or_else(outside)?.data, true, tile_area * set.number_of_tiles as usize)?;
        let cells = unpacked(data, true, 4 * usize::from(width) * usize::from(height))?;
        // The parser has the names of these two swapped. Aseprite's bit for x is the higher one.
        let flips = [bitmask_x_flip.max(bitmask_y_flip), bitmask_x_flip.min(bitmask_y_flip), bitmask_diagonal_flip];
        let pixel = |place: IVec2| {
            let (cell, inside) = (place / tile_size, place % tile_size);
            let tile = u32::from_le_bytes(cells.as_chunks().0[(cell.y * i32::from(width) + cell.x) as usize]);
            let [flip_x, flip_y, swaps] = flips.map(|mask| tile & mask != 0);
            let inside = IVec2::select(glam::BVec2::new(flip_x, flip_y), tile_size - 1 - inside, inside);
            let inside = if swaps { IVec2::new(inside.y, inside.x) } else { inside };
            let own = tiles.chunks(tile_area).nth((tile & bitmask_tile_id) as usize)?;
            inside.cmplt(tile_size).all().then(|| own[(inside.y * tile_size.x + inside.x) as usize])
        };
        Ok(places(size).map(|place| pixel(place).unwrap_or_default()).collect())
    }

    fn pixels(&self, data: &[u8], is_compressed: bool, count: usize) -> Result<Vec<Pixel>, String> {
        let header = &self.file.header;
        let bytes = unpacked(data, is_compressed, count * header.color_depth.pixel_size().unwrap_or(0))?;
        // A background has no clear pixels, so there that index is a colour like any other.
        let clear = (!self.layer.flags.contains(LayerFlags::BACKGROUND)).then_some(header.transparent_index);
        let indexed = |&index: &u8| if Some(index) == clear { [0; 4] } else { self.palette[usize::from(index)] };
        Ok(match header.color_depth {
            ColorDepth::Indexed => bytes.iter().map(indexed).collect(),
            ColorDepth::Grayscale => {
                bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => bytes.as_chunks().0.to_vec(),
        })
    }
}

fn unpacked(data: &[u8], is_compressed: bool, length: usize) -> Result<Cow<'_, [u8]>, &'static str> {
    if !is_compressed || length == 0 {
        return data.get(..length).map(Cow::Borrowed).ok_or(DAMAGED);
    }
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).map_err(|_| DAMAGED)?;
    Ok(Cow::Owned(bytes))
}
