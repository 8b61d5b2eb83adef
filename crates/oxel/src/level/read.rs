//! Turns what the `tiled` crate has parsed into a [`Plan`].

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use tiled::{
    ChunkData, DrawOrder, LayerTileData, LayerType, ObjectAlignment, ObjectShape, RenderOrder, TileLayer,
    TileRenderSize,
};

use super::budget::Budget;
use super::draw::{Content, Grid, Picture, Stamp};
use super::object::{MapObject, Object};
use super::outline::{Outline, pose};
use super::parse::parse;
use super::solids::{Joiner, Surface};
use super::tiles::{Flips, Library};
use super::{Layer, Plan, Refusable, color};
use crate::assets::Source;
use crate::{Color, Rect};

pub(super) fn read(bytes: &[u8], source: &Source) -> Refusable<Plan> {
    let mut budget = Budget::default();
    let map = parse(bytes, source, &mut budget)?;
    let tile_size = UVec2::new(map.tile_width, map.tile_height).as_vec2();
    let mut reader =
        Reader { map: &map, tile_size, budget, library: Library::new(source), layers: Vec::new(), used: None };
    let whole_map = Inherited {
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Color::WHITE,
        is_visible: true,
        surface: Surface::default().refined(&map.properties)?,
    };
    reader.add_layers(map.layers(), &whole_map)?;
    let declared = Rect { min: Vec2::ZERO, max: UVec2::new(map.width, map.height).as_vec2() * tile_size };
    Ok(Plan {
        bounds: if map.infinite() { reader.used.unwrap_or_default() } else { declared },
        tile_size,
        background: map.background_color.map(color),
        properties: map.properties.clone(),
        layers: reader.layers,
    })
}

struct Reader<'a> {
    map: &'a tiled::Map,
    tile_size: Vec2,
    budget: Budget,
    library: Library<'a>,
    layers: Vec<Layer>,
    /// Around all cells that have a tile.
    used: Option<Rect>,
}

/// The settings of a layer, with those of the groups around it.
struct Inherited {
    offset: Vec2,
    parallax: Vec2,
    tint: Color,
    is_visible: bool,
    surface: Surface,
}

impl Inherited {
    fn refined(&self, layer: &tiled::Layer<'_>) -> Refusable<Self> {
        let is_visible = self.is_visible && layer.visible;
        if is_visible && layer.blend_mode != "normal" {
            return Err(format!("the blend mode {} is not supported; set it to Normal", layer.blend_mode));
        }
        let (outer, own) = (self.tint, layer.tint_color.map_or(Color::WHITE, color));
        Ok(Self {
            offset: self.offset + Vec2::new(layer.offset_x, layer.offset_y),
            parallax: self.parallax * Vec2::new(layer.parallax_x, layer.parallax_y),
            tint: Color::rgba(outer.r * own.r, outer.g * own.g, outer.b * own.b, outer.a * own.a * layer.opacity),
            is_visible,
            surface: self.surface.refined(&layer.properties)?,
        })
    }
}

impl<'a> Reader<'a> {
    fn add_layers(&mut self, layers: impl Iterator<Item = tiled::Layer<'a>>, outer: &Inherited) -> Refusable {
        for layer in layers {
            self.add_layer(layer, outer).map_err(|cause| format!("in the layer \"{}\", {cause}", layer.name))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: tiled::Layer<'a>, outer: &Inherited) -> Refusable {
        let settings = outer.refined(&layer)?;
        let name: Arc<str> = layer.name.as_str().into();
        let (mut joiner, mut objects, mut sorts_by_y) = (Joiner::default(), Vec::new(), false);
        let content = match layer.layer_type() {
            LayerType::Group(group) => return self.add_layers(group.layers(), &settings),
            LayerType::Tiles(tiles) => Some(Content::Grid(self.grid(&tiles, &settings, &mut joiner)?)),
            LayerType::Image(layer) => match &layer.image {
                Some(image) => Some(Content::Image {
                    bitmap: self.library.image(image, &mut self.budget)?,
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
                    let read = self.object(object, &name, &settings, &mut joiner);
                    objects.push(read.map_err(|cause| format!("at object {}, {cause}", object.id()))?);
                }
                None
            }
        };
        let picture = content.filter(|_| settings.is_visible).map(|content| {
            let Inherited { offset, parallax, tint, .. } = settings;
            let parallax_origin = Vec2::new(self.map.parallax_origin_x, self.map.parallax_origin_y);
            Arc::new(Picture { content, offset, parallax, parallax_origin, tint })
        });
        self.layers.push(Layer { name, picture, solids: joiner.finish(), objects, sorts_by_y });
        Ok(())
    }

    fn grid(&mut self, layer: &TileLayer<'_>, settings: &Inherited, joiner: &mut Joiner) -> Refusable<Grid> {
        // Its colliders would not be where it is seen.
        let may_collide = settings.parallax == Vec2::ONE;
        let (mut known, mut stamps, mut solids, mut cells) = (FxHashMap::default(), Vec::new(), Vec::new(), Vec::new());
        for (cell, data) in filled_cells(layer) {
            let flips = Flips { diagonal: data.flip_d, mirror: BVec2::new(data.flip_h, data.flip_v) };
            let index = *known.entry((data.tileset_index(), data.id(), flips)).or_insert(stamps.len());
            if index == stamps.len() {
                let at_cell = |cause| format!("at column {} of row {}, {cause}", cell.x, cell.y);
                let stamp = self.stamp(&data, flips).map_err(at_cell)?;
                solids.push(settings.surface.of_tile(&stamp.tile, stamp.placement, &mut self.budget).map_err(at_cell)?);
                stamps.push(stamp);
            }
            let min = cell.as_vec2() * self.tile_size;
            for solid in solids[index].iter().filter(|_| may_collide) {
                joiner.add(solid, min + settings.offset, &mut self.budget)?;
            }
            let (used, max) = (self.used.get_or_insert(Rect { min, max: min }), min + self.tile_size);
            *used = Rect { min: used.min.min(min), max: used.max.max(max) };
            cells.push((cell, index as u32));
        }
        let direction = match self.map.render_order {
            RenderOrder::RightDown => IVec2::new(1, 1),
            RenderOrder::RightUp => IVec2::new(1, -1),
            RenderOrder::LeftDown => IVec2::new(-1, 1),
            RenderOrder::LeftUp => IVec2::new(-1, -1),
        };
        Ok(Grid::new(self.tile_size, direction, stamps, cells))
    }

    /// A cell's tile, placed from the cell's top-left corner.
    fn stamp(&mut self, data: &LayerTileData, flips: Flips) -> Refusable<Stamp> {
        let set = &self.map.tilesets()[data.tileset_index()];
        let tile = self.library.tile(set, data.id(), &mut self.budget)?;
        let size = if set.tile_render_size == TileRenderSize::Grid { self.tile_size } else { tile.size };
        Ok(Stamp {
            placement: Affine2::from_translation(self.tile_size.with_x(0.0)) * tile.placement(size, flips),
            tile,
        })
    }

    fn object(
        &mut self,
        object: tiled::Object<'_>,
        layer: &Arc<str>,
        settings: &Inherited,
        joiner: &mut Joiner,
    ) -> Refusable<MapObject> {
        let (mut outline, mut stamp) = (Outline::of(&object), None);
        if let Some(data) = object.get_tile() {
            let tile = self.library.tile(data.get_tileset(), data.id(), &mut self.budget)?;
            let size = if outline.is_empty() { tile.size } else { outline.size };
            let corner = Affine2::from_translation(-size * anchor(data.get_tileset().object_alignment));
            outline = Outline::of_box(size, pose(&object) * corner);
            let flips = Flips { diagonal: data.flip_d, mirror: BVec2::new(data.flip_h, data.flip_v) };
            let placement = Affine2::from_translation(size * Vec2::new(-0.5, 0.5)) * tile.placement(size, flips);
            stamp = Some(Stamp { tile, placement });
        }
        outline.place.translation += settings.offset;

        let is_visible = settings.is_visible && object.visible;
        let is_scenery = object.user_type.is_empty() && stamp.as_ref().is_none_or(|stamp| stamp.tile.class.is_empty());
        if is_scenery {
            if is_visible && matches!(object.shape, ObjectShape::Text { .. }) {
                return Err("text is not drawn; give it a class and spawn a `<text>` for that, or hide it".to_owned());
            }
            let surface = settings.surface.refined(&object.properties)?;
            let solids = match &stamp {
                Some(stamp) => surface.of_tile(&stamp.tile, outline.place * stamp.placement, &mut self.budget)?,
                None => Vec::from_iter(surface.of_outline(&outline, Affine2::IDENTITY)?),
            };
            solids.iter().try_for_each(|solid| joiner.add(solid, Vec2::ZERO, &mut self.budget))?;
        }

        let tile = stamp.map(|stamp| {
            let tint = settings.tint.with_alpha(settings.tint.a * object.opacity);
            (stamp.tile.clone(), Arc::new(Picture::of_tile(stamp, tint)))
        });
        let position = Vec2::new(object.x, object.y) + settings.offset;
        Ok(MapObject(Arc::new(Object {
            data: (*object).clone(),
            layer: layer.clone(),
            position,
            outline,
            is_visible,
            tile,
        })))
    }
}

/// The cells of a layer that have a tile, as column and row, row by row from the top left.
fn filled_cells(layer: &TileLayer<'_>) -> Vec<(IVec2, LayerTileData)> {
    let block = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |row| (0..width as i32).map(move |column| IVec2::new(column, row)))
    };
    match layer {
        TileLayer::Finite(layer) => block(layer.width(), layer.height())
            .filter_map(|cell| Some((cell, *layer.get_tile_data(cell.x, cell.y)?)))
            .collect(),
        TileLayer::Infinite(layer) => {
            let mut cells = Vec::new();
            for (place, chunk) in layer.chunk_data() {
                let corner = IVec2::from(place) * UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT).as_ivec2();
                let all = block(ChunkData::WIDTH, ChunkData::HEIGHT);
                cells.extend(all.filter_map(|cell| Some((corner + cell, *chunk.get_tile_data(cell.x, cell.y)?))));
            }
            // The chunks come in a hash map's order.
            cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            cells
        }
    }
}

/// Where in a tile object its position is, as shares of its size.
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
