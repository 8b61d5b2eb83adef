//! Aseprite's own files.
//!
//! `aseprite-loader` parses the chunks. Its own way of putting a frame together leaves out hidden groups,
//! tile maps and the opacity and order of cels, so that is done here.

mod blend;
mod cels;
mod compose;
mod file;

use aseprite_loader::binary::chunks::slice::{self, SliceChunk};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use glam::{IVec2, UVec2};
use oxel_render::Bitmap;

use self::compose::Composer;
use self::file::SpriteFile;
use crate::atlas::{Atlas, Direction, Frame, Region, Slice, SliceKey, TagList};
use crate::packing::{pack, places};

/// No slice is further out than this, so that sums cannot overflow.
const REACH: i32 = 10_000_000;

/// Reads an .aseprite or .ase file. Each frame is its visible layers, as Aseprite would export it.
pub fn read_aseprite(bytes: &[u8]) -> Result<(Bitmap, Atlas), String> {
    let file = SpriteFile::parse(bytes)?;
    let mut tags = TagList::new(file.frames.len());
    for tag in &file.tags {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        let way = Direction {
            starts_at_end: matches!(tag.animation_direction, Reverse | PingPongReverse),
            bounces: matches!(tag.animation_direction, PingPong | PingPongReverse),
        };
        let range = [tag.frames.start(), tag.frames.end()].map(|&frame| frame.into());
        tags.add_range(tag.name, range, way, tag.animation_repeat.into())?;
    }

    let mut composer = Composer::new(&file)?;
    let (mut bitmap, regions) = pack(&vec![file.size(); file.frames.len()])?;
    let mut frames = Vec::new();
    for (index, (frame, region)) in file.frames.iter().zip(regions).enumerate() {
        let pixels = composer.compose(frame).map_err(|cause| format!("in frame {}, {cause}", index + 1))?;
        places(region.size)
            .zip(pixels)
            .for_each(|(place, pixel)| bitmap.set_pixel((region.origin + place).as_uvec2(), pixel));
        frames.push(Frame { name: String::new(), region, millis: frame.millis.into() });
    }
    Ok((bitmap, Atlas { frames, tags: tags.tags, slices: file.slices.iter().map(to_slice).collect() }))
}

fn to_slice(chunk: &SliceChunk<'_>) -> Slice {
    let point = |x, y| IVec2::new(x, y).clamp(IVec2::splat(-REACH), IVec2::splat(REACH));
    let region = |x, y, width, height| Region {
        origin: point(x, y),
        size: UVec2::new(width, height).min(UVec2::splat(REACH as u32)).as_ivec2(),
    };
    let key = |key: &slice::SliceKey| SliceKey {
        frame: key.frame_number,
        bounds: region(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|center| region(center.x, center.y, center.width, center.height)),
        pivot: key.pivot.map(|pivot| point(pivot.x, pivot.y)),
    };
    Slice { name: chunk.name.to_owned(), keys: chunk.slice_keys.iter().map(key).collect() }
}
