//! The tag `<scroll>`, whose box belongs to the layout and whose input to menus.

use super::install::in_menus;
use crate::markup::tag::Tag;
use crate::systems::layout::handles::Scroll;
use crate::systems::layout::scroll::scroll_box;

/// `<scroll>` is a column that shows as much of its children as fits in it. Give it a `height`, a `maxHeight` or `grow`.
///
/// It scrolls by the wheel, by a drag, by its bar, and to keep the focus in view.
#[track_caller]
pub fn scroll() -> Tag<Scroll> {
    in_menus(scroll_box())
}
