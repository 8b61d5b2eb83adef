//! Tags that only hold others.

use oxel_macros::Props;
use oxel_render::Layer;

use super::filters::FilterProps;
use super::handles::{Group, View};
use crate::base::error::Checked;
use crate::base::rect::Rect;
use crate::hooks::handle::handle;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::runtime::{Footprint, Kind, Mount, Runtime};

handle! {
    /// A `<transform>`.
    Transform, use_transform
}

#[derive(Props)]
#[props(handle = Transform)]
pub(crate) struct TransformState;

#[derive(Props)]
#[props(handle = Group)]
pub(crate) struct GroupState {
    #[prop(flatten)]
    clip: ClipProp,
    #[prop(flatten)]
    filters: FilterProps,
    layer: Option<Box<Layer>>,
}

#[derive(Props)]
#[props(handle = View)]
pub(crate) struct ViewState {
    #[prop(flatten)]
    clip: ClipProp,
    #[prop(flatten)]
    filters: FilterProps,
    layer: Option<Box<Layer>>,
}

#[derive(Props)]
#[props(part_of(Group, View))]
pub(crate) struct ClipProp {
    /// A rectangle in its own pixels, outside which its children neither show nor hear the pointer.
    #[prop]
    clip: Option<Rect>,
}

/// `None` if the props change nothing.
fn layer_of(ClipProp { clip }: &ClipProp, filters: &FilterProps) -> Option<Box<Layer>> {
    let (clip, paint) = (clip.map(|clip| [clip.min, clip.max]), filters.paint_at(1.0).unless_plain());
    (clip.is_some() || paint.is_some() || filters.opacity < 1.0)
        .then(|| Box::new(Layer { clip, opacity: filters.opacity, paint }))
}

impl Kind for TransformState {
    fn footprint(&self) -> Footprint {
        Footprint::Children
    }
}

impl Kind for GroupState {
    fn footprint(&self) -> Footprint {
        Footprint::Children
    }

    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        self.layer = layer_of(&self.clip, &self.filters);
        Ok(())
    }

    fn layer(&self) -> Option<&Layer> {
        self.layer.as_deref()
    }
}

impl Kind for ViewState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.tree[id].basis = Basis::Screen;
        runtime.tree.mark_moved(id);
        Ok(())
    }

    fn sync(&mut self, _: &mut Runtime, _: NodeId) -> Checked {
        self.layer = layer_of(&self.clip, &self.filters);
        Ok(())
    }

    fn layer(&self) -> Option<&Layer> {
        self.layer.as_deref()
    }
}

/// `<transform>` moves, turns and scales its children together.
#[track_caller]
pub fn transform() -> Tag<Transform> {
    Tag::new("transform", TransformState)
}

/// `<group>` holds children that belong together, to show, order or destroy as one.
///
/// Its `clip`, `opacity`, filters and `blend` apply to all of them as one picture.
#[track_caller]
pub fn group() -> Tag<Group> {
    Tag::new("group", GroupState::default())
}

/// `<view>` puts its children on the screen, whatever the camera and its ancestors do: for a score or a backdrop.
///
/// It is still drawn in its place in the tree.
#[track_caller]
pub fn view() -> Tag<View> {
    Tag::new("view", ViewState::default())
}
