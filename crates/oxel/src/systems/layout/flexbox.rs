//! Our items as a tree for taffy, which works out flexbox.

use glam::Vec2;
use slotmap::SecondaryMap;
use taffy::{
    AlignContent, AlignItems, AvailableSpace, CacheTree, Dimension, FlexDirection, FlexWrap, LayoutFlexboxContainer,
    LayoutInput, LayoutOutput, LayoutPartialTree, LengthPercentage, LengthPercentageAuto, Overflow, Point, Rect,
    RunMode, Size, Style, TraversePartialTree, compute_cached_layout, compute_flexbox_layout, compute_leaf_layout,
};

use super::boxes::BoxProps;
use super::grid::compute_grid_layout;
use super::items::{BoxForm, Direction, Flow, Form, Item};
use super::values::{Align, Justify, Length};
use crate::systems::drawing::nine_slice::Borders;
use crate::tree::node::NodeId;

pub(super) struct Solver<'a> {
    pub items: &'a mut SecondaryMap<NodeId, Box<Item>>,
    /// The boxes whose children have been given new places, inner ones first.
    pub arranged: Vec<NodeId>,
}

pub(super) fn taffy_id(id: NodeId) -> taffy::NodeId {
    taffy::NodeId::new(id.to_key())
}

fn own_id(id: taffy::NodeId) -> NodeId {
    NodeId::from_key(id.into())
}

impl Solver<'_> {
    fn item(&self, id: taffy::NodeId) -> &Item {
        &self.items[own_id(id)]
    }

    fn compute(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        let (item, form) = (self.item(id), self.item(id).as_box().copied());
        let output = match form.filter(|_| !item.children.in_flow.is_empty()) {
            Some(BoxForm { flow: Flow { direction: Direction::Grid(columns), align, .. }, gap, .. }) => {
                let (style, cells) =
                    (item.style.clone(), Vec::from_iter(item.children.in_flow.iter().copied().map(taffy_id)));
                compute_grid_layout(self, &style, &cells, (columns, gap, align), inputs)
            }
            Some(_) => compute_flexbox_layout(self, id, inputs),
            None => compute_leaf_layout(
                inputs,
                &item.style,
                |_, _| 0.0,
                |known, room| measure(item, known.width, room.width),
            ),
        };
        if form.is_some() && inputs.run_mode == RunMode::PerformLayout {
            self.arranged.push(own_id(id));
        }
        output
    }
}

fn measure(item: &Item, width: Option<f32>, room: AvailableSpace) -> Size<f32> {
    let size = match &item.description.form {
        Form::Text(text) => text.size_within(match (width, room) {
            (Some(width), _) | (None, AvailableSpace::Definite(width)) => width,
            (None, AvailableSpace::MinContent) => text.least_width(),
            (None, AvailableSpace::MaxContent) => f32::INFINITY,
        }),
        Form::Box(form) => form.flow.content,
        Form::Fixed(area) => area.size(),
        Form::Children => Vec2::ZERO,
    };
    Size { width: size.x, height: size.y }
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::slice::Iter<'a, NodeId>, fn(&NodeId) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        self.item(parent).children.in_flow.iter().map(|&id| taffy_id(id))
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        self.item(parent).children.in_flow.len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, index: usize) -> taffy::NodeId {
        taffy_id(self.item(parent).children.in_flow[index])
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: taffy::NodeId) -> &Style {
        &self.item(id).style
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let item = &mut self.items[own_id(id)];
        item.corner = Vec2::new(layout.location.x, layout.location.y);
        item.size = Vec2::new(layout.size.width, layout.size.height);
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        compute_cached_layout(self, id, inputs, Self::compute)
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: taffy::NodeId) -> &Style {
        &self.item(id).style
    }

    fn get_flexbox_child_style(&self, id: taffy::NodeId) -> &Style {
        &self.item(id).style
    }
}

impl CacheTree for Solver<'_> {
    fn cache_get(&self, id: taffy::NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.item(id).cache.get(input)
    }

    fn cache_store(&mut self, id: taffy::NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.items[own_id(id)].cache.store(input, output);
    }

    fn cache_clear(&mut self, id: taffy::NodeId) {
        self.items[own_id(id)].cache.clear();
    }
}

/// A picture or a shape neither stretches nor shrinks.
pub(super) fn fixed_style(size: Vec2) -> Style {
    Style {
        size: Size { width: Dimension::length(size.x), height: Dimension::length(size.y) },
        flex_shrink: 0.0,
        ..Style::DEFAULT
    }
}

pub(super) fn box_style(props: &BoxProps, &BoxForm { flow, margin, gap, .. }: &BoxForm) -> Style {
    let is_in_pixels = |length: &Length| matches!(length, Length::Pixels(_));
    let whole = flow.fills_screen.then_some(Length::Percent(100.0));
    let overflow = if flow.scrolls { Overflow::Hidden } else { Overflow::Visible };
    Style {
        size: Size { width: limit(whole.or(props.width)).into(), height: limit(whole.or(props.height)).into() },
        // A length in pixels is kept, also where that is more than there is room for.
        min_size: Size {
            width: limit(props.min_width.or(props.width.filter(is_in_pixels).filter(|_| props.max_width.is_none()))),
            height: limit(
                props.min_height.or(props.height.filter(is_in_pixels).filter(|_| props.max_height.is_none())),
            ),
        },
        max_size: Size { width: limit(props.max_width), height: limit(props.max_height) },
        margin: sides(margin, LengthPercentageAuto::length),
        padding: sides(flow.padding, LengthPercentage::length),
        gap: Size { width: LengthPercentage::length(gap.x), height: LengthPercentage::length(gap.y) },
        overflow: Point { x: overflow, y: overflow },
        flex_direction: if flow.direction == Direction::Column { FlexDirection::Column } else { FlexDirection::Row },
        flex_wrap: if flow.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        flex_grow: props.grow,
        align_items: alignment(flow.align),
        align_self: props.align_self.map(alignment),
        align_content: if flow.fills_screen { AlignContent::CENTER } else { AlignContent::START },
        justify_content: match flow.justify {
            Justify::Start => AlignContent::START,
            Justify::Center => AlignContent::CENTER,
            Justify::End => AlignContent::END,
            Justify::Between => AlignContent::SPACE_BETWEEN,
            Justify::Around => AlignContent::SPACE_AROUND,
            Justify::Evenly => AlignContent::SPACE_EVENLY,
        },
        ..Style::DEFAULT
    }
}

/// Makes room for what a box draws itself, beside its children or under them.
pub(super) fn add_content(style: &mut Style, flow: &Flow) {
    style.border = sides(flow.reserved, LengthPercentage::length);
    let least = flow.content + flow.padding.sum();
    let axes = [(&mut style.min_size.width, style.size.width), (&mut style.min_size.height, style.size.height)];
    for (axis, (min, size)) in axes.into_iter().enumerate() {
        if flow.content[axis] > 0.0 && min.is_auto() && size.is_auto() {
            *min = LengthPercentageAuto::length(least[axis]);
            // That takes the place of the minimum which its children would give it.
            style.flex_shrink = 0.0;
        }
    }
}

fn limit(length: Option<Length>) -> LengthPercentageAuto {
    match length {
        Some(Length::Pixels(pixels)) => LengthPercentageAuto::length(pixels),
        Some(Length::Percent(share)) => LengthPercentageAuto::percent(share / 100.0),
        None => LengthPercentageAuto::auto(),
    }
}

fn sides<T>(Borders { near, far }: Borders, length: fn(f32) -> T) -> Rect<T> {
    Rect { left: length(near.x), top: length(near.y), right: length(far.x), bottom: length(far.y) }
}

fn alignment(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::END,
        Align::Stretch => AlignItems::STRETCH,
    }
}
