//! The cells of a tile layer.

use glam::{IVec2, Vec2};
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, MAX_NUMBER};
use crate::cells::Cells;
use crate::collider::{Collider, CollisionSettings};
use crate::grid::Grid;
use crate::outline::{Figure, Outline};
use crate::tile::{FlippedTile, Flips, PlacedTile};

/// Which tile each cell has. A clone can be changed without changing the map.
#[derive(Clone)]
pub struct TileLayer {
    grid: Grid,
    /// Where the grid's origin is in the map.
    offset: Vec2,
    /// `None` if nothing in it collides.
    collision: Option<CollisionSettings>,
    /// Each cell's number in `palette`, from 1.
    cells: Cells,
    /// One for each combination of tile and flips that it has had.
    palette: Vec<CellTile>,
    numbers: FxHashMap<(usize, Flips), u32>,
    /// The box around all of `palette` and a cell's anchor. A tile may be larger than its cell, or offset from it.
    reach: Aabb,
}

/// A tile and its colliders, placed from a cell's anchor.
#[derive(Clone)]
struct CellTile {
    placed: PlacedTile,
    colliders: Vec<Collider>,
}

impl TileLayer {
    pub(crate) fn new(grid: Grid, offset: Vec2, collision: Option<CollisionSettings>) -> Self {
        let (cells, numbers) = Default::default();
        Self { grid, offset, collision, cells, palette: Vec::new(), numbers, reach: Aabb::at(Vec2::ZERO) }
    }

    /// The cell that holds a point of the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.grid.cell_at(point - self.offset)
    }

    /// The middle of a cell, in the map.
    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.grid.center(cell) + self.offset
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Option<&FlippedTile> {
        self.tile_at(cell).map(|tile| &tile.placed.source)
    }

    /// Puts a tile into a cell, or empties it.
    pub fn set(&mut self, cell: IVec2, tile: Option<FlippedTile>) -> Result<(), String> {
        if !is_within_limits(cell) {
            return Err(format!("column {} of row {} is too far out; keep both within ±1e7", cell.x, cell.y));
        }
        let number = tile.map_or(Ok(0), |tile| self.number_of(tile, &mut Budget::default()))?;
        self.set_number(cell, number);
        Ok(())
    }

    /// The colliders of a cell, in the map.
    pub fn colliders(&self, cell: IVec2) -> impl Iterator<Item = Collider> {
        self.tile_at(cell).into_iter().flat_map(move |tile| self.colliders_of(tile, cell))
    }

    /// Visits the cells whose tiles or colliders may reach into an area of the map, in the order of drawing.
    /// Each comes with its tile, which is placed from the given point.
    pub fn for_each_near(&self, area: Aabb, mut visit: impl FnMut(IVec2, &PlacedTile, Vec2)) {
        let anchors = Aabb { min: area.min - self.reach.max, max: area.max - self.reach.min }.moved(-self.offset);
        self.cells.for_each_between(self.grid.turns_in(anchors), |turn, number| {
            let cell = self.grid.cell_of(turn);
            visit(cell, &self.palette[number as usize - 1].placed, self.grid.anchor(cell) + self.offset);
        });
    }

    /// The number that stands for a tile in this layer, which is given out now if it is new.
    pub(crate) fn number_of(&mut self, tile: FlippedTile, budget: &mut Budget) -> Result<u32, String> {
        let identity = tile.identity();
        if let Some(&number) = self.numbers.get(&identity) {
            return Ok(number);
        }
        let size = if tile.tile.fitting.fills_cell { self.grid.tile_size } else { tile.tile.size };
        let placed = tile.placed(Vec2::ZERO, size, self.grid.is_hexagonal());
        let colliders = match &self.collision {
            Some(settings) => {
                settings.tile_colliders(&placed.source.tile, placed.transform, &self.whole(&placed), budget)?
            }
            None => Vec::new(),
        };
        self.reach = colliders.iter().map(Collider::place).fold(self.reach.union(placed.bounds()), Aabb::union);
        self.palette.push(CellTile { placed, colliders });
        Ok(*self.numbers.entry(identity).or_insert(self.palette.len() as u32))
    }

    pub(crate) fn set_number(&mut self, cell: IVec2, number: u32) {
        self.cells.set(self.grid.turn_of(cell), number);
    }

    /// The colliders that a cell has with the tile of some number.
    pub(crate) fn colliders_with(&self, number: u32, cell: IVec2) -> impl Iterator<Item = Collider> {
        self.colliders_of(&self.palette[number as usize - 1], cell)
    }

    fn colliders_of(&self, tile: &CellTile, cell: IVec2) -> impl Iterator<Item = Collider> {
        tile.colliders.iter().map(move |collider| collider.moved(self.grid.anchor(cell) + self.offset))
    }

    /// What collides of a solid tile without collision shapes: its picture's box, or on other grids its cell.
    fn whole(&self, placed: &PlacedTile) -> Outline {
        if self.grid.is_plain() {
            Outline::new(Figure::Box(placed.source.tile.size), glam::Mat2::IDENTITY, placed.transform)
        } else {
            Outline::in_place(Figure::Polygon(self.grid.outline()))
        }
    }

    fn tile_at(&self, cell: IVec2) -> Option<&CellTile> {
        let number = is_within_limits(cell).then(|| self.cells.get(self.grid.turn_of(cell)))?;
        self.palette.get(number.checked_sub(1)? as usize)
    }
}

fn is_within_limits(cell: IVec2) -> bool {
    cell.as_vec2().abs().max_element() <= MAX_NUMBER
}
