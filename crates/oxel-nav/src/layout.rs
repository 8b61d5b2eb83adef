//! How an area is cut into cells, and those into blocks.

use glam::{IVec2, Vec2};
use oxel_geometry::Aabb;

/// The side of a block, in cells. A block keeps the walls near it, and is worked out anew as a whole.
pub(crate) const BLOCK: i32 = 8;

/// From a cell to each of its neighbours. Step `n` is undone by step `n ^ 1`.
pub(crate) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
    IVec2::new(-1, 1),
];

/// The measures of a grid, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Where walkers may go.
    pub bounds: Aabb,
    /// The side of a cell.
    pub cell_size: f32,
    /// How far walkers keep from walls.
    pub radius: f32,
}

impl Layout {
    /// Its columns and rows.
    pub fn cells(&self) -> Vec2 {
        (self.bounds.size() / self.cell_size).ceil().max(Vec2::ONE)
    }

    pub(crate) fn cell_bounds(&self, cell: IVec2) -> Aabb {
        let min = self.bounds.min + cell.as_vec2() * self.cell_size;
        Aabb { min, max: (min + self.cell_size).min(self.bounds.max) }
    }
}

/// Equal squares in rows: the cells, or the blocks.
#[derive(Clone, Copy)]
pub(crate) struct Squares {
    origin: Vec2,
    side: f32,
    pub count: IVec2,
}

impl Squares {
    /// Each of `cells` by `cells` cells.
    pub fn new(layout: &Layout, cells: i32) -> Self {
        let count = (layout.cells().as_ivec2() + (cells - 1)) / cells;
        Self { origin: layout.bounds.min, side: layout.cell_size * cells as f32, count }
    }

    pub fn len(&self) -> usize {
        self.count.element_product() as usize
    }

    /// The one that holds a point, or else the nearest.
    #[inline]
    pub fn at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.side).as_ivec2().clamp(IVec2::ZERO, self.count - 1)
    }

    #[inline]
    pub fn index(&self, square: IVec2) -> usize {
        (square.y * self.count.x + square.x) as usize
    }

    /// The index of the square one of the [`STEPS`] away, which must be there.
    #[inline]
    pub fn beside(&self, index: usize, step: usize) -> usize {
        index.wrapping_add_signed((STEPS[step].y * self.count.x + STEPS[step].x) as isize)
    }

    pub fn holds(&self, square: IVec2) -> bool {
        square.min_element() >= 0 && square.cmplt(self.count).all()
    }

    pub fn bounds(&self, square: IVec2) -> Aabb {
        let min = self.origin + square.as_vec2() * self.side;
        Aabb { min, max: min + self.side }
    }

    /// Those from `first` to `last` that there are, row by row.
    pub fn between(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.count - 1));
        (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| IVec2::new(column, row)))
    }

    /// Whether `test` holds for the index of each square that a line crosses. It is asked from the start onwards.
    #[inline]
    pub fn all_along(&self, from: Vec2, to: Vec2, mut test: impl FnMut(usize) -> bool) -> bool {
        let (mut square, last, way) = (self.at(from), self.at(to), to - from);
        let step = (last - square).signum();
        while test(self.index(square)) {
            if square == last {
                return true;
            }
            // It leaves by the side on which it passes the corner ahead.
            let corner = self.origin + (square + step.max(IVec2::ZERO)).as_vec2() * self.side;
            let passes_beside = way.perp_dot(corner - from) * (step.x * step.y) as f32 > 0.0;
            if square.y == last.y || (square.x != last.x && passes_beside) {
                square.x += step.x;
            } else {
                square.y += step.y;
            }
        }
        false
    }
}
