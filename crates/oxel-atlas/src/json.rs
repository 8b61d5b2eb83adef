//! The JSON that Aseprite, TexturePacker and their like export beside an image.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::{IVec2, Vec2};
use oxel_documents::{Document, Json};
use oxel_render::{Bitmap, ImageFormats};

use crate::atlas::{Atlas, Direction, Frame, Region, Slice, SliceKey, TagList};
use crate::packing::{pack, places};

const DEFAULT_MILLIS: f64 = 100.0;
const MAX_NUMBER: f64 = 1e7;

/// A frame as it is stored in the atlas's image.
struct StoredFrame {
    /// Its size is that of the pixels once they are upright.
    region: Region,
    /// They are turned by a quarter, clockwise.
    is_rotated: bool,
    /// Where they belong in the whole frame, whose clear edges were trimmed.
    offset: IVec2,
    whole_size: IVec2,
}

/// `read_image` gives the bytes of the image that the atlas names, or a complete error message.
pub fn read_json_atlas(
    bytes: &[u8],
    read_image: impl FnOnce(&str) -> Result<Cow<'static, [u8]>, String>,
) -> Result<(Bitmap, Atlas), String> {
    let json = Document::parse_json(bytes)?;
    let listed =
        json.get("frames").items().iter().map(|frame| (frame.get("filename").text().unwrap_or_default(), frame));
    let entries: Vec<_> =
        listed.chain(json.get("frames").entries().iter().map(|(name, frame)| (&**name, frame))).collect();
    let Some(image_name) = json.get("meta").get("image").text().filter(|_| !entries.is_empty()) else {
        return Err("it lacks `frames` or the `image` in its `meta`; export it as a JSON hash or array".to_owned());
    };
    let image = Bitmap::decode(&read_image(image_name)?, ImageFormats::ALL)
        .map_err(|cause| format!("the image \"{image_name}\" cannot be used: {cause}"))?;

    let read = |&(name, frame): &(&str, &Json)| {
        StoredFrame::read(frame, image.size().as_ivec2()).map_err(|cause| format!("in the frame {name:?}, {cause}"))
    };
    let (bitmap, regions) = unpack(&entries.iter().map(read).collect::<Result<Vec<_>, _>>()?, image)?;
    let frame = |(&(name, frame), region): (&(&str, &Json), Region)| {
        let millis = frame.get("duration").number().unwrap_or(DEFAULT_MILLIS) as u32;
        Frame { name: name.to_owned(), region, millis }
    };
    let frames: Vec<Frame> = entries.iter().zip(regions).map(frame).collect();
    let slices = json.get("meta").get("slices").items().iter().map(read_slice);
    let slices = slices.chain(pivots(&entries, &frames).map(Ok)).collect::<Result<_, _>>()?;
    Ok((bitmap, Atlas { tags: read_tags(&json, &frames)?.tags, frames, slices }))
}

impl StoredFrame {
    fn read(frame: &Json, image_size: IVec2) -> Result<Self, String> {
        let (region, is_rotated) = (region(frame.get("frame"))?, *frame.get("rotated") == Json::Bool(true));
        let stored_size = if is_rotated { IVec2::new(region.size.y, region.size.x) } else { region.size };
        if region.origin.min(region.size).min_element() < 0 || (region.origin + stored_size).cmpgt(image_size).any() {
            return Err(format!(
                "{stored_size} pixels at {} are not in an image of {image_size}; export both again",
                region.origin
            ));
        }
        let offset = optional(frame.get("spriteSourceSize"), |place| pair(place, ["x", "y"]))?.unwrap_or_default();
        // Aseprite's Inner Padding is a part of the frame, but not of the picture.
        let unpadded = pair(frame.get("spriteSourceSize"), ["w", "h"]).unwrap_or(region.size);
        let padding = ((region.size - unpadded.max(IVec2::ZERO)) / 2).min_element().max(0);
        let region = Region { origin: region.origin + padding, size: region.size - 2 * padding };
        let whole_size = optional(frame.get("sourceSize"), |size| pair(size, ["w", "h"]))?.unwrap_or(region.size);
        Ok(Self { region, is_rotated, offset, whole_size: whole_size.max(IVec2::ZERO) })
    }
}

/// A bitmap in which every frame is whole and upright. That is the image itself if they are so there.
fn unpack(frames: &[StoredFrame], image: Bitmap) -> Result<(Bitmap, Vec<Region>), String> {
    if frames
        .iter()
        .all(|frame| !frame.is_rotated && frame.offset == IVec2::ZERO && frame.whole_size == frame.region.size)
    {
        return Ok((image, frames.iter().map(|frame| frame.region).collect()));
    }
    let (mut bitmap, regions) = pack(&frames.iter().map(|frame| frame.whole_size).collect::<Vec<_>>())?;
    for (frame, target) in frames.iter().zip(&regions) {
        let Region { origin, size } = frame.region;
        let (first, end) = (frame.offset.max(IVec2::ZERO), (frame.offset + size).min(target.size));
        for place in places(end - first).map(|place| first + place) {
            let own = place - frame.offset;
            let stored = origin + if frame.is_rotated { IVec2::new(size.y - 1 - own.y, own.x) } else { own };
            bitmap.set_pixel((target.origin + place).as_uvec2(), image.pixel(stored.as_uvec2()).unwrap_or_default());
        }
    }
    Ok((bitmap, regions))
}

fn read_tags(json: &Json, frames: &[Frame]) -> Result<TagList, String> {
    let mut tags = TagList::new(frames.len());
    for tag in json.get("meta").get("frameTags").items() {
        let (name, direction) =
            (tag.get("name").text().unwrap_or_default(), tag.get("direction").text().unwrap_or_default());
        let range = pair(tag, ["from", "to"]).map_err(|cause| format!("in the tag {name:?}, {cause}"))?;
        let way =
            Direction { starts_at_end: direction.ends_with("reverse"), bounces: direction.starts_with("pingpong") };
        // Aseprite writes this number as a string.
        let repeat = tag.get("repeat").number().or_else(|| tag.get("repeat").text()?.parse().ok());
        // It lists all tags, even if only some frames were exported.
        if (range.y as usize) < frames.len() {
            tags.add_range(name, range.as_uvec2().into(), way, repeat.unwrap_or(0.0) as u32)?;
        }
    }
    // TexturePacker lists the frames of an animation by name.
    let indices: HashMap<&str, u32> = frames.iter().map(|frame| &*frame.name).zip(0..).collect();
    for (name, list) in json.get("animations").entries().iter().filter(|(_, list)| !list.items().is_empty()) {
        let index = |frame: &Json| {
            let frame = frame.text().unwrap_or_default();
            let unknown =
                || format!("the animation {name:?} plays the frame {frame:?}, which it lacks; export it again");
            indices.get(frame).copied().ok_or_else(unknown)
        };
        tags.add(name, list.items().iter().map(index).collect::<Result<Vec<_>, _>>()?.into_iter(), true)?;
    }
    Ok(tags)
}

fn read_slice(slice: &Json) -> Result<Slice, String> {
    let name = slice.get("name").text().unwrap_or_default().to_owned();
    let key = |key: &Json| {
        Ok(SliceKey {
            frame: key.get("frame").number().unwrap_or(0.0) as u32,
            bounds: region(key.get("bounds"))?,
            center: optional(key.get("center"), region)?,
            pivot: optional(key.get("pivot"), |pivot| pair(pivot, ["x", "y"]))?,
        })
    };
    let keys = slice.get("keys").items().iter().map(key).collect::<Result<_, String>>();
    Ok(Slice { keys: keys.map_err(|cause| format!("in the slice {name:?}, {cause}"))?, name })
}

/// TexturePacker gives each frame a pivot, as shares of its size. Those become a slice called `pivot`.
fn pivots(entries: &[(&str, &Json)], frames: &[Frame]) -> Option<Slice> {
    let key = |(index, ((_, entry), frame)): (u32, (&(&str, &Json), &Frame))| {
        let share = ["pivot", "anchor"].into_iter().find_map(|key| {
            Some(Vec2::new(entry.get(key).get("x").number()? as f32, entry.get(key).get("y").number()? as f32))
        });
        let (size, reach) = (frame.region.size, Vec2::splat(MAX_NUMBER as f32));
        let pivot = share.map(|share| (share * size.as_vec2()).clamp(-reach, reach).round().as_ivec2());
        SliceKey { frame: index, bounds: Region { origin: IVec2::ZERO, size }, center: None, pivot }
    };
    let keys: Vec<SliceKey> = (0..).zip(entries.iter().zip(frames)).map(key).collect();
    keys.iter().any(|key| key.pivot.is_some()).then(|| Slice { name: "pivot".to_owned(), keys })
}

fn optional<T>(value: &Json, read: impl FnOnce(&Json) -> Result<T, String>) -> Result<Option<T>, String> {
    (*value != Json::Null).then(|| read(value)).transpose()
}

fn region(object: &Json) -> Result<Region, String> {
    Ok(Region { origin: pair(object, ["x", "y"])?, size: pair(object, ["w", "h"])? })
}

fn pair(object: &Json, keys: [&str; 2]) -> Result<IVec2, String> {
    let [x, y] = keys.map(|key| {
        let number = object.get(key).number().filter(|number| number.abs() <= MAX_NUMBER);
        number
            .map(|number| number.round() as i32)
            .ok_or_else(|| format!("`{key}` is missing, or no number within ±1e7; export it again"))
    });
    Ok(IVec2::new(x?, y?))
}
