//! The events of widgets and modals. Only the player's input sends them.

use crate::systems::input::action::Action;
use crate::systems::input::binding::Binding;
use crate::world::events::events;

events! {
    /// The player has given a `<slider>` another value. Gives that.
    SliderMoved(f32);
    /// The player has ticked or cleared a `<checkbox>`. Gives whether it is ticked.
    CheckboxToggled(bool);
    /// The player has chosen another option of a `<select>`. Gives its index.
    OptionSelected(usize);
    /// The player has changed the text of a `<text-input>`. Gives all of it.
    TextEdited(String);
    /// The player has pressed Enter in a `<text-input>`. Gives its text.
    TextSubmitted(String);
    /// The player has given a `<key-binding>` a key or a button. Gives the new action.
    ActionRebound(Action);
    /// That key or button is also one of another `<key-binding>` in the same group. Gives it.
    BindingConflicted(Binding);
    /// The player has pressed Escape, East or Start in the top `<modal>`. Gives `()`.
    BackPressed(());
}
