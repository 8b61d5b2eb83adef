//! What the player does.

use glam::{UVec2, Vec2};

use crate::Key;

/// Defines enums that list their own variants, so that a replay can name each, and none is forgotten.
macro_rules! listed {
    ($($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

listed! {
    /// A button of the mouse. The finger that acts as the pointer counts as the left one.
    pub enum MouseButton {
        /// The primary button.
        Left,
        /// The secondary button.
        Right,
        /// The wheel, pressed.
        Middle,
    }

    /// A button of a gamepad, by its position.
    pub enum GamepadButton {
        /// The bottom face button: A on an Xbox pad, cross on a PlayStation one.
        South,
        /// The right face button.
        East,
        /// The left face button.
        West,
        /// The top face button.
        North,
        /// The upper button on the left shoulder.
        LeftBumper,
        /// The upper button on the right shoulder.
        RightBumper,
        /// The lower button on the left shoulder.
        LeftTrigger,
        /// The lower button on the right shoulder.
        RightTrigger,
        /// Select, back or share.
        Select,
        /// Start or options.
        Start,
        /// The left stick, pressed.
        LeftStick,
        /// The right stick, pressed.
        RightStick,
        /// Up on the direction pad.
        Up,
        /// Down on the direction pad.
        Down,
        /// Left on the direction pad.
        Left,
        /// Right on the direction pad.
        Right,
    }

    /// One direction of a gamepad's stick, from -1 to 1. As on screen, y is down.
    pub enum GamepadAxis {
        /// The left stick, across.
        LeftX,
        /// The left stick, up and down.
        LeftY,
        /// The right stick, across.
        RightX,
        /// The right stick, up and down.
        RightY,
    }
}

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key went down or up. It may repeat while held.
    Key(Key, bool),
    /// A mouse button went down or up.
    Mouse(MouseButton, bool),
    /// The pointer is at this place in the frame, which may lie outside it.
    PointerMoved(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// The wheel turned by this many notches; y is positive towards the player.
    Wheel(Vec2),
    /// The finger of this number is on the screen at this place in the frame, newly or after a move.
    Touch(u32, Vec2),
    /// That finger was lifted.
    TouchEnded(u32),
    /// The system took that finger away, as for a gesture of its own.
    TouchCancelled(u32),
    /// The player's main way to point is a touch screen.
    Touchscreen,
    /// A button of the gamepad of this number went down or up.
    Gamepad(u32, GamepadButton, bool),
    /// A stick of that gamepad moved.
    Stick(u32, GamepadAxis, f32),
    /// That gamepad was plugged in or out.
    GamepadConnected(u32, bool),
    /// A character was typed, pasted or committed by an input method.
    Text(char),
    /// An input method shows one more character of what is being composed.
    Composing(char),
    /// It shows none any more.
    CompositionCleared,
    /// The player wants to close the window.
    CloseRequested,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The game now shows so many of its own pixels.
    Resized(UVec2),
    /// The player has entered or left fullscreen.
    Fullscreen(bool),
}

impl InputEvent {
    /// What an input method's showing `text` in place of what it showed before amounts to.
    pub fn composition(text: &str) -> impl Iterator<Item = Self> {
        std::iter::once(Self::CompositionCleared).chain(text.chars().map(Self::Composing))
    }
}
