//! The events of the keyboard's focus.

use crate::world::events::events;

events! {
    /// The game's window, or a widget, has lost the focus. Gives `()`.
    Blurred(());
    /// The game's window, or a widget, has been given the focus. Gives `()`.
    Focused(());
}
