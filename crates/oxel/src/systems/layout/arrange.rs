//! Works out a box that stands alone, and gives the nodes in it their places, in whole pixels.

use glam::Vec2;
use oxel_geometry::MAX_LENGTH;
use oxel_render::Layer;
use taffy::{LayoutPartialTree, RunMode, Size};

use super::flexbox::{Solver, taffy_id};
use super::grid::inputs_for;
use super::items::{BoxKind, Form, Layout, box_of};
use crate::systems::text::measure::wrap_text;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::runtime::Runtime;

pub(super) fn arrange(runtime: &mut Runtime, top: NodeId) {
    let layout: &mut Layout = runtime.resources.get_mut();
    let Some((form, parent)) = layout.items.get(top).and_then(|item| Some((*item.as_box()?, item.description.parent)))
    else {
        return;
    };
    let [corner, room] = match parent.and_then(|parent| layout.items.get(parent)) {
        Some(outer) => {
            let padding = outer.as_box().map_or(form.margin, |outer| outer.flow.padding);
            [padding.near, outer.size - padding.sum()]
        }
        None => [Vec2::ZERO, layout.screen],
    };
    let (corner, room) = (corner + form.margin.near, (room - form.margin.sum()).max(Vec2::ZERO));
    let mut solver = Solver { items: &mut layout.items, arranged: Vec::new() };
    let size = solve(&mut solver, top, room, form.anchor.is_some());
    let arranged = solver.arranged;
    let item = &mut layout.items[top];
    item.size = size;
    item.corner = corner + form.anchor.map_or(Vec2::ZERO, |anchor| anchor.share() * (room - size));
    layout.version += 1;

    set_on_screen(runtime, top, parent.is_none() && (form.anchor.is_some() || form.flow.fills_screen));
    place(runtime, top, Vec2::ZERO);
    for id in arranged.into_iter().rev() {
        place_children(runtime, id);
        let anchored = runtime.resources.get::<Layout>().items[id].children.anchored.clone();
        anchored.into_iter().for_each(|child| arrange(runtime, child));
    }
    runtime.note_change();
}

/// A box is as large as what it holds. An anchored one is no wider than its room, if its words can wrap.
fn solve(solver: &mut Solver<'_>, top: NodeId, room: Vec2, is_anchored: bool) -> Vec2 {
    let has_own_width = !solver.items[top].style.size.width.is_auto();
    let mut compute = |run_mode, width| {
        let mut inputs = inputs_for(run_mode, Size { width, height: None }, Size::new(room.x, room.y));
        inputs.available_space = Size::max_content();
        solver.compute_child_layout(taffy_id(top), inputs).size
    };
    // With the width known, the height of wrapped words is right.
    let width = compute(RunMode::ComputeSize, None).width;
    let size =
        compute(RunMode::PerformLayout, Some(if is_anchored && !has_own_width { width.min(room.x) } else { width }));
    Vec2::new(size.width, size.height)
}

fn set_on_screen(runtime: &mut Runtime, id: NodeId, is_on_screen: bool) {
    let basis = &mut runtime.tree[id].basis;
    if is_on_screen != (*basis == Basis::Screen) {
        *basis = if is_on_screen { Basis::Screen } else { Basis::Parent };
        runtime.tree.invalidate_bounds(id);
        runtime.tree.mark_moved(id);
    }
}

/// Also after a box has only scrolled.
pub(super) fn place_children(runtime: &mut Runtime, parent: NodeId) {
    let layout: &mut Layout = runtime.resources.get_mut();
    layout.version += 1;
    let Some(item) = layout.items.get_mut(parent) else { return };
    let (padding, children) =
        (item.as_box().map_or(Vec2::ZERO, |form| form.flow.padding.far), std::mem::take(&mut item.children));
    let ends = children.in_flow.iter().filter_map(|&id| layout.items.get(id)).map(|child| child.corner + child.size);
    let end = ends.reduce(Vec2::max).map(whole);
    let offset = box_of(runtime, parent).map_or(Vec2::ZERO, |state| {
        state.props_mut().end_of_children = end.map(|end| end.x);
        state.scroll_within(whole(end.unwrap_or_default() + padding))
    });
    for &id in &children.in_flow {
        set_on_screen(runtime, id, false);
        place(runtime, id, offset);
    }
    for &id in &children.others {
        let node = &runtime.tree[id];
        if (offset != Vec2::ZERO || node.layout.has_place) && node.basis == Basis::Parent && !node.moves_parent {
            runtime.tree.give_place(id, -offset);
        }
    }
    runtime.resources.get_mut::<Layout>().items[parent].children = children;
    runtime.watches.touch(parent);
}

fn place(runtime: &mut Runtime, id: NodeId, offset: Vec2) {
    let item = &runtime.resources.get::<Layout>().items[id];
    let corner = whole(item.corner);
    let size = (whole(item.corner + item.size) - corner).max(Vec2::ZERO);
    let origin = match &item.description.form {
        Form::Fixed(area) => -area.min,
        Form::Text(text) => {
            let (origin, width) = (text.origin_in(size.x), text.wrap_width(item.size.x));
            wrap_text(runtime, id, width);
            origin
        }
        Form::Box(_) | Form::Children => {
            if let Some(state) = box_of(runtime, id).filter(|state| state.props().size != size) {
                state.props_mut().size = size;
                update_layer(state);
                runtime.tree.invalidate_bounds(id);
                runtime.watches.touch(id);
            }
            Vec2::ZERO
        }
    };
    runtime.tree.give_place(id, corner + origin - offset);
}

/// Extreme props may have made a length infinite, or NaN.
fn whole(lengths: Vec2) -> Vec2 {
    lengths.map(|length| if length.is_nan() { 0.0 } else { (length + 0.5).floor().clamp(-MAX_LENGTH, MAX_LENGTH) })
}

pub(super) fn update_layer(state: &mut dyn BoxKind) {
    let (clips, opacity) = (state.clips(), state.dimming() * state.props().opacity.clamp(0.0, 1.0));
    let props = state.props_mut();
    let clip = clips.then_some([Vec2::ZERO, props.size]);
    props.layer = (clips || opacity < 1.0).then_some(Layer { clip, opacity, paint: None });
}
