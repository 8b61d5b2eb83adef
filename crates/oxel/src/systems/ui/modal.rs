//! `<modal>`.

use oxel_macros::Props;

use super::events::BackPressed;
use super::install::menu_tag;
use super::menus::Menus;
use crate::base::error::Checked;
use crate::markup::tag::Tag;
use crate::systems::input::gate::Gate;
use crate::systems::layout::boxes::BoxProps;
use crate::systems::layout::handles::Modal;
use crate::systems::layout::items::{BoxKind, Direction, Flow};
use crate::systems::layout::paint::{Backing, Painter};
use crate::systems::layout::values::Justify;
use crate::tree::node::NodeId;
use crate::tree::pace::GameMode;
use crate::world::runtime::Runtime;

/// `<modal>` dims the screen, puts its children in a column in the middle, and keeps the focus and all input to
/// itself while it shows. When it closes, the focus goes back to where it was.
///
/// ```
/// # use oxel::prelude::*;
/// #[component]
/// fn Pause() -> Element {
///     let is_open = use_signal(false);
///     use_press(Key::Escape, move || is_open.set(true));
///     let close = move || is_open.set(false);
///     scene! {
///         <modal visible={is_open} pauses onBack={close}>
///             <button text="Go on" onClick={close} />
///             <button text="Quit" onClick={|| use_game().quit()} />
///         </modal>
///     }
/// }
/// ```
///
/// It is drawn over all else, wherever it stands in the tree, but for the scene's own children with a `zIndex` above 1000.
/// Its `gameMode` is `Always`, unless it is given another.
#[track_caller]
pub fn modal() -> Tag<Modal> {
    // Already now, so that what is built inside it asks about input as a part of it.
    let announce = |runtime: &mut Runtime, id| _ = runtime.resources.get_mut::<Gate>().modals.insert(id, 0);
    menu_tag("modal", ModalState::default()).gameMode(GameMode::Always).on_build(announce)
}

#[derive(Props)]
#[props(handle = Modal)]
#[event(BackPressed, on_back)]
pub(crate) struct ModalState {
    /// The game is paused while it shows.
    #[prop]
    pauses: bool,
    #[prop(flatten)]
    props: BoxProps,
}

impl BoxKind for ModalState {
    fn props(&self) -> &BoxProps {
        &self.props
    }

    fn props_mut(&mut self) -> &mut BoxProps {
        &mut self.props
    }

    fn flow(&mut self) -> Flow {
        // A column that may wrap is only as wide as its widest child, to which the others stretch.
        Flow {
            fills_screen: true,
            wraps: true,
            gap: self.props.ems(0.25),
            justify: Justify::Center,
            ..Flow::of(Direction::Column)
        }
    }

    fn paint(&mut self, painter: &mut Painter<'_>) {
        painter.background(&self.props, Backing { fill: Some(self.props.theme.backdrop), ..Backing::default() });
    }

    fn sync(&mut self, runtime: &mut Runtime, id: NodeId) -> Checked {
        runtime.resources.get_mut::<Menus>().modals.insert(id, self.pauses);
        Ok(())
    }

    fn leave(&mut self, runtime: &mut Runtime, id: NodeId) {
        let Menus { modals, open, .. } = runtime.resources.get_mut();
        modals.remove(id);
        runtime.time.is_held = open.iter().any(|modal| modals.get(modal.id) == Some(&true));
        runtime.watches.touch(runtime.tree.root);
    }

    fn takes_pointer(&self) -> Option<bool> {
        None
    }
}
