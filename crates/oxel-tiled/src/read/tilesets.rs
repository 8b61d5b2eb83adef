//! Reads tilesets, and finds tiles by the numbers that cells and objects have.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2};
use oxel_documents::{Element, path_beside};
use oxel_render::Crop;

use super::attributes::Attributes;
use super::reader::Reader;
use super::shapes::Instance;
use crate::grid::{Grid, Orientation};
use crate::image::Image;
use crate::tile::{Fitting, FlippedTile, Flips, TileData};
use crate::tileset::{TileSheet, Tileset};

/// The bits of a cell that hold its tile's global ID, the `gid`. The other four are its flips.
pub(super) const GID_MASK: u32 = (1 << 28) - 1;

/// The tilesets of a map or a template, by the global ID of the first tile of each.
pub(super) struct Tilesets(pub BTreeMap<u32, Arc<Tileset>>);

impl Tilesets {
    pub fn read(reader: &mut Reader<'_>, root: &Element, file: &Path) -> Result<Self, String> {
        let read = |element: &Element| {
            let first = element.id("firstgid")?.filter(|first| (1..=GID_MASK).contains(first));
            let first = first.ok_or_else(|| element.bad_attribute("firstgid", "1 or more"))?;
            Ok((first, tileset_at(reader, element, file)?))
        };
        root.all("tileset").map(read).collect::<Result<_, String>>().map(Self)
    }

    pub fn tile(&self, cell: u32) -> Result<FlippedTile, String> {
        let (gid, bit) = (cell & GID_MASK, |index: u32| cell >> index & 1 == 1);
        let stray = || format!("tile {gid} is in no tileset; add its tileset to the map, or erase it");
        let (first, set) = self.0.range(..=gid).next_back().ok_or_else(stray)?;
        let flips = Flips { mirror: BVec2::new(bit(31), bit(30)), diagonal: bit(29), by_third: bit(28) };
        Ok(FlippedTile { tile: set.tile(gid - first)?, flips })
    }
}

/// The tileset that an element of `file` is or names.
fn tileset_at(reader: &mut Reader<'_>, element: &Element, file: &Path) -> Result<Arc<Tileset>, String> {
    let Some(path) = element.text("source").map(|name| path_beside(file, name)) else {
        return read_tileset(reader, element, file).map(Arc::new);
    };
    if !reader.tilesets.contains_key(&path) {
        let tileset = reader.read_file(&path, "tileset", |reader, root| read_tileset(reader, &root, &path))?;
        reader.tilesets.insert(path.clone(), Arc::new(tileset));
    }
    Ok(reader.tilesets[&path].clone())
}

fn read_tileset(reader: &mut Reader<'_>, set: &Element, file: &Path) -> Result<Tileset, String> {
    let name: Arc<str> = set.get("name").unwrap_or_default().into();
    let sheet = reader.image_of(set, file)?.map(|image| read_sheet(set, image)).transpose()?;
    if let (Some(now), then @ 1..) = (sheet.as_ref().and_then(TileSheet::grid), set.integer("columns")?)
        && now.x != then as u32
    {
        reader.warn(format!(
            "the tileset \"{name}\" has {then} columns, but its image now has {}; open the map in Tiled, adjust its tiles and save both",
            now.x
        ));
    }
    // Old JSON has a tile's properties apart from the rest of it.
    let mut elements = BTreeMap::<u32, Vec<&Element>>::new();
    for tile in set.all("tile") {
        elements.entry(tile.id("id")?.unwrap_or_default()).or_default().push(tile);
    }
    let mut data = BTreeMap::new();
    let grid = isometric_grid(set)?;
    for (id, parts) in elements {
        let mut tile = parts[0].clone();
        for part in &parts[1..] {
            tile.attributes.extend_from_slice(&part.attributes);
            tile.children.extend_from_slice(&part.children);
        }
        data.insert(id, Arc::new(read_tile(reader, &tile, file, sheet.as_ref(), grid)?));
    }
    Ok(Tileset { name, sheet, data, fitting: read_fitting(set)?, tiles: Default::default() })
}

fn read_sheet(set: &Element, image: Arc<Image>) -> Result<TileSheet, String> {
    let tile_size = UVec2::new(set.at_least("tilewidth", 1)?, set.at_least("tileheight", 1)?);
    Ok(TileSheet { image, tile_size, margin: set.at_least("margin", 0)?, spacing: set.at_least("spacing", 0)? })
}

fn read_fitting(set: &Element) -> Result<Fitting, String> {
    let at = |x, y| Some(Vec2::new(x, y));
    let alignments = [
        ("unspecified", None),
        ("topleft", at(0.0, 0.0)),
        ("top", at(0.5, 0.0)),
        ("topright", at(1.0, 0.0)),
        ("left", at(0.0, 0.5)),
        ("center", at(0.5, 0.5)),
        ("right", at(1.0, 0.5)),
        ("bottomleft", at(0.0, 1.0)),
        ("bottom", at(0.5, 1.0)),
        ("bottomright", at(1.0, 1.0)),
    ];
    Ok(Fitting {
        offset: set.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], Vec2::ZERO))?,
        keeps_aspect: set.get("fillmode") == Some("preserve-aspect-fit"),
        fills_cell: set.get("tilerendersize") == Some("grid"),
        alignment: set.one_of("objectalignment", &alignments)?.flatten(),
    })
}

/// The one cell on which the collision editor draws the tiles of an isometric tileset.
fn isometric_grid(set: &Element) -> Result<Option<Grid>, String> {
    let Some(grid) = set.child("grid").filter(|grid| grid.get("orientation") == Some("isometric")) else {
        return Ok(None);
    };
    let tile_size = UVec2::new(grid.at_least("width", 1)?, grid.at_least("height", 1)?).as_vec2();
    Ok(Some(Grid { tile_size, orientation: Orientation::Isometric { origin: (0.5 * tile_size.x).trunc() } }))
}

fn read_tile(
    reader: &mut Reader<'_>,
    tile: &Element,
    file: &Path,
    sheet: Option<&TileSheet>,
    grid: Option<Grid>,
) -> Result<TileData, String> {
    let picture =
        reader.image_of(tile, file)?.map(|image| read_crop(tile, &image).map(|crop| (image, crop))).transpose()?;
    let height = picture.as_ref().map(|(_, crop)| crop.size.y as f32).or(sheet.map(|sheet| sheet.tile_size.y as f32));
    let projection = grid.map_or(Affine2::IDENTITY, |grid| {
        Affine2::from_translation(Vec2::new(0.0, height.unwrap_or(0.0) - grid.tile_size.y)) * grid.projection()
    });
    let mut collision_shapes = Vec::new();
    for object in tile.all("objectgroup").flat_map(|shapes| shapes.all("object")) {
        let shape = Instance::new(reader, object, file)?;
        let class = shape.class().unwrap_or_default();
        collision_shapes
            .push((shape.outline(projection)?, reader.properties(object, file, &shape.inherited_properties(), class)?));
    }
    let frame = |frame: &Element| Ok((frame.id("tileid")?.unwrap_or(0), frame.id("duration")?.unwrap_or(0)));
    let frames = tile.all("animation").flat_map(|animation| animation.all("frame"));
    let class = tile.class().unwrap_or_default();
    Ok(TileData {
        class: class.into(),
        properties: reader.properties(tile, file, &[], class)?,
        own_properties: reader.properties(tile, file, &[], "")?.sets.pop(),
        collision_shapes,
        animation: frames.map(frame).collect::<Result<_, String>>()?,
        picture,
    })
}

/// The part of its image that a tile in a collection shows.
fn read_crop(tile: &Element, image: &Image) -> Result<Crop, String> {
    let size_of =
        |element: &Element| Ok::<_, String>(IVec2::new(element.integer("width")?, element.integer("height")?));
    let (origin, part) = (IVec2::new(tile.integer("x")?, tile.integer("y")?), size_of(tile)?);
    // A tile that was its whole image stays so, even if the image was resized after the tileset was saved.
    let saved = tile.child("image").map_or(Ok(IVec2::ZERO), size_of)?;
    let is_whole = part.min_element() <= 0 || part == saved;
    let size = if is_whole { image.size.map_or(saved, |size| size.as_ivec2()) } else { part };
    Ok(Crop { origin, size: size.max(IVec2::ONE), ..Crop::default() })
}
