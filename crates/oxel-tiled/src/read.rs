//! Turns what the `tiled` crate has parsed into a [`Map`].

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2};
use oxel_geometry::Aabb;
use oxel_render::Color;
use rustc_hash::FxHashMap;
use tiled::{
    ChunkData, DrawOrder, LayerTileData, LayerType, ObjectAlignment, ObjectShape, RenderOrder, TileLayer,
    TileRenderSize,
};

use crate::budget::Budget;
use crate::collider::CollisionSettings;
use crate::color::to_color;
use crate::files::ReadFile;
use crate::grid::TileGrid;
use crate::map::{Layer, Map};
use crate::merge::ColliderMerger;
use crate::object::Object;
use crate::outline::{Outline, object_transform};
use crate::parse::parse;
use crate::picture::{Picture, PictureContent};
use crate::tile::{Flips, PlacedTile};
use crate::tile_cache::TileCache;

/// Reads the bytes of a .tmx file, and through `read_file` the tilesets, templates and images that it names.
///
/// The error says why the map cannot be used. It does not name the map, which is left to the caller.
pub fn read_map(bytes: &[u8], read_file: ReadFile<'_>) -> Result<Map, String> {
    let mut budget = Budget::default();
    let map = parse(bytes, read_file, &mut budget)?;
    let tile_size = UVec2::new(map.tile_width, map.tile_height).as_vec2();
    let mut reader = LayerReader {
        map: &map,
        tile_size,
        budget,
        cache: TileCache::new(read_file),
        layers: Vec::new(),
        filled_bounds: Aabb::EMPTY,
    };
    let map_settings = LayerSettings {
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Color::WHITE,
        is_visible: true,
        collision: CollisionSettings::default().overridden_by(&map.properties)?,
    };
    reader.add_layers(map.layers(), &map_settings)?;
    let bounds = if !map.infinite() {
        Aabb { min: Vec2::ZERO, max: UVec2::new(map.width, map.height).as_vec2() * tile_size }
    } else if reader.filled_bounds.is_empty() {
        Aabb::at(Vec2::ZERO)
    } else {
        reader.filled_bounds
    };
    Ok(Map {
        bounds,
        tile_size,
        background: map.background_color.map(to_color),
        properties: map.properties.clone(),
        layers: reader.layers,
    })
}

struct LayerReader<'a> {
    map: &'a tiled::Map,
    tile_size: Vec2,
    budget: Budget,
    cache: TileCache<'a>,
    layers: Vec<Layer>,
    /// The box around all cells so far that have a tile.
    filled_bounds: Aabb,
}

/// The settings of a layer, combined with those of the groups around it.
struct LayerSettings {
    offset: Vec2,
    parallax: Vec2,
    tint: Color,
    is_visible: bool,
    collision: CollisionSettings,
}

impl LayerSettings {
    /// The settings of a layer inside the map or group that has these.
    fn combined_with(&self, layer: &tiled::Layer<'_>) -> Result<Self, String> {
        let is_visible = self.is_visible && layer.visible;
        if is_visible && layer.blend_mode != "normal" {
            return Err(format!("the blend mode {} is not supported; set it to Normal", layer.blend_mode));
        }
        let outer = self.tint;
        let own = layer.tint_color.map_or(Color::WHITE, to_color);
        Ok(Self {
            offset: self.offset + Vec2::new(layer.offset_x, layer.offset_y),
            parallax: self.parallax * Vec2::new(layer.parallax_x, layer.parallax_y),
            tint: Color::rgba(outer.r * own.r, outer.g * own.g, outer.b * own.b, outer.a * own.a * layer.opacity),
            is_visible,
            collision: self.collision.overridden_by(&layer.properties)?,
        })
    }
}

impl<'a> LayerReader<'a> {
    fn add_layers(
        &mut self,
        layers: impl Iterator<Item = tiled::Layer<'a>>,
        outer: &LayerSettings,
    ) -> Result<(), String> {
        for layer in layers {
            self.add_layer(layer, outer).map_err(|cause| format!("in the layer \"{}\", {cause}", layer.name))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: tiled::Layer<'a>, outer: &LayerSettings) -> Result<(), String> {
        let settings = outer.combined_with(&layer)?;
        let name: Arc<str> = layer.name.as_str().into();
        let mut merger = ColliderMerger::default();
        let mut objects = Vec::new();
        let mut sorts_by_y = false;
        let content = match layer.layer_type() {
            LayerType::Group(group) => return self.add_layers(group.layers(), &settings),
            LayerType::Tiles(tiles) => {
                Some(PictureContent::Grid(self.read_tile_layer(&tiles, &settings, &mut merger)?))
            }
            LayerType::Image(layer) => match &layer.image {
                Some(image) => Some(PictureContent::Image {
                    bitmap: self.cache.image(image, &mut self.budget)?,
                    repeats: BVec2::new(layer.repeat_x, layer.repeat_y),
                }),
                None => None,
            },
            LayerType::Objects(layer) => {
                if settings.parallax != Vec2::ONE {
                    return Err("parallax is not supported on an object layer; use a tile or image layer".to_owned());
                }
                sorts_by_y = layer.draw_order == DrawOrder::TopDown;
                for object in layer.objects() {
                    let read = self.read_object(object, &name, &settings, &mut merger);
                    objects.push(Arc::new(read.map_err(|cause| format!("at object {}, {cause}", object.id()))?));
                }
                None
            }
        };
        let picture = content.filter(|_| settings.is_visible).map(|content| {
            let LayerSettings { offset, parallax, tint, .. } = settings;
            let parallax_origin = Vec2::new(self.map.parallax_origin_x, self.map.parallax_origin_y);
            Arc::new(Picture { content, offset, parallax, parallax_origin, tint })
        });
        self.layers.push(Layer { name, picture, colliders: merger.finish(), objects, sorts_by_y });
        Ok(())
    }

    fn read_tile_layer(
        &mut self,
        layer: &TileLayer<'_>,
        settings: &LayerSettings,
        merger: &mut ColliderMerger,
    ) -> Result<TileGrid, String> {
        // A layer with parallax is drawn away from where its colliders would be.
        let may_collide = settings.parallax == Vec2::ONE;
        // Each combination of tile and flips is worked out once, and has the same index in both lists.
        let mut indices = FxHashMap::default();
        let mut tiles = Vec::new();
        let mut tile_colliders = Vec::new();
        let mut cells = Vec::new();
        for (cell, data) in filled_cells(layer) {
            let flips = Flips { diagonal: data.flip_d, mirror: BVec2::new(data.flip_h, data.flip_v) };
            let index = *indices.entry((data.tileset_index(), data.id(), flips)).or_insert(tiles.len());
            if index == tiles.len() {
                let at_cell = |cause| format!("at column {} of row {}, {cause}", cell.x, cell.y);
                let placed = self.place_in_cell(&data, flips).map_err(at_cell)?;
                let colliders = settings.collision.tile_colliders(&placed.tile, placed.transform, &mut self.budget);
                tile_colliders.push(colliders.map_err(at_cell)?);
                tiles.push(placed);
            }
            let corner = cell.as_vec2() * self.tile_size;
            if may_collide {
                for collider in &tile_colliders[index] {
                    merger.add(collider, corner + settings.offset, &mut self.budget)?;
                }
            }
            self.filled_bounds = self.filled_bounds.union(Aabb { min: corner, max: corner + self.tile_size });
            cells.push((cell, index as u32));
        }
        let direction = match self.map.render_order {
            RenderOrder::RightDown => IVec2::new(1, 1),
            RenderOrder::RightUp => IVec2::new(1, -1),
            RenderOrder::LeftDown => IVec2::new(-1, 1),
            RenderOrder::LeftUp => IVec2::new(-1, -1),
        };
        Ok(TileGrid::new(self.tile_size, direction, tiles, cells))
    }

    /// A cell's tile, placed relative to the cell's top-left corner.
    fn place_in_cell(&mut self, data: &LayerTileData, flips: Flips) -> Result<PlacedTile, String> {
        let set = &self.map.tilesets()[data.tileset_index()];
        let tile = self.cache.tile(set, data.id(), &mut self.budget)?;
        let size = if set.tile_render_size == TileRenderSize::Grid { self.tile_size } else { tile.size };
        // Tiled lines a tile up with the bottom-left corner of its cell.
        let transform = Affine2::from_translation(self.tile_size.with_x(0.0)) * tile.fit_to_box(size, flips);
        Ok(PlacedTile { tile, transform })
    }

    fn read_object(
        &mut self,
        object: tiled::Object<'_>,
        layer: &Arc<str>,
        settings: &LayerSettings,
        merger: &mut ColliderMerger,
    ) -> Result<Object, String> {
        let mut outline = Outline::of(&object);
        let mut placed = None;
        if let Some(data) = object.get_tile() {
            let tile = self.cache.tile(data.get_tileset(), data.id(), &mut self.budget)?;
            let size = if outline.is_empty() { tile.size } else { outline.size };
            let corner = Affine2::from_translation(-size * anchor(data.get_tileset().object_alignment));
            outline = Outline::of_box(size, object_transform(&object) * corner);
            let flips = Flips { diagonal: data.flip_d, mirror: BVec2::new(data.flip_h, data.flip_v) };
            let transform = Affine2::from_translation(size * Vec2::new(-0.5, 0.5)) * tile.fit_to_box(size, flips);
            placed = Some(PlacedTile { tile, transform });
        }
        outline.transform.translation += settings.offset;

        let is_visible = settings.is_visible && object.visible;
        // An object with a class is for the game to build, colliders and all.
        let has_no_class =
            object.user_type.is_empty() && placed.as_ref().is_none_or(|placed| placed.tile.class.is_empty());
        if has_no_class {
            if is_visible && matches!(object.shape, ObjectShape::Text { .. }) {
                return Err("text is not drawn; give it a class and spawn a `<text>` for that, or hide it".to_owned());
            }
            let collision = settings.collision.overridden_by(&object.properties)?;
            let colliders = match &placed {
                Some(placed) => {
                    collision.tile_colliders(&placed.tile, outline.transform * placed.transform, &mut self.budget)?
                }
                None => Vec::from_iter(collision.outline_collider(&outline, Affine2::IDENTITY)?),
            };
            colliders.iter().try_for_each(|collider| merger.add(collider, Vec2::ZERO, &mut self.budget))?;
        }

        let tint = settings.tint.with_alpha(settings.tint.a * object.opacity);
        Ok(Object {
            layer: layer.clone(),
            position: Vec2::new(object.x, object.y) + settings.offset,
            is_visible,
            tile: placed.as_ref().map(|placed| placed.tile.clone()),
            picture: placed.map(|placed| Arc::new(Picture::of_tile(placed, tint))),
            data: (*object).clone(),
            outline,
        })
    }
}

/// The cells of a layer that have a tile, as column and row, row by row from the top left.
fn filled_cells(layer: &TileLayer<'_>) -> Vec<(IVec2, LayerTileData)> {
    let cells_in = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |row| (0..width as i32).map(move |column| IVec2::new(column, row)))
    };
    match layer {
        TileLayer::Finite(layer) => cells_in(layer.width(), layer.height())
            .filter_map(|cell| Some((cell, *layer.get_tile_data(cell.x, cell.y)?)))
            .collect(),
        TileLayer::Infinite(layer) => {
            let mut cells = Vec::new();
            for (chunk_index, chunk) in layer.chunk_data() {
                let corner = IVec2::from(chunk_index) * UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT).as_ivec2();
                let all = cells_in(ChunkData::WIDTH, ChunkData::HEIGHT);
                cells.extend(all.filter_map(|cell| Some((corner + cell, *chunk.get_tile_data(cell.x, cell.y)?))));
            }
            // The chunks come in a hash map's order.
            cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            cells
        }
    }
}

/// Where in a tile object its position is, as fractions of its size from the top left.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        TopLeft | Left | BottomLeft | Unspecified => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        BottomLeft | Bottom | BottomRight | Unspecified => 1.0,
    };
    Vec2::new(x, y)
}
