//! Tags that only hold others.

use crate::Tag;
use crate::error::Checked;
use crate::markup::define::handle;
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;
use crate::tree::transform::Basis;

handle! {
    /// A `<transform>`.
    Transform: TransformState, use_transform
}

handle! {
    /// A `<group>`.
    Group: GroupState, use_group
}

handle! {
    /// A `<view>`.
    View: ViewState, use_view
}

struct TransformState;
struct GroupState;
struct ViewState;

impl Kind for TransformState {}
impl Kind for GroupState {}

impl Kind for ViewState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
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
