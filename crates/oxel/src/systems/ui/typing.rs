//! Tells the window when the game takes typed text.

use oxel_platform::TextEntry;

use super::menus::Menus;
use super::widget::widget_of;
use crate::systems::camera::screen::Screen;
use crate::world::runtime::Runtime;

pub(crate) fn text_entry(runtime: &mut Runtime) -> Option<TextEntry> {
    let id = runtime.resources.get::<Menus>().focus?;
    let TextEntry { caret, selection } = widget_of(runtime, id)?.text_entry()?;
    Some(TextEntry { caret: Screen::at(runtime.now()).transform_of(runtime, id).transform_point2(caret), selection })
}
