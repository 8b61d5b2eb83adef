//! Naming what the player does apart from the keys that do it.

use std::hash::Hash;

use oxel_platform::{GamepadAxis, GamepadButton, Key, MouseButton};

use crate::base::validate::Validate;
use crate::base::value::conversions;
use crate::markup::optional::Plain;

const MAX_BINDINGS: usize = 8;

/// Anything that can be down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Button {
    Key(Key),
    Mouse(MouseButton),
    Gamepad(GamepadButton),
    /// One way along an axis; true is the positive one.
    Stick(GamepadAxis, bool),
}

/// The modifier keys that a binding wants. Left and right count alike. Join them with [`and`](Self::and).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u8);

impl Modifiers {
    /// None may be down.
    pub const NONE: Self = Self(0);
    /// Control.
    pub const CTRL: Self = Self(1);
    /// Shift.
    pub const SHIFT: Self = Self(2);
    /// Alt, or Option.
    pub const ALT: Self = Self(4);

    /// Both.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// A key for each.
    pub(crate) fn keys(self) -> impl Iterator<Item = Key> {
        [Key::ControlLeft, Key::ShiftLeft, Key::AltLeft]
            .into_iter()
            .filter(move |&key| self.0 & Self::of(Button::Key(key)).0 != 0)
    }

    pub(crate) fn of(button: Button) -> Self {
        match button {
            Button::Key(Key::ControlLeft | Key::ControlRight) => Self::CTRL,
            Button::Key(Key::ShiftLeft | Key::ShiftRight) => Self::SHIFT,
            Button::Key(Key::AltLeft | Key::AltRight) => Self::ALT,
            _ => Self::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    pub button: Button,
    /// Exactly what must be down when the button goes down. `None` takes any.
    pub modifiers: Option<Modifiers>,
}

/// Up to eight keys and buttons that do the same thing. It is down while any of them is.
///
/// It is a plain value that needs no game: a `const`, or a signal's value if the player may rebind it.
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

    pub(crate) fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.bindings.iter().map_while(|binding| *binding)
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

/// What [`Input`](crate::Input) can be asked about: a [`Key`], a [`MouseButton`], a [`GamepadButton`] or an [`Action`].
#[diagnostic::on_unimplemented(message = "expected a key, a button or an `Action`, found `{Self}`")]
pub trait Control: sealed::IntoAction + Copy + 'static {}

mod sealed {
    pub trait IntoAction {
        fn into_action(self) -> super::Action;
    }
}

macro_rules! controls {
    ($($control:ty, |$value:ident| $action:expr;)*) => {$(
        impl Control for $control {}

        impl sealed::IntoAction for $control {
            fn into_action(self) -> Action {
                let $value = self;
                $action
            }
        }
    )*};
}

controls! {
    Action, |action| action;
    Key, |key| Action::new().key(key);
    MouseButton, |button| Action::new().mouse(button);
    GamepadButton, |button| Action::new().gamepad(button);
}

impl Plain for Action {}
impl Validate for Action {}

conversions!(Action {
    [] Key, |key| Action::new().key(key);
    [] MouseButton, |button| Action::new().mouse(button);
    [] GamepadButton, |button| Action::new().gamepad(button);
});
