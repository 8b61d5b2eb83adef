//! Cells in columns and rows. Taffy's grid has all of CSS's, and would add much to every download.

use glam::Vec2;
use oxel_geometry::CompactSort;
use taffy::{
    AlignItems, AvailableSpace, CoreStyle, FlexboxItemStyle, Layout, LayoutFlexboxContainer, LayoutInput, LayoutOutput,
    Line, MaybeMath, MaybeResolve, NodeId, Point, RequestedAxis, ResolveOrZero, RunMode, Size, SizingMode, Style,
    compute_leaf_layout,
};

use super::values::Align;

/// The inputs for a node with a size that is known or not on each axis, in a room of some size.
pub(super) fn inputs_for(run_mode: RunMode, known: Size<Option<f32>>, room: Size<Option<f32>>) -> LayoutInput {
    LayoutInput {
        run_mode,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: known,
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size: room,
        available_space: room.map(|room| room.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite)),
        vertical_margins_are_collapsible: Line::FALSE,
    }
}

/// Each column is as wide as its widest cell, and each row as high as its highest. The columns share any other width
/// so as to come out as equal as they can.
pub(super) fn compute_grid_layout(
    tree: &mut impl LayoutFlexboxContainer,
    style: &Style,
    cells: &[NodeId],
    (columns, gap, align): (usize, Vec2, Align),
    inputs: LayoutInput,
) -> LayoutOutput {
    let mut widths = vec![0.0_f32; columns];
    for (index, &cell) in cells.iter().enumerate() {
        let width = size_of(tree, cell, Size::NONE, Size::NONE).x + margin_of(tree, cell).iter().sum::<Vec2>().x;
        widths[index % columns] = widths[index % columns].max(width);
    }
    let padding = style.padding.resolve_or_zero(None, |_, _| 0.0);
    let gaps = |count: usize, gap: f32| count.saturating_sub(1) as f32 * gap;
    let with_content = |width, height| compute_leaf_layout(inputs, style, |_, _| 0.0, |_, _| Size { width, height });
    let natural_width = widths.iter().sum::<f32>() + gaps(columns, gap.x);
    let inner_width = with_content(natural_width, 0.0).size.width - padding.left - padding.right;
    share_out(&mut widths, inner_width - gaps(columns, gap.x));

    let mut top = padding.top;
    for row in cells.chunks(columns) {
        let sizes: Vec<Vec2> =
            row.iter().zip(&widths).map(|(&cell, &width)| size_in_column(tree, cell, width, align)).collect();
        let outer_heights =
            row.iter().zip(&sizes).map(|(&cell, size)| size.y + margin_of(tree, cell).iter().sum::<Vec2>().y);
        let (height, mut left) = (outer_heights.fold(0.0, f32::max), padding.left);
        for ((&cell, size), &width) in
            row.iter().zip(sizes).zip(&widths).filter(|_| inputs.run_mode == RunMode::PerformLayout)
        {
            place(tree, cell, size, [Vec2::new(left, top), Vec2::new(width, height)], align);
            left += width + gap.x;
        }
        top += height + gap.y;
    }
    with_content(natural_width, top - gap.y - padding.top)
}

/// Makes the widths add up to `total`, by widening the narrowest or narrowing the widest.
fn share_out(widths: &mut [f32], total: f32) {
    let (widens, mut sorted) = (total >= widths.iter().sum(), widths.to_vec());
    sorted.compact_sort_by(|a, b| if widens { b.total_cmp(a) } else { a.total_cmp(b) });
    let (mut rest, mut level) = (total, 0.0);
    for (index, width) in sorted.into_iter().enumerate() {
        level = (rest / (widths.len() - index) as f32).max(0.0);
        if (level >= width) == widens {
            break;
        }
        rest -= width;
    }
    widths.iter_mut().for_each(|width| *width = if widens { width.max(level) } else { width.min(level) });
}

fn size_in_column(tree: &mut impl LayoutFlexboxContainer, cell: NodeId, width: f32, align: Align) -> Vec2 {
    let room = width - margin_of(tree, cell).iter().sum::<Vec2>().x;
    size_of(
        tree,
        cell,
        Size { width: stretched(tree, cell, Vec2::splat(room), align).width, height: None },
        Size { width: Some(room), height: None },
    )
}

fn place(
    tree: &mut impl LayoutFlexboxContainer,
    cell: NodeId,
    mut size: Vec2,
    [corner, room]: [Vec2; 2],
    align: Align,
) {
    let [near, far] = margin_of(tree, cell);
    let room = room - near - far;
    size.y = stretched(tree, cell, room, align).height.unwrap_or(size.y);
    let share = match alignment_of(tree, cell, align) {
        Align::Start | Align::Stretch => 0.0,
        Align::Center => 0.5,
        Align::End => 1.0,
    };
    let (corner, size) = (corner + near + (room - size) * share, Size { width: size.x, height: size.y });
    tree.compute_child_layout(cell, inputs_for(RunMode::PerformLayout, size.map(Some), Size::new(room.x, room.y)));
    tree.set_unrounded_layout(cell, &Layout { location: Point { x: corner.x, y: corner.y }, size, ..Layout::new() });
}

/// The size that a cell stretches to in its room, on each axis on which it does.
fn stretched(tree: &impl LayoutFlexboxContainer, cell: NodeId, room: Vec2, align: Align) -> Size<Option<f32>> {
    let (style, room) = (tree.get_core_container_style(cell), Size { width: room.x, height: room.y });
    let most = room.maybe_min(style.max_size().maybe_resolve(room, |_, _| 0.0));
    let stretches = alignment_of(tree, cell, align) == Align::Stretch;
    style.size().zip_map(most, |own, most| (stretches && own.is_auto()).then_some(most))
}

fn alignment_of(tree: &impl LayoutFlexboxContainer, cell: NodeId, of_grid: Align) -> Align {
    match tree.get_flexbox_child_style(cell).align_self() {
        None => of_grid,
        Some(AlignItems::START) => Align::Start,
        Some(AlignItems::CENTER) => Align::Center,
        Some(AlignItems::END) => Align::End,
        Some(_) => Align::Stretch,
    }
}

fn size_of(
    tree: &mut impl LayoutFlexboxContainer,
    cell: NodeId,
    known: Size<Option<f32>>,
    room: Size<Option<f32>>,
) -> Vec2 {
    let size = tree.compute_child_layout(cell, inputs_for(RunMode::ComputeSize, known, room)).size;
    Vec2::new(size.width, size.height)
}

/// Its top left and its bottom right.
fn margin_of(tree: &impl LayoutFlexboxContainer, cell: NodeId) -> [Vec2; 2] {
    let margin = tree.get_core_container_style(cell).margin().resolve_or_zero(None, |_, _| 0.0);
    [Vec2::new(margin.left, margin.top), Vec2::new(margin.right, margin.bottom)]
}
