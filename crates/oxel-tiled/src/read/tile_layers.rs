//! Reads tile layers.

use glam::IVec2;
use oxel_documents::Element;
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;

use super::attributes::Attributes;
use super::cell_data;
use super::layer_reader::{LayerReader, LayerSettings};
use super::tilesets::GID_MASK;
use crate::tile_layer::TileLayer;

/// Cells are kept in runs, so a narrower layer takes as much memory as one of this width.
const LEAST_SIDE: u32 = 16;

impl LayerReader<'_> {
    pub fn read_tile_layer(&mut self, element: &Element, settings: &LayerSettings) -> Result<TileLayer, String> {
        let collision = settings.may_collide().then(|| settings.collision.clone());
        let mut layer = TileLayer::new(self.grid, settings.offset, collision);
        // Each combination of tile and flips is worked out once. A stray one has no number.
        let mut numbers = FxHashMap::default();
        for (cell, value) in self.filled_cells(element)? {
            let number = match numbers.get(&value) {
                Some(&number) => number,
                None => {
                    let at_cell = |cause| format!("at column {} of row {}, {cause}", cell.x, cell.y);
                    let tile =
                        self.use_tile(self.tilesets.tile(value).map_err(at_cell), settings.look.is_visible, settings)?;
                    let number = tile.map(|tile| layer.number_of(tile, &mut self.reader.budget));
                    *numbers.entry(value).or_insert(number.transpose().map_err(at_cell)?)
                }
            };
            let Some(number) = number else { continue };
            layer.set_number(cell, number);
            layer.colliders_with(number, cell).try_for_each(|collider| self.add_collider(collider))?;
            self.anchors = self.anchors.union(Aabb::at(self.grid.anchor(cell)));
        }
        Ok(layer)
    }

    /// The cells that have a tile, row by row from the top left.
    fn filled_cells(&mut self, layer: &Element) -> Result<Vec<(IVec2, u32)>, String> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        let is_blank = data.cells.is_empty() && data.text.trim().is_empty();
        let corner_of = |element: &Element| Ok::<_, String>(IVec2::new(element.integer("x")?, element.integer("y")?));
        let mut filled = Vec::new();
        let mut add = |part: &Element, sized: &Element, corner: IVec2| {
            let (width, height) = (sized.at_least("width", 1)?, sized.at_least("height", 1)?);
            let count = u64::from(width) * u64::from(height);
            self.reader.budget.cells.spend(u64::from(width.max(LEAST_SIDE)) * u64::from(height.max(LEAST_SIDE)))?;
            let cells = cell_data::cells(data, part, count)?;
            let placed = (0..).zip(cells.iter()).filter(|&(_, value)| value & GID_MASK != 0);
            filled.extend(
                placed.map(|(index, &value)| (corner + glam::uvec2(index % width, index / width).as_ivec2(), value)),
            );
            Ok::<_, String>(())
        };
        let corner = corner_of(layer)?;
        if !(self.is_infinite && is_blank) && data.child("chunk").is_none() {
            add(data, layer, corner)?;
        }
        data.all("chunk").try_for_each(|chunk| add(chunk, chunk, corner + corner_of(chunk)?))?;
        filled.sort_by_key(|(cell, _)| (cell.y, cell.x));
        filled.dedup_by_key(|(cell, _)| *cell);
        Ok(filled)
    }
}
