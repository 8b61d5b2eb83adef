//! The cells of a tile layer, sorted so that those in view are found without visiting the rest.

use glam::{IVec2, Vec2};
use oxel_geometry::Aabb;

use crate::tile::PlacedTile;

/// The cells of a tile layer that have a tile.
pub struct TileGrid {
    cell_size: Vec2,
    /// One for each combination of tile and flips in the layer, placed relative to a cell's top-left corner.
    tiles: Vec<PlacedTile>,
    /// The box around all of `tiles`, relative to that corner. A tile may be larger than its cell, or offset from it.
    tile_bounds: Aabb,
    /// The map's render order: 1 on an axis that is drawn rightwards or downwards, and otherwise -1.
    direction: IVec2,
    /// Each cell's sort key and its index into `tiles`. The key is its row and its column, each multiplied by
    /// `direction`, so the sorted order is the order of drawing.
    cells: Vec<([i32; 2], u32)>,
}

impl TileGrid {
    /// Each of `cells` is a column and a row, and an index into `tiles`.
    pub(crate) fn new(cell_size: Vec2, direction: IVec2, tiles: Vec<PlacedTile>, cells: Vec<(IVec2, u32)>) -> Self {
        let corners = tiles.iter().flat_map(PlacedTile::corners);
        let tile_bounds = Aabb::around(&corners.chain([Vec2::ZERO]).collect::<Vec<_>>());
        let mut cells: Vec<_> =
            cells.into_iter().map(|(cell, index)| ([cell.y * direction.y, cell.x * direction.x], index)).collect();
        cells.sort_unstable();
        Self { cell_size, tiles, tile_bounds, direction, cells }
    }

    /// Visits the tiles that may show in `view` in the order of drawing, each with the top-left corner of its cell.
    pub fn for_each_visible(&self, view: Aabb, mut visit: impl FnMut(&PlacedTile, Vec2)) {
        let to_key_space = |corner: Vec2| corner / self.cell_size * self.direction.as_vec2();
        let top_left = to_key_space(view.min - self.tile_bounds.max);
        let bottom_right = to_key_space(view.max - self.tile_bounds.min);
        let first = top_left.min(bottom_right).floor().as_ivec2();
        let last = top_left.max(bottom_right).ceil().as_ivec2();

        let mut rest = &self.cells[..];
        let mut row_start = [first.y, first.x];
        loop {
            rest = &rest[rest.partition_point(|&(key, _)| key < row_start)..];
            let Some(&([row, _], _)) = rest.first().filter(|([row, _], _)| *row <= last.y) else { return };
            // The search ran on into a later row, and may have stopped before that row's first visible column.
            if row > row_start[0] {
                row_start = [row, first.x];
                continue;
            }
            for &([_, column], index) in rest.iter().take_while(|&&(key, _)| key <= [row, last.x]) {
                let cell = IVec2::new(column, row) * self.direction;
                visit(&self.tiles[index as usize], cell.as_vec2() * self.cell_size);
            }
            row_start = [row + 1, first.x];
        }
    }
}
