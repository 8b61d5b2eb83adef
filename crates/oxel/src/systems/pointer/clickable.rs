//! `<clickable>`.

use oxel_macros::Props;

use super::handles::Clickable;
use super::hit_area::{HitArea, NeedsSize, PointerHandlers};
use crate::base::error::Checked;
use crate::markup::tag::Tag;
use crate::tree::node::{Bounds, NodeId};
use crate::world::runtime::{Kind, Runtime};

/// `<clickable>` is an invisible area that hears of the pointer, with any button.
///
/// Where several overlap, only the one that is drawn last does. While it or an ancestor has
/// `visible={false}`, the pointer goes through it.
#[track_caller]
pub fn clickable() -> Tag<Clickable, NeedsSize> {
    Tag::new("clickable", ClickableState::default())
}

#[derive(Props)]
#[props(handle = Clickable)]
pub(crate) struct ClickableState {
    #[prop(flatten)]
    pub area: HitArea,
    #[prop(flatten)]
    handlers: PointerHandlers,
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
}
