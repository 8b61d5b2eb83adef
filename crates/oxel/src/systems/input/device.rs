//! What one player plays with.

use oxel_platform::Key;

use super::binding::Button;

/// What one of several [players](crate::Players) plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The whole keyboard, the mouse and the on-screen controls.
    Keyboard,
    /// The keys up to 5, T, G and B, with Space, the mouse and the on-screen controls.
    KeyboardLeft,
    /// All other keys, among them Enter, the arrows and the number pad.
    KeyboardRight,
    /// The gamepad of this number. The first that is plugged in is usually 0.
    Gamepad(u32),
    /// All that no other player has. It suits the first player of a game that others can join.
    Unclaimed,
}

impl Device {
    /// The smallest device that has a key or a button of the mouse.
    pub(crate) fn of(button: Button) -> Self {
        use Key::*;
        const LEFT: &[Key] = &[
            Escape,
            Backquote,
            Digit1,
            Digit2,
            Digit3,
            Digit4,
            Digit5,
            Tab,
            Q,
            W,
            E,
            R,
            T,
            CapsLock,
            A,
            S,
            D,
            F,
            G,
            ShiftLeft,
            IntlBackslash,
            Z,
            X,
            C,
            V,
            B,
            ControlLeft,
            SuperLeft,
            AltLeft,
            Space,
        ];
        match button {
            Button::Key(key) if !LEFT.contains(&key) => Self::KeyboardRight,
            _ => Self::KeyboardLeft,
        }
    }

    /// Whether all of `other` is a part of it.
    pub(crate) fn has(self, other: Self) -> bool {
        self == other || (self == Self::Keyboard && matches!(other, Self::KeyboardLeft | Self::KeyboardRight))
    }
}
