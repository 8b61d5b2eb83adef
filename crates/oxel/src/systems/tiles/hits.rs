//! Which cell a contact or a ray has met.

use glam::Vec2;

use super::cell_colliders::find_cell;
use super::layer::{TileLayer, TileLayerState};
use super::solid::EMPTY;
use super::tile::MapTile;
use super::tilemap::TilemapState;
use crate::systems::drawing::handles::Tilemap;
use crate::systems::physics::contacts::Contact;
use crate::systems::physics::handles::Collider;
use crate::systems::physics::query::RayHit;
use crate::world::node::Node;

/// How far from a cell the point of a hit or a contact may be, besides the contact's depth.
const REACH: f32 = 1.0;
/// A contact that is deeper has its point inside the cell.
const MAX_DEPTH: f32 = 8.0;

/// One cell of a `<tilemap>` or of a Tiled layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapCell {
    /// The [`Tilemap`] or the [`TileLayer`], to [`cast`](Node::cast).
    pub map: Node,
    /// Its column.
    pub column: i32,
    /// Its row.
    pub row: i32,
}

impl MapCell {
    /// Its character, if it is of a `<tilemap>`.
    #[track_caller]
    pub fn character(self) -> Option<char> {
        self.map.cast::<Tilemap>()?.cell(self.column, self.row)
    }

    /// Its tile, if it is of a Tiled layer and has one.
    #[track_caller]
    pub fn tile(self) -> Option<MapTile> {
        self.map.cast::<TileLayer>()?.cell(self.column, self.row)
    }

    /// Its middle, in the world.
    #[track_caller]
    pub fn center(self) -> Vec2 {
        match (self.map.cast::<Tilemap>(), self.map.cast::<TileLayer>()) {
            (Some(map), _) => map.cell_center(self.column, self.row),
            (_, Some(layer)) => layer.cell_center(self.column, self.row),
            _ => Vec2::ZERO,
        }
    }

    /// Takes its tile away.
    #[track_caller]
    pub fn clear(self) {
        match (self.map.cast::<Tilemap>(), self.map.cast::<TileLayer>()) {
            (Some(map), _) => map.set_cell(self.column, self.row, EMPTY),
            (_, Some(layer)) => layer.set_cell(self.column, self.row, None),
            _ => {}
        }
    }
}

impl RayHit {
    /// The cell that it met, if its collider is that of a map's tiles and the tile is still there.
    pub fn cell(&self) -> Option<MapCell> {
        cell_near(self.collider, self.point, REACH)
    }
}

impl Contact {
    /// The cell at its point, if either collider is that of a map's tiles and the tile is still there. For a `swept`
    /// collider it is the first cell on its way.
    pub fn cell(&self) -> Option<MapCell> {
        let reach = REACH + self.depth.min(MAX_DEPTH);
        let [own, other] = self.swept_points.unwrap_or([self.point; 2]);
        cell_near(self.other, other, reach).or_else(|| cell_near(self.collider, own, reach))
    }
}

fn cell_near(collider: Collider, point: Vec2, reach: f32) -> Option<MapCell> {
    collider.visit(|runtime, _| {
        runtime.flush_transforms();
        let colliders_near = |map, area| {
            let of_tilemap = runtime.state::<TilemapState>(map).map(|state| state.colliders_near(area));
            of_tilemap.or_else(|| Some(runtime.state::<TileLayerState>(map)?.colliders_near(area))).unwrap_or_default()
        };
        let (map, cell) = find_cell(runtime, collider.key, (point, reach), colliders_near)?;
        Some(MapCell { map: runtime.handle(map), column: cell.x, row: cell.y })
    })?
}
