//! What the readers of each kind of layer work with.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;

use super::reader::Reader;
use super::tilesets::Tilesets;
use crate::collider::{Collider, CollisionSettings};
use crate::grid::Grid;
use crate::map::Look;
use crate::merge::ColliderMerger;
use crate::tile::FlippedTile;

pub(super) struct LayerReader<'a> {
    pub reader: Reader<'a>,
    pub grid: Grid,
    pub is_infinite: bool,
    pub tilesets: Tilesets,
    pub template_tilesets: FxHashMap<PathBuf, Tilesets>,
    /// The colliders of the layer that is being read.
    pub colliders: ColliderMerger,
    /// The box around the anchors of all cells so far that have a tile.
    pub anchors: Aabb,
}

/// The settings of a layer, combined with those of the groups around it.
#[derive(Clone)]
pub(super) struct LayerSettings {
    pub name: Arc<str>,
    pub offset: Vec2,
    pub look: Look,
    pub collision: CollisionSettings,
}

impl LayerSettings {
    /// A layer with parallax is drawn away from where its colliders would be.
    pub fn may_collide(&self) -> bool {
        self.look.parallax == Vec2::ONE
    }
}

impl LayerReader<'_> {
    pub fn add_collider(&mut self, collider: Collider) -> Result<(), String> {
        self.reader.budget.tile_shapes.spend(1)?;
        let corners = collider.corner_count();
        let is_merged = self.colliders.add(collider);
        self.reader.budget.collider_points.spend(if is_merged { 0 } else { corners })
    }

    /// Takes the tile of a cell or an object into use. A stray one is left out, unless it would be seen or felt.
    pub fn use_tile(
        &mut self,
        found: Result<FlippedTile, String>,
        is_shown: bool,
        layer: &LayerSettings,
    ) -> Result<Option<FlippedTile>, String> {
        match found {
            Ok(tile) => {
                self.reader.use_tile(&tile.tile, is_shown);
                Ok(Some(tile))
            }
            Err(cause) if is_shown || layer.collision.is_solid() => Err(cause),
            Err(cause) => {
                self.reader.warn(format!("nothing shows it, but in the layer \"{}\", {cause}", layer.name));
                Ok(None)
            }
        }
    }
}
