//! Naming cells.

use glam::IVec2;
use oxel_geometry::Number;

use crate::world::watches::NodePart;

/// The cell that a game's column and row stand for. What is no number is outside every map.
pub(super) fn cell_of(column: impl Number, row: impl Number) -> IVec2 {
    [column.to_f64(), row.to_f64()].map(|index| if index.is_nan() { i32::MIN } else { index.floor() as i32 }).into()
}

/// Each cell is watched by itself.
pub(super) fn cell_part(cell: IVec2) -> NodePart {
    NodePart::Item(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
}
