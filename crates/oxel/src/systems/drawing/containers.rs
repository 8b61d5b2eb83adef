//! Tags that only hold others.

use oxel_macros::Props;

use crate::base::error::Checked;
use crate::hooks::handle::handle;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::runtime::{Kind, Mount, Runtime};

handle! {
    /// A `<transform>`.
    Transform, use_transform
}

handle! {
    /// A `<group>`.
    Group, use_group
}

handle! {
    /// A `<view>`.
    View, use_view
}

#[derive(Props)]
#[props(handle = Transform)]
pub(crate) struct TransformState;

#[derive(Props)]
#[props(handle = Group)]
pub(crate) struct GroupState;

#[derive(Props)]
#[props(handle = View)]
pub(crate) struct ViewState;

impl Kind for TransformState {}
impl Kind for GroupState {}

impl Kind for ViewState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.tree[id].basis = Basis::Screen;
        runtime.tree.mark_moved(id);
        Ok(())
    }
}

/// `<transform>` moves, turns and scales its children together.
#[track_caller]
pub fn transform() -> Tag<Transform> {
    Tag::new("transform", TransformState)
}

/// `<group>` holds children that belong together, to show, order or destroy as one.
#[track_caller]
pub fn group() -> Tag<Group> {
    Tag::new("group", GroupState)
}

/// `<view>` puts its children on the screen, whatever the camera and its ancestors do: for a score or a backdrop.
///
/// It is still drawn in its place in the tree.
#[track_caller]
pub fn view() -> Tag<View> {
    Tag::new("view", ViewState)
}
