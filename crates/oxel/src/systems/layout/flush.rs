//! Brings the layout up to date with the nodes that have changed, and with no others.

use std::collections::BTreeSet;
use std::mem::take;

use super::arrange::arrange;
use super::flexbox::{add_content, box_style, fixed_style};
use super::items::{BoxForm, Children, Description, Form, Item, Layout, box_of, is_box};
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::text::measure::TextBlock;
use crate::tree::node::{Life, NodeId};
use crate::world::runtime::{Footprint, Runtime};

pub(super) fn flush_layout(runtime: &mut Runtime) {
    let mut changed_boxes = BTreeSet::new();
    for id in take(&mut runtime.tree.layout_changes) {
        if runtime.tree.life(id).is_none() {
            runtime.resources.get_mut::<Layout>().items.remove(id);
        } else if runtime.tree.is_alive(id) && runtime.tree[id].layout.has_changed {
            take_change(runtime, id, &mut changed_boxes);
        }
    }
    let screen = runtime.size.as_vec2();
    let layout: &mut Layout = runtime.resources.get_mut();
    if std::mem::replace(&mut layout.screen, screen) != screen {
        changed_boxes
            .extend(layout.boxes.keys().filter(|&id| layout.items.get(id).is_some_and(|item| item.stands_alone())));
    }
    changed_boxes.retain(|&id| layout.items.contains_key(id));
    changed_boxes.iter().for_each(|&id| gather_children(runtime, id));
    let layout: &mut Layout = runtime.resources.get_mut();
    let mut tops = BTreeSet::new();
    tops.extend(changed_boxes.into_iter().filter_map(|id| invalidate_upwards(layout, id)));
    tops.into_iter().for_each(|top| arrange(runtime, top));
}

/// Notes the boxes that a node's change concerns, if it changes anything of its size.
fn take_change(runtime: &mut Runtime, changed: NodeId, boxes: &mut BTreeSet<NodeId>) {
    let items = &runtime.resources.get::<Layout>().items;
    // A span counts as its text.
    let id = runtime.tree.lineage(changed).find(|&up| is_box(runtime, up) || items.contains_key(up));
    let description = id.and_then(|id| describe(runtime, id));
    // Describing may flag it again.
    let flags = &mut runtime.tree[changed].layout;
    flags.has_changed = false;
    let has_other_children = take(&mut flags.has_other_children);
    let Some((id, description)) = id.zip(description) else { return };
    let (is_box, parent) = (matches!(description.form, Form::Box(_)), description.parent);
    let items = &mut runtime.resources.get_mut::<Layout>().items;
    let is_same = items.get(id).is_some_and(|item| item.description == description);
    if !is_same {
        items.insert(id, Box::new(Item::new(description)));
    }
    boxes.extend((is_box && (!is_same || has_other_children)).then_some(id));
    boxes.extend(parent.filter(|_| !is_same || (has_other_children && !is_box)));
}

/// `None` if it takes no room.
fn describe(runtime: &mut Runtime, id: NodeId) -> Option<Description> {
    let footprint = |runtime: &Runtime, id: NodeId| runtime.info[id].kind.as_ref().map(|kind| kind.footprint());
    let holder = runtime.tree.lineage(id).skip(1).find(|&up| footprint(runtime, up) != Some(Footprint::Children));
    let parent = holder.filter(|&holder| is_box(runtime, holder));
    let is_shown = !runtime.tree[id].is_hidden && runtime.info[id].own_pace.is_active;
    if let Some(state) = box_of(runtime, id) {
        let (mut flow, props) = (state.flow(), state.props());
        flow.padding = props.padding.unwrap_or(flow.padding);
        flow.align = props.align.unwrap_or(flow.align);
        flow.justify = props.justify.unwrap_or(flow.justify);
        let (margin, gap) = (props.margin.unwrap_or(Borders::ZERO), props.gap.unwrap_or(glam::Vec2::splat(flow.gap)));
        let form = BoxForm { flow, anchor: props.anchor, margin, gap };
        let parent = parent.filter(|_| !flow.fills_screen);
        return Some(Description { parent, is_shown, style: box_style(props, &form), form: Form::Box(form) });
    }
    let (form, style) = match footprint(runtime, id)? {
        Footprint::Fixed(area) => (Form::Fixed(area), fixed_style(area.size())),
        Footprint::Children => (Form::Children, taffy::Style::DEFAULT),
        Footprint::None => (Form::Text(TextBlock::of(runtime, id)?), taffy::Style::DEFAULT),
    };
    if matches!(form, Form::Text(_)) {
        let spans: Vec<NodeId> = runtime.tree.subtree(id).skip(1).collect();
        spans.into_iter().for_each(|span| runtime.tree[span].layout.is_measured = true);
    }
    Some(Description { parent, is_shown, form, style })
}

fn gather_children(runtime: &mut Runtime, parent: NodeId) {
    let (mut children, mut waiting, mut is_mounting) = (Children::default(), Vec::new(), false);
    let queue = |runtime: &Runtime, waiting: &mut Vec<NodeId>, id| {
        let first = waiting.len();
        waiting.extend(runtime.tree.children(id).filter(|&child| !runtime.info[child].is_anchor));
        waiting[first..].reverse();
    };
    queue(runtime, &mut waiting, parent);
    while let Some(id) = waiting.pop() {
        if runtime.tree[id].life == Life::Building {
            is_mounting = true;
            continue;
        }
        match item_of(runtime, id) {
            Some(item) if !item.description.is_shown || item.description.parent != Some(parent) => {}
            Some(item) if item.description.form == Form::Children => queue(runtime, &mut waiting, id),
            Some(item) if item.stands_alone() => children.anchored.push(id),
            Some(_) => children.in_flow.push(id),
            None => children.others.push(id),
        }
    }
    if is_mounting {
        runtime.tree.note_other_children(parent);
    }
    let item = &mut runtime.resources.get_mut::<Layout>().items[parent];
    item.style = item.description.style.clone();
    if let Some(&form) = item.as_box().filter(|_| !children.in_flow.is_empty()) {
        add_content(&mut item.style, &form.flow);
    }
    item.children = children;
}

/// Makes it if the node is new to its box.
fn item_of(runtime: &mut Runtime, id: NodeId) -> Option<&Item> {
    if !runtime.tree[id].layout.is_measured {
        runtime.resources.get_mut::<Layout>().items.remove(id);
        let item = Box::new(Item::new(describe(runtime, id)?));
        runtime.resources.get_mut::<Layout>().items.insert(id, item);
        runtime.tree[id].layout.is_measured = true;
    }
    runtime.resources.get::<Layout>().items.get(id).map(|item| &**item)
}

/// Forgets the sizes of a box and of those that it counts in, and gives the outermost.
fn invalidate_upwards(layout: &mut Layout, mut id: NodeId) -> Option<NodeId> {
    loop {
        let item = layout.items.get_mut(id)?;
        item.cache.clear();
        match item.description.parent.filter(|_| !item.stands_alone()) {
            Some(parent) => id = parent,
            None => return Some(id),
        }
    }
}
