//! `<clickable>`.

use glam::Vec2;
use oxel_macros::Props;

use super::handles::Clickable;
use super::hit_area::{HitArea, NeedsSize, PointerHandlers};
use crate::base::error::Checked;
use crate::markup::tag::Tag;
use crate::systems::drawing::geometry::footprint_of;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{Footprint, Kind, Runtime};

/// `<clickable>` is an invisible area that hears of the pointer, with any button.
///
/// Where several overlap, only the one that is drawn last does, unless it has `passThrough`. While it or an ancestor
/// has `visible={false}`, the pointer goes through it.
#[track_caller]
pub fn clickable() -> Tag<Clickable, NeedsSize> {
    Tag::new("clickable", ClickableState::default())
}

#[derive(Props)]
#[props(handle = Clickable)]
pub(crate) struct ClickableState {
    #[prop(flatten)]
    pub area: HitArea,
    /// What lies below it hears of the pointer too.
    #[prop]
    pub pass_through: bool,
    /// Where the pointer last was over it.
    pub last_point: Vec2,
    #[prop(flatten)]
    handlers: PointerHandlers,
}

impl Clickable {
    /// Where the pointer is in its own pixels, or where it was when it left. It is zero until it has been hovered.
    #[track_caller]
    pub fn last_pointer_position(self) -> Vec2 {
        self.pointer_position().unwrap_or_else(|| self.read_state(|state: &ClickableState| state.last_point))
    }
}

impl Kind for ClickableState {
    fn sync(&mut self, runtime: &mut Runtime, _: NodeId) -> Checked {
        self.area.sync(runtime)
    }

    fn leave(&mut self, runtime: &mut Runtime, _: NodeId) {
        self.area.leave(runtime);
    }

    fn bounds(&mut self) -> Bounds {
        self.area.bounds()
    }

    fn footprint(&self) -> Footprint {
        footprint_of(&self.area.shape)
    }
}
