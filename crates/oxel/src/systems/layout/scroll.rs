//! `<scroll>`.

use std::any::Any;

use glam::Vec2;
use oxel_geometry::{Aabb, Number};
use oxel_macros::Props;

use super::arrange::place_children;
use super::boxes::BoxProps;
use super::containers::PanelProp;
use super::handles::Scroll;
use super::items::{BoxKind, Direction, Flow, box_of};
use super::paint::{Area, Painter};
use crate::base::validate::Validate;
use crate::markup::tag::Tag;
use crate::systems::drawing::nine_slice::Borders;
use crate::systems::input::gate::Gate;
use crate::tree::node::NodeId;
use crate::world::runtime::Runtime;
use crate::world::watches::Dependency;

#[derive(Props)]
#[props(handle = Scroll)]
pub(crate) struct ScrollState {
    /// It is a row that scrolls sideways.
    #[prop]
    horizontal: bool,
    #[prop(flatten)]
    panel: PanelProp,
    #[prop(flatten)]
    props: BoxProps,
    /// In pixels. Its children are placed by the nearest whole number.
    offset: f32,
    /// How far its children reach, with its padding.
    reach: f32,
}

/// The tag of a `<scroll>`, which still needs someone to hand it the player's input.
#[track_caller]
pub(crate) fn scroll_box() -> Tag<Scroll> {
    Tag::new("scroll", ScrollState::default())
}

impl Scroll {
    /// How many pixels it is scrolled by.
    #[track_caller]
    pub fn offset(self) -> f32 {
        self.read(Dependency::Node, |runtime, id| flushed(runtime, id).map_or(0.0, |state| state.offset))
    }

    /// The greatest [`offset`](Self::offset), which is 0 while all its children fit.
    #[track_caller]
    pub fn max_offset(self) -> f32 {
        self.read(Dependency::Node, |runtime, id| flushed(runtime, id).map_or(0.0, ScrollState::max_offset))
    }

    /// Scrolls it to an offset, or as near that as its children reach.
    #[track_caller]
    pub fn scroll_to(self, offset: impl Number) {
        let offset = offset.to_f32();
        oxel_reactive::flush();
        self.write("scroll_to", |runtime, id| offset.check().map(|()| scroll(runtime, id, |_| offset)));
    }
}

fn flushed(runtime: &mut Runtime, id: NodeId) -> Option<&ScrollState> {
    runtime.flush_layout();
    runtime.state(id)
}

/// Gives a `<scroll>` the offset that `to` wants, and says whether it has moved.
pub(crate) fn scroll(runtime: &mut Runtime, id: NodeId, to: impl FnOnce(&ScrollState) -> f32) -> bool {
    runtime.flush_layout();
    let Some(state) = runtime.kind_untracked(id).and_then(|kind| (kind as &mut dyn Any).downcast_mut::<ScrollState>())
    else {
        return false;
    };
    let offset = Some(to(state))
        .filter(|offset| !offset.is_nan())
        .map_or(state.offset, |offset| offset.clamp(0.0, state.max_offset()));
    let has_moved = std::mem::replace(&mut state.offset, offset) != offset;
    if has_moved {
        place_children(runtime, id);
        runtime.note_change();
    }
    has_moved
}

/// Scrolls each `<scroll>` around a box as little as it takes to show it.
pub(crate) fn scroll_into_view(runtime: &mut Runtime, id: NodeId) {
    for outer in scrolls_around(runtime, id) {
        let area = area_in(runtime, id, outer);
        scroll(runtime, outer, |state| {
            let (axis, margin) = (state.axis(), state.props.ems(0.25));
            let past_end = (area.max[axis] + margin - state.props.size[axis]).max(0.0);
            state.offset + past_end.min(area.min[axis] - margin)
        });
    }
}

/// Nearest first, with the node itself if it is one.
pub(crate) fn scrolls_around(runtime: &Runtime, id: NodeId) -> Vec<NodeId> {
    let lineage = runtime.resources.get::<Gate>().lineage_in_layer(&runtime.tree, id);
    lineage.filter(|&up| runtime.state::<ScrollState>(up).is_some()).collect()
}

/// Where a box lies in the pixels of a node above it.
pub(crate) fn area_in(runtime: &mut Runtime, id: NodeId, outer: NodeId) -> Aabb {
    runtime.flush_places();
    let size = box_of(runtime, id).map_or(Vec2::ZERO, |state| state.props().size);
    let transform = runtime.tree.global(outer).inverse() * runtime.tree.global(id);
    Aabb::around(&[Vec2::ZERO, size].map(|corner| transform.transform_point2(corner)))
}

impl ScrollState {
    /// 0 for x and 1 for y.
    pub fn axis(&self) -> usize {
        usize::from(!self.horizontal)
    }

    pub fn offset(&self) -> f32 {
        self.offset
    }

    /// How far a notch of the wheel or a key scrolls it.
    pub fn notch(&self) -> f32 {
        self.props.ems(1.5)
    }

    pub fn max_offset(&self) -> f32 {
        (self.reach - self.props.size[self.axis()]).max(0.0)
    }

    /// The offset that puts the middle of the bar at a point, if that lies in the bar's lane.
    pub fn offset_of_bar_at(&self, point: Vec2, is_held: bool) -> Option<f32> {
        let ([_, bar], axis) = (self.bar()?, self.axis());
        let is_in_lane = point[1 - axis] >= self.props.size[1 - axis] - self.lane();
        let share = (point[axis] - 0.5 * bar[axis]) / (self.props.size[axis] - bar[axis]);
        (is_held || is_in_lane).then(|| share * self.max_offset())
    }

    /// The room that is kept free for the bar.
    fn lane(&self) -> f32 {
        2.0 * self.props.ems(0.15) + 1.0
    }

    /// `None` while all fits.
    fn bar(&self) -> Option<Area> {
        let (axis, size, most) = (self.axis(), self.props.size, self.max_offset());
        let mut bar = Vec2::splat(self.props.ems(0.15));
        bar[axis] = (size[axis] * size[axis] / self.reach).max(self.props.ems(0.5)).min(size[axis]).round();
        let mut corner = size - bar - 1.0;
        corner[axis] = ((size[axis] - bar[axis]) * self.offset / most).round();
        (most > 0.0).then_some([corner, bar])
    }
}

impl BoxKind for ScrollState {
    fn props(&self) -> &BoxProps {
        &self.props
    }

    fn props_mut(&mut self) -> &mut BoxProps {
        &mut self.props
    }

    fn flow(&mut self) -> Flow {
        let mut reserved = Borders::ZERO;
        reserved.far[1 - self.axis()] = self.lane();
        let direction = if self.horizontal { Direction::Row } else { Direction::Column };
        Flow { scrolls: true, reserved, ..self.panel.flow(&self.props, direction) }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        painter.background(&self.props, self.panel.backing(&self.props));
        self.bar().into_iter().for_each(|bar| painter.fill(bar, 0.0, self.props.theme.border));
    }

    fn scroll_within(&mut self, reach: Vec2) -> Vec2 {
        self.reach = reach[self.axis()];
        self.offset = self.offset.min(self.max_offset());
        Vec2::AXES[self.axis()] * self.offset.round()
    }

    fn takes_pointer(&self) -> Option<bool> {
        Some(true)
    }

    fn clips(&self) -> bool {
        true
    }
}
