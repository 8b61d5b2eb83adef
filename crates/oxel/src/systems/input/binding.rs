//! One way to do an action, and its name.

use std::fmt::{self, Display};
use std::str::FromStr;

use oxel_platform::{GamepadAxis, GamepadButton, Key, MouseButton, is_same_name};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::{Error, ErrorKind};

/// Saves hold the names of bindings, so none may ever change.
const MODIFIER_NAMES: [(Modifiers, &str); 3] =
    [(Modifiers::CTRL, "Ctrl+"), (Modifiers::SHIFT, "Shift+"), (Modifiers::ALT, "Alt+")];

/// Follows the name of a key that wants no modifier down.
const ALONE: &str = " alone";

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
            .filter(move |&key| self.has(Self::of(Button::Key(key))))
    }

    pub(crate) fn has(self, modifier: Self) -> bool {
        self.0 & modifier.0 != 0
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

/// A key, a chord, a button or a way of a stick: one of the ways to do an [`Action`](crate::Action).
///
/// It shows and parses as `Space`, `Ctrl+S`, `Mouse Left`, `Pad South` or `Left Stick Up`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binding {
    pub(crate) button: Button,
    /// Exactly what must be down when the button goes down. `None` takes any.
    pub(crate) modifiers: Option<Modifiers>,
}

impl Binding {
    /// Whether it is on a gamepad, and not on the keyboard or the mouse.
    pub fn is_on_gamepad(self) -> bool {
        self.button.is_on_gamepad()
    }

    pub(crate) const fn of(button: Button) -> Self {
        Self { button, modifiers: None }
    }

    /// Whether one press can be both.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.button == other.button && self.modifiers.zip(other.modifiers).is_none_or(|(own, theirs)| own == theirs)
    }
}

impl Button {
    pub fn is_on_gamepad(self) -> bool {
        matches!(self, Self::Gamepad(_) | Self::Stick(..))
    }

    fn named(name: &str) -> Option<Self> {
        let sticks = GamepadAxis::ALL.iter().flat_map(|&axis| [false, true].map(|way| Self::Stick(axis, way)));
        let mut others = (MouseButton::ALL.iter().copied().map(Self::Mouse))
            .chain(GamepadButton::ALL.iter().copied().map(Self::Gamepad))
            .chain(sticks);
        name.parse().ok().map(Self::Key).or_else(|| others.find(|button| is_same_name(name, &button.to_string())))
    }
}

impl Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Mouse(button) => write!(f, "Mouse {button}"),
            Self::Gamepad(button) => write!(f, "Pad {button}"),
            Self::Stick(axis, is_positive) => {
                let stick = if matches!(axis, GamepadAxis::LeftX | GamepadAxis::LeftY) { "Left" } else { "Right" };
                let is_across = matches!(axis, GamepadAxis::LeftX | GamepadAxis::RightX);
                let ways = if is_across { ["Left", "Right"] } else { ["Up", "Down"] };
                write!(f, "{stick} Stick {}", ways[usize::from(is_positive)])
            }
        }
    }
}

impl Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wanted = MODIFIER_NAMES.iter().filter(|(modifier, _)| self.modifiers.is_some_and(|all| all.has(*modifier)));
        let prefix: String = wanted.map(|&(_, name)| name).collect();
        let suffix = if self.modifiers == Some(Modifiers::NONE) { ALONE } else { "" };
        f.pad(&format!("{prefix}{}{suffix}", self.button))
    }
}

impl fmt::Debug for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Case and spaces do not matter.
impl FromStr for Binding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut rest, mut modifiers) = match text.strip_suffix(ALONE) {
            Some(name) => (name, Some(Modifiers::NONE)),
            None => (text, None),
        };
        while let Some((first, others)) = rest.find('+').map(|plus| rest.split_at(plus + 1))
            && let Some(&(modifier, _)) = MODIFIER_NAMES.iter().find(|(_, name)| is_same_name(first, name))
        {
            modifiers = Some(modifiers.unwrap_or_default().and(modifier));
            rest = others;
        }
        Button::named(rest).map(|button| Self { button, modifiers }).ok_or_else(|| {
            let remedy = r#"give a name such as "Space", "Ctrl+S", "Mouse Left", "Pad South" or "Left Stick Up""#;
            Error::new(ErrorKind::BadValue, format!("{text:?} is no key or button; {remedy}"))
        })
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::of(Button::Key(key))
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Self {
        Self::of(Button::Mouse(button))
    }
}

impl From<GamepadButton> for Binding {
    fn from(button: GamepadButton) -> Self {
        Self::of(Button::Gamepad(button))
    }
}

/// As its name.
impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
