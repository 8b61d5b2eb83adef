//! Where walkers can stand, and which of those points are linked.

use std::mem::take;

use glam::{IVec2, Vec2};
use oxel_geometry::{Aabb, Placed};

use crate::layout::{BLOCK, Layout, STEPS, Squares};
use crate::walls::{TOLERANCE, Wall};

/// Even a walker without a radius keeps this far off, or it could slip between two edges that meet.
const LEAST_RADIUS: f32 = 5.0 * TOLERANCE;
/// Where there is room, a point is this share of a cell further from walls than it must be. Links then get round corners.
const SPARE_ROOM: f32 = 0.2;
/// How often a point is pushed away from the wall that is nearest to it.
const PUSHES: usize = 4;

/// What a shape means to a walker.
#[derive(Clone, Copy)]
pub enum Terrain {
    /// It keeps its radius from it.
    Wall,
    /// Each pixel in it counts as so many.
    Cost(f32),
}

/// Is shown each shape that may overlap an area, in any order.
pub type TerrainVisitor<'a> = &'a mut dyn FnMut(Terrain, Placed<'_>);

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    /// Where a walker stands in it: its middle, or beside that if a wall is near.
    pub point: Vec2,
    pub cost: f32,
    pub is_open: bool,
    /// A bit for each of the [`STEPS`] that leads to another open cell past no wall.
    pub links: u8,
}

#[derive(Clone, Default)]
struct Block {
    walls: Vec<Wall>,
    has_costs: bool,
    is_stale: bool,
}

pub(crate) struct Lattice {
    pub layout: Layout,
    pub cell_grid: Squares,
    pub cells: Vec<Cell>,
    block_grid: Squares,
    blocks: Vec<Block>,
    stale: Vec<IVec2>,
}

impl Lattice {
    /// All of it is stale.
    pub fn new(layout: Layout) -> Self {
        let layout = Layout { radius: layout.radius.max(LEAST_RADIUS), ..layout };
        let (cell_grid, block_grid) = (Squares::new(&layout, 1), Squares::new(&layout, BLOCK));
        let (cells, blocks) = (vec![Cell::default(); cell_grid.len()], vec![Block::default(); block_grid.len()]);
        let mut lattice = Self { layout, cell_grid, cells, block_grid, blocks, stale: Vec::new() };
        lattice.invalidate(layout.bounds);
        lattice
    }

    pub fn invalidate(&mut self, area: Aabb) {
        // A wall moves the points of cells near it, and with them the links of their neighbours.
        let area = area.grown(self.layout.radius + 3.0 * self.layout.cell_size);
        if area.touches(self.layout.bounds) {
            for block in self.block_grid.between(self.block_grid.at(area.min), self.block_grid.at(area.max)) {
                if !std::mem::replace(&mut self.blocks[self.block_grid.index(block)].is_stale, true) {
                    self.stale.push(block);
                }
            }
        }
    }

    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Works the stale blocks out anew, and returns how many cells those have.
    pub fn refresh(&mut self, terrain_in: &dyn Fn(Aabb, TerrainVisitor<'_>)) -> u64 {
        let stale = take(&mut self.stale);
        stale.iter().for_each(|&block| self.place_points(block, terrain_in));
        for &block in &stale {
            self.cells_of(block).for_each(|cell| self.link(cell));
        }
        stale.len() as u64 * (BLOCK * BLOCK) as u64
    }

    /// Whether a walker can go straight from one point to another.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let area = Aabb { min: from.min(to), max: from.max(to) };
        self.block_grid
            .all_along(from, to, |block| !self.blocks[block].walls.iter().any(|wall| wall.blocks(from, to, area)))
    }

    /// The length of a line, with each part counted by the cost of its cell.
    pub fn cost_along(&self, from: Vec2, to: Vec2) -> f32 {
        let length = from.distance(to);
        if self.block_grid.all_along(from, to, |block| !self.blocks[block].has_costs) {
            return length;
        }
        let samples = (2.0 * length / self.layout.cell_size).ceil().max(1.0);
        let cost_at = |sample: u32| self.cell_at(from.lerp(to, (sample as f32 + 0.5) / samples)).cost;
        (0..samples as u32).map(cost_at).sum::<f32>() / samples * length
    }

    /// The cell whose point is the nearest that a walker at `place` can go straight to.
    pub fn entry(&self, place: Vec2) -> Option<usize> {
        if !self.layout.bounds.contains(Aabb::at(place)) {
            return None;
        }
        let own = self.cell_grid.at(place);
        let is_in_reach = |&index: &usize| self.cells[index].is_open && self.is_clear(place, self.cells[index].point);
        let around = || {
            let reach = (self.layout.radius / self.layout.cell_size) as i32 + 2;
            let near = self.cell_grid.between(own - reach, own + reach).map(|cell| self.cell_grid.index(cell));
            near.fold(None, |best: Option<usize>, index| {
                let distance = |index: usize| self.cells[index].point.distance_squared(place);
                Some(index)
                    .filter(|&index| best.is_none_or(|best| distance(index) < distance(best)))
                    .filter(is_in_reach)
                    .or(best)
            })
        };
        Some(self.cell_grid.index(own)).filter(is_in_reach).or_else(around)
    }

    fn cell_at(&self, point: Vec2) -> &Cell {
        &self.cells[self.cell_grid.index(self.cell_grid.at(point))]
    }

    fn cells_of(&self, block: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        self.cell_grid.between(block * BLOCK, block * BLOCK + (BLOCK - 1))
    }

    fn place_points(&mut self, block: IVec2, terrain_in: &dyn Fn(Aabb, TerrainVisitor<'_>)) {
        let Layout { cell_size, radius, .. } = self.layout;
        let (area, mut walls, mut parts) =
            (self.block_grid.bounds(block).grown(SPARE_ROOM * cell_size), Vec::new(), Vec::new());
        terrain_in(area.grown(radius), &mut |terrain, Placed { form, position }| {
            form.for_parts(
                |bounds| bounds.moved(position).touches(area.grown(radius)),
                |_, part| {
                    if let Terrain::Wall = terrain {
                        walls.extend(Wall::edges_of(part, position, radius).filter(|wall| wall.is_near(area)));
                    }
                    parts.push((terrain, part.clone(), position));
                },
            );
        });

        let mut has_costs = false;
        for cell in self.cells_of(block) {
            let bounds = self.layout.cell_bounds(cell);
            let found =
                [SPARE_ROOM * cell_size, 0.0].into_iter().find_map(|spare| standing_point(&walls, bounds, spare));
            let (point, mut is_open, mut cost) = (found.unwrap_or(bounds.center()), found.is_some(), None);
            for (terrain, ..) in parts.iter().filter(|(_, part, position)| part.distance_to(point - position) <= 0.0) {
                match *terrain {
                    Terrain::Wall => is_open = false,
                    Terrain::Cost(own) => cost = Some(own.max(cost.unwrap_or(0.0))),
                }
            }
            has_costs |= cost.is_some();
            self.cells[self.cell_grid.index(cell)] = Cell { point, cost: cost.unwrap_or(1.0), is_open, links: 0 };
        }
        self.blocks[self.block_grid.index(block)] = Block { walls, has_costs, is_stale: false };
    }

    fn link(&mut self, cell: IVec2) {
        let index = self.cell_grid.index(cell);
        let is_linked = |&step: &usize| {
            let other = self.cell_grid.holds(cell + STEPS[step]).then(|| self.cell_grid.beside(index, step));
            // Both ends ask alike, so that rounding cannot make a link lead one way only.
            other
                .map(|other| [index.min(other), index.max(other)].map(|end| &self.cells[end]))
                .is_some_and(|[a, b]| a.is_open && b.is_open && self.is_clear(a.point, b.point))
        };
        self.cells[index].links = (0..STEPS.len()).filter(is_linked).map(|step| 1 << step).sum();
    }
}

/// A point of a cell that is clear of the edges of all walls, as near to its middle as `spare` room allows.
fn standing_point(walls: &[Wall], cell: Aabb, mut spare: f32) -> Option<Vec2> {
    // Walls come in any order, so of two that are equally near the direction decides.
    let order = |&(room, away): &(f32, Vec2)| [room, away.x, away.y];
    let tightest = |point| {
        let rooms = walls.iter().map(|wall| wall.room_at(point));
        rooms.reduce(|a, b| if order(&b) < order(&a) { b } else { a }).unwrap_or((f32::INFINITY, Vec2::ZERO))
    };
    let (mut point, mut last_push) = (cell.center(), Vec2::ZERO);
    for _ in 0..PUSHES {
        let (room, away) = tightest(point);
        if room >= spare {
            return Some(point);
        }
        // Between two walls it goes to the middle, from where links get past the corners of both.
        if away.dot(std::mem::replace(&mut last_push, away)) < 0.0 {
            spare = (0.5 * (spare + room)).max(0.0);
        }
        point = (point + away * (spare - room)).max(cell.min).min(cell.max);
    }
    (tightest(point).0 >= -0.5 * TOLERANCE).then_some(point)
}
