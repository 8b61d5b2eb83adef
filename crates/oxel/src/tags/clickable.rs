//! `<clickable>`.

use super::needs;
use crate::Tag;
use crate::error::Checked;
use crate::input::area::{Area, pointer_props};
use crate::markup::define::handle;
use crate::runtime::Runtime;
use crate::tree::NodeId;
use crate::tree::kind::Kind;

handle! {
    /// A `<clickable>`.
    Clickable: ClickableState, use_clickable
}

/// `<clickable>` is an invisible area that hears of the pointer, with any button.
///
/// Where several overlap, only the one that is drawn last does. While it or an ancestor has
/// `visible={false}`, the pointer goes through it.
#[track_caller]
pub fn clickable() -> Tag<Clickable, needs::size> {
    Tag::new("clickable", ClickableState::default())
}

#[derive(Default)]
struct ClickableState {
    area: Area,
}

pointer_props!(Clickable: ClickableState);

impl Kind for ClickableState {
    fn enter(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.stage.pointer.targets.push(id);
        Ok(())
    }

    fn pointer_area(&mut self) -> Option<&mut Area> {
        Some(&mut self.area)
    }
}
