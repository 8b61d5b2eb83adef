//! A tile layer of a mounted level.

use std::any::TypeId;

use glam::{Affine2, IVec2, Vec2};
use oxel_geometry::{Aabb, IntoVec2, Number};
use oxel_render::DrawList;
use oxel_tiled::{Collider, Look};

use super::cell_colliders::{change_colliders, forget_colliders, replace_colliders};
use super::cells::{cell_of, cell_part};
use super::draw::{AnimationClock, TilePainter, view_of};
use super::tile::MapTile;
use crate::base::error::Problem;
use crate::base::value::{Groups, conversions};
use crate::hooks::handle::handle;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::node::HasStateType;
use crate::world::runtime::{DrawContext, Kind, Runtime, with_runtime};
use crate::world::watches::Dependency;

handle! {
    /// The cells of a tile layer in a [`TiledLevel`](crate::TiledLevel), which binds it through its `layers`.
    ///
    /// It is the child `"tiles"` of the layer's group, and draws the layer. Changes last as long as the level is mounted,
    /// and never reach the map.
    TileLayer, use_tile_layer
}

impl HasStateType for TileLayer {
    fn state_type() -> Option<TypeId> {
        Some(TypeId::of::<TileLayerState>())
    }
}

conversions!((String, TileLayer) { [] (&str, TileLayer), |(name, layer)| (name.to_owned(), layer); });

pub(super) struct TileLayerState {
    tiles: oxel_tiled::TileLayer,
    look: Look,
    painter: TilePainter,
    /// The layer's group, whose children its colliders are.
    host: Option<NodeId>,
    /// What the game has put into cells, which outlasts an edit to the map.
    #[cfg(feature = "dev")]
    changed: std::collections::BTreeMap<[i32; 2], Option<MapTile>>,
}

/// The node of a layer's tiles. It mounts their `colliders` beside itself.
pub(super) fn tile_layer(
    tiles: &oxel_tiled::TileLayer,
    look: Look,
    clock: &AnimationClock,
    (colliders, groups): (Vec<Collider>, Option<Groups>),
) -> Tag<TileLayer> {
    let state = TileLayerState {
        tiles: tiles.clone(),
        look,
        painter: TilePainter::new(clock, look.tint, look.blend),
        host: None,
        #[cfg(feature = "dev")]
        changed: Default::default(),
    };
    Tag::new("tile-layer", state).id("tiles").visible(look.is_visible).attach(move |node| {
        let host = with_runtime(|runtime| {
            let host = runtime.tree[node.key].parent?;
            Some(*runtime.state_of::<TileLayerState>(node.key).host.insert(host))
        });
        if let Some(host) = host {
            replace_colliders(host, node.key, groups, colliders);
        }
    })
}

impl TileLayer {
    /// The tile in a cell. Columns and rows are those that Tiled shows, so in an infinite map they may be negative.
    #[track_caller]
    pub fn cell(self, column: impl Number, row: impl Number) -> Option<MapTile> {
        self.tile_at(cell_of(column, row))
    }

    #[track_caller]
    fn tile_at(self, cell: IVec2) -> Option<MapTile> {
        let ask =
            move |runtime: &mut Runtime, id| runtime.state::<TileLayerState>(id)?.tiles.get(cell).cloned().map(MapTile);
        self.ask(Dependency::Part(cell_part(cell)), 0, ask).value().flatten()
    }

    /// Changes one cell: its picture, its colliders and the paths past it, at once. `None` empties it.
    #[track_caller]
    pub fn set_cell(self, column: impl Number, row: impl Number, tile: impl Into<Option<MapTile>>) {
        let (cell, tile) = (cell_of(column, row), tile.into().map(|tile| tile.0));
        let change = self.write("set_cell", |runtime, id| {
            runtime.watches.touch_part(id, cell_part(cell));
            #[cfg(feature = "dev")]
            if crate::assets::reload::is_following_files() {
                runtime.state_of::<TileLayerState>(id).changed.insert(cell.into(), tile.clone().map(MapTile));
            }
            let TileLayerState { tiles, look, host, .. } = runtime.state_of(id);
            tile.iter().filter(|_| look.is_visible).try_for_each(|tile| tile.tile.load()).map_err(Problem::new)?;
            let removed: Vec<Collider> = tiles.colliders(cell).collect();
            tiles.set(cell, tile).map_err(Problem::new)?;
            Ok(host.map(|host| (host, removed, tiles.colliders(cell).collect())))
        });
        if let Some((host, removed, added)) = change.flatten() {
            change_colliders(host, &removed, added);
        }
    }

    /// The column and the row of the cell at a point of the world, whatever the map's orientation.
    #[track_caller]
    pub fn cell_at(self, point: impl IntoVec2) -> (i32, i32) {
        let point = self.to_local(point);
        self.with_tiles(|tiles| tiles.cell_at(point)).into()
    }

    /// The middle of a cell, in the world.
    #[track_caller]
    pub fn cell_center(self, column: impl Number, row: impl Number) -> Vec2 {
        self.to_global(self.with_tiles(|tiles| tiles.center(cell_of(column, row))))
    }

    /// Takes the tiles of a layer that has been edited.
    #[cfg(feature = "dev")]
    pub(super) fn replace(
        self,
        tiles: &oxel_tiled::TileLayer,
        layer: &oxel_tiled::Layer,
        clock: &AnimationClock,
        groups: Option<Groups>,
    ) {
        let (host, changed) = with_runtime(|runtime| {
            runtime.watches.touch_all_parts(self.key);
            let state = runtime.state_of::<TileLayerState>(self.key);
            state.tiles = tiles.clone();
            state.look = layer.look;
            state.painter = TilePainter::new(clock, layer.look.tint, layer.look.blend);
            (state.host, std::mem::take(&mut state.changed))
        });
        host.inspect(|&host| replace_colliders(host, self.key, groups, layer.colliders.clone()));
        changed.into_iter().for_each(|([column, row], tile)| self.set_cell(column, row, tile));
    }

    /// For what never changes.
    fn with_tiles<T: Default>(self, read: impl FnOnce(&oxel_tiled::TileLayer) -> T) -> T {
        self.visit(|runtime, _| runtime.state::<TileLayerState>(self.key).map(|state| read(&state.tiles)))
            .flatten()
            .unwrap_or_default()
    }
}

impl TileLayerState {
    pub fn colliders_near(&self, area: Aabb) -> Vec<(IVec2, Collider)> {
        let mut found = Vec::new();
        self.tiles.for_each_near(area, |cell, _, _| found.extend(self.tiles.colliders(cell).map(|part| (cell, part))));
        found
    }
}

impl Kind for TileLayerState {
    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.host.take().inspect(|&host| forget_colliders(runtime, host));
    }

    /// It finds its visible part by itself.
    fn bounds(&mut self) -> Bounds {
        Bounds::Anywhere
    }

    fn draw(&mut self, list: &mut DrawList, to_screen: Affine2, context: &DrawContext) {
        if let Some((to_screen, view)) = view_of(&self.look, list, to_screen, context) {
            self.tiles.for_each_near(view, |_, tile, anchor| self.painter.draw(list, to_screen, tile, anchor));
        }
    }
}
