//! Which nodes the player can see and reach.

use glam::Vec2;
use oxel_geometry::Aabb;

use super::menus::Menus;
use super::widget::{is_widget, widget_of};
use crate::systems::camera::screen::Screen;
use crate::systems::input::state::is_in_picture;
use crate::systems::layout::items::box_of;
use crate::systems::layout::scroll::scrolls_around;
use crate::systems::text::measure::area_and_words;
use crate::tree::node::NodeId;
use crate::world::runtime::{Footprint, Runtime};

pub(crate) fn is_shown(runtime: &Runtime, id: NodeId) -> bool {
    let tree = &runtime.tree;
    runtime.is_started(id) && tree[id].pace.is_active && tree.lineage(id).all(|up| !tree[up].is_hidden)
}

/// The top modal, or else the whole game.
pub(crate) fn scope(runtime: &Runtime) -> NodeId {
    let open = runtime.resources.get::<Menus>().open.iter().rev().map(|modal| modal.id);
    open.into_iter().find(|&id| runtime.tree.is_alive(id)).unwrap_or(runtime.tree.root)
}

/// Whether it is a widget that the player can work now.
pub(super) fn is_usable(runtime: &mut Runtime, id: NodeId) -> bool {
    let scope = scope(runtime);
    widget_of(runtime, id).is_some_and(|widget| !widget.parts().1.disabled)
        && is_shown(runtime, id)
        && runtime.tree.lineage(id).any(|up| up == scope)
}

pub(super) fn can_take_focus(runtime: &mut Runtime, id: NodeId) -> bool {
    is_usable(runtime, id) && widget_of(runtime, id).is_some_and(|widget| widget.parts().1.focusable)
}

/// The texts and widgets that show, each with its words, in the order of the tree.
pub(crate) fn nodes_with_words(runtime: &mut Runtime) -> Vec<(NodeId, String)> {
    let all: Vec<NodeId> = runtime.tree.subtree(runtime.tree.root).collect();
    let words_of = |runtime: &mut Runtime, id: NodeId| {
        let label = runtime.info[id].kind.as_ref()?.label().map(str::to_owned);
        label.or_else(|| area_and_words(runtime, id).map(|(_, words)| words)).filter(|words| !words.is_empty())
    };
    all.into_iter()
        .filter_map(|id| words_of(runtime, id).filter(|_| is_shown(runtime, id)).map(|words| (id, words)))
        .collect()
}

/// Where the middle of what a node shows is on screen. For one without a size that is the node itself.
pub(crate) fn middle_on_screen(runtime: &mut Runtime, id: NodeId) -> Vec2 {
    let middle = own_area(runtime, id).map(|area| area.center()).unwrap_or_default();
    Screen::at(runtime.now()).transform_of(runtime, id).transform_point2(middle)
}

/// The box that a node fills in its own pixels, if it has a size.
pub(crate) fn own_area(runtime: &mut Runtime, id: NodeId) -> Option<Aabb> {
    runtime.flush_layout();
    let area = match runtime.info[id].kind.as_ref().map(|kind| kind.footprint()) {
        Some(Footprint::Fixed(area)) => Some(area),
        _ => box_of(runtime, id).map(|state| Aabb { min: Vec2::ZERO, max: state.props().size }),
    };
    area.or_else(|| area_and_words(runtime, id).map(|(area, _)| area))
}

/// Whether a place lies on the screen, and in each scrolling box around a node.
pub(crate) fn is_in_view(runtime: &mut Runtime, id: NodeId, on_screen: Vec2) -> bool {
    let mut scrolls = scrolls_around(runtime, id).into_iter();
    is_in_picture(on_screen, runtime.size)
        && scrolls.all(|scroll| screen_area(runtime, scroll).contains(Aabb::at(on_screen)))
}

pub(super) fn screen_area(runtime: &mut Runtime, id: NodeId) -> Aabb {
    runtime.flush_layout();
    let size = box_of(runtime, id).map_or(Vec2::ZERO, |state| state.props().size);
    let transform = Screen::at(runtime.now()).transform_of(runtime, id);
    Aabb::around(
        &[Vec2::ZERO, size, size.with_x(0.0), size.with_y(0.0)].map(|corner| transform.transform_point2(corner)),
    )
}

/// The widget that a node is, or is a part of.
pub(crate) fn widget_around(runtime: &Runtime, id: NodeId) -> Option<NodeId> {
    runtime.tree.lineage(id).find(|&up| is_widget(runtime, up))
}
