//! `<viewport>`.

use glam::Vec2;
use oxel_geometry::Aabb;
use oxel_macros::Props;
use oxel_render::Color;

use super::handles::Viewport;
use super::rig::Rig;
use super::state::Cameras;
use crate::base::error::Checked;
use crate::base::validate::not_negative;
use crate::markup::tag::Tag;
use crate::tree::node::NodeId;
use crate::tree::pose::Basis;
use crate::world::runtime::{Footprint, Kind, Mount, Runtime};

/// `<viewport>` shows the world again, through a camera of its own: for a minimap, or one side of a split screen.
///
/// Its top-left corner is at the node. It leaves out each `<view>` and `<viewport>`, and its children cover it.
#[track_caller]
pub fn viewport() -> Tag<Viewport, NeedsSize> {
    Tag::new("viewport", ViewportState::default())
}

#[derive(Props)]
#[props(handle = Viewport)]
pub(crate) struct ViewportState {
    /// Its width and height, in pixels.
    #[prop(required, check = not_negative)]
    pub size: Vec2,
    /// The place in the world that it looks at while it follows nothing. Default: the one in the middle of the screen.
    #[prop]
    pub center: Option<Vec2>,
    /// The colour behind the world. Default: the game's.
    #[prop]
    pub background: Option<Color>,
    #[prop(flatten)]
    pub rig: Rig,
}

impl Kind for ViewportState {
    fn footprint(&self) -> Footprint {
        Footprint::Fixed(Aabb { min: Vec2::ZERO, max: self.size })
    }

    fn enter(&mut self, runtime: &mut Runtime, id: NodeId, _: &mut Mount) -> Checked {
        runtime.tree[id].basis = Basis::Viewport;
        Cameras::add(runtime, id, false)
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        Cameras::remove(runtime, id);
    }
}
