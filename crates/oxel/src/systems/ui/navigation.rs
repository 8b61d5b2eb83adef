//! Finds the widget that lies next to another.

use glam::Vec2;
use oxel_geometry::Aabb;
use rustc_hash::FxHashMap;

use super::search::{can_take_focus, screen_area};
use super::widget::is_widget;
use crate::systems::layout::scroll::scrolls_around;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;

/// How much a pixel to the side counts against one straight ahead. Up and down take the next row wherever its widget
/// is, while left and right keep to their row.
const SIDEWAYS_COST: Vec2 = Vec2::new(4.0, 0.05);

/// Those at or below a node that can take the focus, in the order of the tree.
pub(super) fn widgets_in(runtime: &mut Runtime, top: NodeId) -> Vec<NodeId> {
    let mut all: Vec<NodeId> = runtime.tree.subtree(top).filter(|&id| is_widget(runtime, id)).collect();
    all.retain(|&id| can_take_focus(runtime, id));
    all
}

pub(super) fn nearest_to(runtime: &mut Runtime, top: NodeId, area: Aabb) -> Option<NodeId> {
    let distances =
        widgets_in(runtime, top).into_iter().map(|id| (id, screen_area(runtime, id).center().distance(area.center())));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// The widget in a direction from another: one in the nearest container that has any, and of those the nearest.
pub(super) fn neighbour(runtime: &mut Runtime, scope: NodeId, from: NodeId, direction: Vec2) -> Option<NodeId> {
    let (origin, axis) = (screen_area(runtime, from), usize::from(direction.y != 0.0));
    let heights: FxHashMap<NodeId, usize> = runtime.tree.lineage(from).zip(0..).collect();
    let rank = |runtime: &mut Runtime, id: NodeId| {
        let area = screen_area(runtime, id);
        let gaps = (area.min - origin.max).max(origin.min - area.max);
        let is_ahead = (area.center() - origin.center()).dot(direction) > 0.0;
        // A widget that is drawn a little shifted, as the focus may be, is still in its own row.
        let is_clear = gaps[axis] > -0.4 * area.size().min(origin.size())[axis];
        let is_scrolled_away = |runtime: &mut Runtime| {
            let mut others = scrolls_around(runtime, id).into_iter().filter(|scroll| !heights.contains_key(scroll));
            others.any(|scroll| !screen_area(runtime, scroll).overlaps(area))
        };
        if !is_ahead || !is_clear || is_scrolled_away(runtime) {
            return None;
        }
        let aside = gaps[1 - axis].max(0.0) + 0.1 * (area.center() - origin.center())[1 - axis].abs();
        let height = runtime.tree.lineage(id).find_map(|up| heights.get(&up).copied())?;
        Some((height, gaps[axis].max(0.0) + SIDEWAYS_COST[axis] * aside))
    };
    let ranked = widgets_in(runtime, scope).into_iter().filter_map(|id| Some((id, rank(runtime, id)?)));
    ranked.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(id, _)| id)
}
