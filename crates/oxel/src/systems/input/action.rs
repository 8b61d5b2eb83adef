//! Naming what the player does apart from the keys that do it.

use std::fmt;

use oxel_platform::{GamepadAxis, GamepadButton, Key, MouseButton};
use oxel_reactive::{Computed, Signal};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::binding::{Binding, Button, Modifiers};
use crate::base::validate::Validate;
use crate::base::value::conversions;
use crate::markup::optional::Plain;

const MAX_BINDINGS: usize = 8;

/// Up to eight keys and buttons that do the same thing. It is down while any of them is.
///
/// It is a plain value that needs no game: a `const`, or a signal's value if the player may rebind it. It shows
/// as the names of its bindings, and can be [saved](crate::use_saved).
///
/// ```
/// # use oxel::prelude::*;
/// const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
/// const SAVE: Action = Action::new().chord(Modifiers::CTRL, Key::S);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Action {
    bindings: [Option<Binding>; MAX_BINDINGS],
}

impl Action {
    /// An action that nothing does yet. Each method adds one way, and panics at the ninth.
    pub const fn new() -> Self {
        Self { bindings: [None; MAX_BINDINGS] }
    }

    /// A key, whatever modifiers are down.
    pub const fn key(self, key: Key) -> Self {
        self.with(Button::Key(key), None)
    }

    /// A key that goes down while exactly these modifiers are.
    pub const fn chord(self, modifiers: Modifiers, key: Key) -> Self {
        self.with(Button::Key(key), Some(modifiers))
    }

    /// A button of the mouse.
    pub const fn mouse(self, button: MouseButton) -> Self {
        self.with(Button::Mouse(button), None)
    }

    /// A button of any gamepad.
    pub const fn gamepad(self, button: GamepadButton) -> Self {
        self.with(Button::Gamepad(button), None)
    }

    /// A stick of any gamepad, pushed the way of `sign`: -1 or 1. It goes down at half way, and up below 0.4.
    pub const fn stick(self, axis: GamepadAxis, sign: i32) -> Self {
        self.with(Button::Stick(axis, sign > 0), None)
    }

    /// Each way to do it, in the order in which they were added.
    pub fn bindings(self) -> impl Iterator<Item = Binding> {
        self.bindings.into_iter().map_while(|binding| binding)
    }

    /// The same with `binding` in place of its first one on the same device. The keyboard and the mouse count as one.
    pub fn rebind(self, binding: impl Into<Binding>) -> Self {
        let binding = binding.into();
        let mut all: Vec<Binding> = self.bindings().collect();
        let place = all.iter().position(|old| old.is_on_gamepad() == binding.is_on_gamepad());
        match all.iter().position(|&old| old == binding).zip(place) {
            Some((known, place)) => all.swap(known, place),
            None => {
                let place = place.unwrap_or(all.len().min(MAX_BINDINGS - 1));
                all.resize(all.len().max(place + 1), binding);
                all[place] = binding;
            }
        }
        Self::of(all)
    }

    /// The same without a binding.
    pub fn unbind(self, binding: impl Into<Binding>) -> Self {
        let binding = binding.into();
        Self::of(self.bindings().filter(|&old| old != binding))
    }

    /// The first of its bindings that would also do `other`.
    #[track_caller]
    pub fn conflict_with(self, other: impl Control) -> Option<Binding> {
        let other = other.into_action();
        self.bindings().find(|&own| other.bindings().any(|theirs| own.overlaps(theirs)))
    }

    fn of(bindings: impl IntoIterator<Item = Binding>) -> Self {
        bindings.into_iter().fold(Self::new(), |action, binding| action.with(binding.button, binding.modifiers))
    }

    const fn with(mut self, button: Button, modifiers: Option<Modifiers>) -> Self {
        let mut index = 0;
        while self.bindings[index].is_some() {
            index += 1;
            assert!(index < MAX_BINDINGS, "an action has at most eight bindings; make a second action");
        }
        self.bindings[index] = Some(Binding { button, modifiers });
        self
    }
}

/// `Space / W / Pad South`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.bindings().map(|binding| binding.to_string()).collect::<Vec<_>>().join(" / "))
    }
}

/// As the list of its bindings.
impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bindings().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bindings = Vec::<Binding>::deserialize(deserializer)?;
        if bindings.len() > MAX_BINDINGS {
            return Err(de::Error::invalid_length(bindings.len(), &"at most eight bindings"));
        }
        Ok(Self::of(bindings))
    }
}

/// What [`Input`](crate::Input) can be asked about: a [`Key`], a [`MouseButton`], a [`GamepadButton`], a
/// [`Binding`], an [`Action`], or a signal or a computed that holds an action.
#[diagnostic::on_unimplemented(message = "expected a key, a button or an `Action`, found `{Self}`")]
pub trait Control: sealed::IntoAction + Copy + 'static {}

mod sealed {
    pub trait IntoAction {
        /// It always gives the same action.
        const IS_FIXED: bool;

        #[track_caller]
        fn into_action(self) -> super::Action;
    }
}

macro_rules! controls {
    ($($control:ty, $is_fixed:literal, |$value:ident| $action:expr;)*) => {$(
        impl Control for $control {}

        impl sealed::IntoAction for $control {
            const IS_FIXED: bool = $is_fixed;

            fn into_action(self) -> Action {
                let $value = self;
                $action
            }
        }
    )*};
}

controls! {
    Action, true, |action| action;
    Binding, true, |binding| Action::of([binding]);
    Key, true, |key| Action::new().key(key);
    MouseButton, true, |button| Action::new().mouse(button);
    GamepadButton, true, |button| Action::new().gamepad(button);
    Signal<Action>, false, |signal| signal.get();
    Computed<Action>, false, |computed| computed.get();
}

pub(super) fn is_fixed<C: Control>(_: C) -> bool {
    C::IS_FIXED
}

impl Plain for Action {}
impl Validate for Action {}

conversions!(Action {
    [] Binding, |binding| Action::of([binding]);
    [] Key, |key| Action::new().key(key);
    [] MouseButton, |button| Action::new().mouse(button);
    [] GamepadButton, |button| Action::new().gamepad(button);
});
