//! Where the cells of a map lie.

use glam::{Affine2, IVec2, Mat2, Vec2};
use oxel_geometry::Aabb;

/// No cell is further out than this, so sums of columns and rows cannot overflow.
const FURTHEST_CELL: f32 = 1e8;

/// The layout of a map's cells. A cell is a column and a row, and either may be negative.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The map's Tile Width and Tile Height.
    pub tile_size: Vec2,
    pub(crate) orientation: Orientation,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Orientation {
    /// Rows and columns. An oblique map has a `skew`.
    Orthogonal {
        /// How far each row is shifted sideways, and each column down.
        skew: Vec2,
        /// The render order: 1 on an axis that is drawn rightwards or downwards, and otherwise -1.
        direction: IVec2,
    },
    Isometric {
        /// The x of the top corner of the first cell.
        origin: f32,
    },
    Staggered(Stagger),
}

/// Hexagons, or with no `side` diamonds, of which every other line is shifted by half a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stagger {
    /// Columns are shifted, and not rows.
    pub is_by_column: bool,
    /// The even ones are shifted, and not the odd ones.
    pub shifts_even: bool,
    /// The length of a hexagon's two straight sides.
    pub side: f32,
    /// The flips of its tiles turn them by sixths.
    pub is_hexagonal: bool,
}

/// A staggered grid, seen so that its rows are what is shifted.
struct StaggeredRows {
    size: Vec2,
    /// The height of a cell's pointed top.
    tip: f32,
    /// From one row to the next.
    pitch: f32,
}

impl Stagger {
    /// Swaps the axes between the map and its [`StaggeredRows`], either way.
    fn swapped<T: Into<[A; 2]> + From<[A; 2]>, A>(self, pair: T) -> T {
        let [x, y] = pair.into();
        if self.is_by_column { [y, x] } else { [x, y] }.into()
    }

    fn shift_of(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(self.shifts_even)
    }

    /// Tiled rounds each half down.
    fn rows(self, tile_size: Vec2) -> StaggeredRows {
        let size = self.swapped(tile_size);
        let tip = (0.5 * (size.y - self.side)).trunc();
        let pitch = (tip + self.side).max(1.0);
        StaggeredRows { size: Vec2::new(2.0 * (0.5 * size.x).trunc(), pitch + tip).max(Vec2::ONE), tip, pitch }
    }

    fn corner(self, rows: &StaggeredRows, cell: IVec2) -> Vec2 {
        Vec2::new((cell.x as f32 + 0.5 * self.shift_of(cell.y) as f32) * rows.size.x, cell.y as f32 * rows.pitch)
    }

    fn cell_at(self, rows: &StaggeredRows, point: Vec2) -> IVec2 {
        let lower = whole(point / rows.pitch).y;
        let [above, below] = [lower - 1, lower].map(|row| {
            let column = whole(point / rows.size.x - 0.5 * self.shift_of(row) as f32).x;
            IVec2::new(column, row)
        });
        // The rows overlap in a zigzag, which is the pointed tops of the lower one.
        let inside = point - self.corner(rows, below);
        if inside.y < rows.tip * (2.0 * inside.x / rows.size.x - 1.0).abs() { above } else { below }
    }
}

impl Grid {
    /// The cell that holds a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal { skew: Vec2::ZERO, .. } => whole(point / self.tile_size),
            Orientation::Orthogonal { .. } => {
                whole(self.projection().inverse().transform_point2(point) / self.tile_size)
            }
            Orientation::Isometric { .. } => {
                whole(self.projection().inverse().transform_point2(point) / self.tile_size.y)
            }
            Orientation::Staggered(stagger) => {
                stagger.swapped(stagger.cell_at(&stagger.rows(self.tile_size), stagger.swapped(point)))
            }
        }
    }

    /// The middle of a cell.
    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.anchor(cell) + Aabb::around(&self.outline()).center()
    }

    /// Where the bottom-left corner of a cell's tile is.
    pub(crate) fn anchor(&self, cell: IVec2) -> Vec2 {
        let (size, at) = (self.tile_size, cell.as_vec2());
        match self.orientation {
            Orientation::Orthogonal { .. } => self.projection().transform_point2((at + Vec2::Y) * size),
            Orientation::Isometric { origin } => {
                Vec2::new(at.x - at.y, at.x + at.y) * 0.5 * size + Vec2::new(origin - (0.5 * size.x).trunc(), size.y)
            }
            Orientation::Staggered(stagger) => {
                let rows = stagger.rows(size);
                stagger.swapped(stagger.corner(&rows, stagger.swapped(cell))) + stagger.swapped(rows.size).with_x(0.0)
            }
        }
    }

    /// The corners of a cell, from its anchor.
    pub(crate) fn outline(&self) -> Vec<Vec2> {
        let size = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal { .. } => [Vec2::NEG_Y, Vec2::new(1.0, -1.0), Vec2::X, Vec2::ZERO]
                .map(|corner| self.projection().transform_vector2(corner * size))
                .into(),
            Orientation::Isometric { .. } => {
                [[0.5, -1.0], [1.0, -0.5], [0.5, 0.0], [0.0, -0.5]].map(|corner| Vec2::from(corner) * size).into()
            }
            Orientation::Staggered(stagger) => {
                let StaggeredRows { size, tip, pitch } = stagger.rows(size);
                let (middle, height) = (0.5 * size.x, stagger.swapped(size).with_x(0.0));
                let corners =
                    [[middle, 0.0], [size.x, tip], [size.x, pitch], [middle, size.y], [0.0, pitch], [0.0, tip]];
                let mut corners = Vec::from(corners.map(|corner| stagger.swapped(Vec2::from(corner)) - height));
                corners.dedup();
                corners
            }
        }
    }

    /// From the coordinates that Tiled gives objects to the map's pixels.
    pub(crate) fn projection(&self) -> Affine2 {
        let size = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal { skew, .. } => {
                Affine2::from_mat2(Mat2::from_cols_array(&[1.0, skew.y / size.x, skew.x / size.y, 1.0]))
            }
            Orientation::Isometric { origin } => {
                let across = 0.5 * size.x / size.y;
                Affine2::from_cols_array(&[across, 0.5, -across, 0.5, origin, 0.0])
            }
            Orientation::Staggered(_) => Affine2::IDENTITY,
        }
    }

    /// Whether its cells are upright rectangles.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal { skew: Vec2::ZERO, .. })
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered(Stagger { is_hexagonal: true, .. }))
    }

    /// Cells are drawn line by line. This gives a cell's line as y, and its place on that as x.
    pub(crate) fn turn_of(&self, cell: IVec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal { direction, .. } => cell * direction,
            Orientation::Isometric { .. } => IVec2::new((cell.x - cell.y).div_euclid(2), cell.x + cell.y),
            Orientation::Staggered(stagger) if stagger.is_by_column => {
                IVec2::new(cell.x.div_euclid(2), 2 * cell.y + stagger.shift_of(cell.x))
            }
            Orientation::Staggered(_) => cell,
        }
    }

    /// Undoes [`turn_of`](Self::turn_of).
    pub(crate) fn cell_of(&self, turn: IVec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal { direction, .. } => turn * direction,
            Orientation::Isometric { .. } => {
                let row = turn.y.div_euclid(2) - turn.x;
                IVec2::new(turn.y - row, row)
            }
            Orientation::Staggered(stagger) if stagger.is_by_column => {
                IVec2::new(2 * turn.x + stagger.shift_of(turn.y), turn.y.div_euclid(2))
            }
            Orientation::Staggered(_) => turn,
        }
    }

    /// The least and the greatest [turn](Self::turn_of) of the cells whose anchors may lie in an area.
    pub(crate) fn turns_in(&self, Aabb { min, max }: Aabb) -> [IVec2; 2] {
        let corners = [min, max.with_x(min.x), max.with_y(min.y), max];
        let turns = corners.map(|corner| self.turn_of(self.cell_at(corner)));
        let margin = if self.is_plain() { 1 } else { 3 };
        [
            turns.into_iter().fold(IVec2::MAX, IVec2::min) - margin,
            turns.into_iter().fold(IVec2::MIN, IVec2::max) + margin,
        ]
    }
}

fn whole(point: Vec2) -> IVec2 {
    point.floor().clamp(Vec2::splat(-FURTHEST_CELL), Vec2::splat(FURTHEST_CELL)).as_ivec2()
}
