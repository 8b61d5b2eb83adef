//! The names of keys and buttons, to show and to store.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde_core::de::Error;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{GamepadAxis, GamepadButton, Key, MouseButton, Scaling};

/// The keys that are not shown by their name in Rust.
const SHOWN_AS: [(Key, &str); 28] = [
    (Key::ArrowLeft, "Left"),
    (Key::ArrowRight, "Right"),
    (Key::ArrowUp, "Up"),
    (Key::ArrowDown, "Down"),
    (Key::ShiftLeft, "Left Shift"),
    (Key::ShiftRight, "Right Shift"),
    (Key::ControlLeft, "Left Ctrl"),
    (Key::ControlRight, "Right Ctrl"),
    (Key::AltLeft, "Left Alt"),
    (Key::AltRight, "Right Alt"),
    (Key::SuperLeft, "Left Super"),
    (Key::SuperRight, "Right Super"),
    (Key::Minus, "-"),
    (Key::Equal, "="),
    (Key::BracketLeft, "["),
    (Key::BracketRight, "]"),
    (Key::Backslash, "\\"),
    (Key::Semicolon, ";"),
    (Key::Quote, "'"),
    (Key::Backquote, "`"),
    (Key::Comma, ","),
    (Key::Period, "."),
    (Key::Slash, "/"),
    (Key::NumpadAdd, "Numpad +"),
    (Key::NumpadSubtract, "Numpad -"),
    (Key::NumpadMultiply, "Numpad *"),
    (Key::NumpadDivide, "Numpad /"),
    (Key::NumpadDecimal, "Numpad ."),
];

/// As on a US keyboard: `W`, `1`, `Left Shift`, `Numpad 5`.
impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{self:?}");
        match SHOWN_AS.iter().find(|(key, _)| key == self) {
            Some((_, shown)) => f.pad(shown),
            None => match name.strip_prefix("Numpad") {
                Some(key) => f.pad(&format!("Numpad {key}")),
                None => f.pad(&in_words(name.trim_start_matches("Digit"))),
            },
        }
    }
}

/// `South`, `Left Bumper`.
impl Display for GamepadButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&in_words(&format!("{self:?}")))
    }
}

/// `Left`, `Right` or `Middle`.
impl Display for MouseButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(self, f)
    }
}

/// Takes the name that is shown or the one in Rust, in any case and with or without spaces.
impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let is_named = |key: &Self| is_same_name(name, &key.to_string()) || is_same_name(name, &format!("{key:?}"));
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

/// Why some text is not the name of a [`Key`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey(String);

impl Display for UnknownKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is no key; give a name such as \"W\", \"Space\", \"Up\" or \"Left Shift\"", self.0)
    }
}

impl std::error::Error for UnknownKey {}

/// Whether two names are the same but for case and spaces.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.replace(' ', "").to_ascii_lowercase();
    plain(one) == plain(other)
}

/// `PageUp` as `Page Up`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        words.extend((letter.is_ascii_uppercase() && !words.is_empty()).then_some(' '));
        words.push(letter);
    }
    words
}

/// The one of `all` that has this name in Rust.
pub(crate) fn named<T: Copy + Debug>(all: &[T], name: &str) -> Option<T> {
    all.iter().copied().find(|known| format!("{known:?}") == name)
}

/// Saves hold these names, so none may ever change.
macro_rules! stored_by_name {
    ($($type:ident: $all:expr),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&format!("{self:?}"))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = String::deserialize(deserializer)?;
                named($all, &name).ok_or_else(|| D::Error::custom(format!("{name:?} is no `{}`", stringify!($type))))
            }
        }
    )*};
}

stored_by_name! {
    Key: Key::ALL,
    MouseButton: MouseButton::ALL,
    GamepadButton: GamepadButton::ALL,
    GamepadAxis: GamepadAxis::ALL,
    Scaling: &[Scaling::Fit, Scaling::Whole, Scaling::Expand]
}
