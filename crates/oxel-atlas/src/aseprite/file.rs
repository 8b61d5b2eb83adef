//! The chunks of a file that matter to a game.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use glam::IVec2;

pub(super) const DAMAGED: &str = "it is damaged or cut short; save it again from Aseprite";

/// The bytes before a frame's first chunk.
const FRAME_HEAD: usize = 16;
/// The most chunks in one file.
const MAX_CHUNKS: usize = 1 << 20;

const OLD_PALETTES: [u16; 2] = [0x0004, 0x0011];
const PALETTE: u16 = 0x2019;
/// Layers, cels, tags, slices and tilesets. The others are not parsed, so nothing in them can fail.
const NEEDED: [u16; 5] = [0x2004, 0x2005, 0x2018, 0x2022, 0x2023];

pub(super) type Pixel = [u8; 4];

pub(super) struct SpriteFile<'a> {
    pub header: Header,
    /// From the bottom up. A group comes before the layers in it.
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<SpriteFrame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    /// By their IDs, which have a gap where one was deleted.
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
}

#[derive(Default)]
pub(super) struct SpriteFrame<'a> {
    pub millis: u16,
    /// In the order of their layers.
    pub cels: Vec<CelChunk<'a>>,
    /// The colours of the palette that change with it.
    pub colors: Vec<(u8, Pixel)>,
}

impl<'a> SpriteFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| "it is no file of Aseprite; give one that Aseprite saved")?;
        if header.frames == 0 || header.width == 0 || header.height == 0 || header.color_depth.pixel_size().is_none() {
            return Err(DAMAGED.to_owned());
        }
        let (layers, frames, tags, slices, tilesets) = Default::default();
        let (mut file, mut chunks_left) = (Self { header, layers, frames, tags, slices, tilesets }, MAX_CHUNKS);
        for _ in 0..header.frames {
            let (head, mut chunks) = take_block(&mut rest, FRAME_HEAD).ok_or(DAMAGED)?.split_at(FRAME_HEAD);
            let mut frame = SpriteFrame { millis: u16::from_le_bytes([head[8], head[9]]), ..SpriteFrame::default() };
            let mut old_colors = Vec::new();
            while !chunks.is_empty() {
                let too_many =
                    || format!("it has more than {MAX_CHUNKS} cels, layers and other parts; split it into several");
                chunks_left = chunks_left.checked_sub(1).ok_or_else(too_many)?;
                file.add_chunk(take_block(&mut chunks, 6).ok_or(DAMAGED)?, &mut frame, &mut old_colors)
                    .ok_or(DAMAGED)?;
            }
            // The old kind of palette has no alpha, so it counts only where the new kind is left out.
            if frame.colors.is_empty() {
                frame.colors = old_colors;
            }
            frame.cels.sort_by_key(|cel| cel.layer_index);
            file.frames.push(frame);
        }
        Ok(file)
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.header.width.into(), self.header.height.into())
    }

    /// What a cel shows, which for a linked one is in another frame.
    pub fn content_of<'b>(&'b self, cel: &'b CelChunk<'a>) -> Option<&'b CelContent<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Some(&cel.content) };
        let cels = &self.frames.get(usize::from(frame_position))?.cels;
        Some(&cels[cels.binary_search_by_key(&cel.layer_index, |other| other.layer_index).ok()?].content)
    }

    fn add_chunk(
        &mut self,
        bytes: &'a [u8],
        frame: &mut SpriteFrame<'a>,
        old_colors: &mut Vec<(u8, Pixel)>,
    ) -> Option<()> {
        let (kind, is_indexed) =
            (u16::from_le_bytes([bytes[4], bytes[5]]), self.header.color_depth == ColorDepth::Indexed);
        if kind == PALETTE && is_indexed {
            frame.colors.extend(palette_colors(bytes)?);
        } else if NEEDED.contains(&kind) || (OLD_PALETTES.contains(&kind) && is_indexed) {
            match parse_chunk(bytes).ok()?.1 {
                Chunk::Layer(layer) => self.layers.push(layer),
                Chunk::Cel(cel) => frame.cels.push(cel),
                Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
                Chunk::Slice(slice) => self.slices.push(slice),
                Chunk::Tileset(tileset) => _ = self.tilesets.insert(tileset.id, tileset),
                Chunk::Palette0004(palette) => old_colors.extend(old_palette_colors(&palette, |channel| channel)),
                // Its channels go from 0 to 63.
                Chunk::Palette0011(palette) => {
                    old_colors.extend(old_palette_colors(&palette, |six| six << 2 | six >> 4))
                }
                _ => {}
            }
        }
        Some(())
    }
}

/// Takes a frame or a chunk off the front. Each starts with its length, which is at `least` that of its head.
fn take_block<'a>(bytes: &mut &'a [u8], least: usize) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length).filter(|_| length >= least)
}

fn palette_colors(chunk: &[u8]) -> Option<Vec<(u8, Pixel)>> {
    // The parser takes the size of the whole palette for the number of colours here, but a later frame has only those
    // that change.
    let number_at = |start: usize| chunk.get(start..)?.first_chunk().copied().map(u32::from_le_bytes);
    let (first, last) = (number_at(10)?, number_at(14)?.min(255));
    let head = [last.checked_sub(first)? + 1, first, last].map(u32::to_le_bytes);
    let mended = [&chunk[..6], head.as_flattened(), &chunk[18..]].concat();
    let Chunk::Palette(palette) = parse_chunk(&mended).ok()?.1 else { return None };
    let colors =
        palette.entries.iter().map(|entry| [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha]);
    Some(palette.indices.zip(colors).collect())
}

fn old_palette_colors(palette: &OldPaletteChunk, widen: fn(u8) -> u8) -> impl Iterator<Item = (u8, Pixel)> {
    let entries = palette.packets.iter().flat_map(move |packet| {
        let colors =
            packet.colors.iter().map(move |color| Some([widen(color.red), widen(color.green), widen(color.blue), 255]));
        std::iter::repeat_n(None, packet.entries_to_skip.into()).chain(colors)
    });
    (0..=u8::MAX).zip(entries).filter_map(|(index, color)| Some((index, color?)))
}
