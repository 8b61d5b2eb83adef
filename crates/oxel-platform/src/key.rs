//! Keys, by their place on the keyboard.

macro_rules! keys {
    ($($name:ident $(= $code:ident)?,)*) => {
        /// A key, named for its place on a US keyboard: `Key::W` is the same key on every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];
        }

        #[cfg(all(feature = "window", not(web)))]
        pub(crate) fn from_code(code: winit::keyboard::KeyCode) -> Option<Key> {
            match code {
                $(keys!(@code $name $($code)?) => Some(Key::$name),)*
                _ => None,
            }
        }

        /// From the `code` of a browser's key event, whose names winit's follow.
        #[cfg(all(feature = "window", web))]
        pub(crate) fn from_code(code: &str) -> Option<Key> {
            match code {
                "MetaLeft" => Some(Key::SuperLeft),
                "MetaRight" => Some(Key::SuperRight),
                $(keys!(@name $name $($code)?) => Some(Key::$name),)*
                _ => None,
            }
        }
    };
    (@name $name:ident) => { stringify!($name) };
    (@name $name:ident $code:ident) => { stringify!($code) };
    (@code $name:ident) => { winit::keyboard::KeyCode::$name };
    (@code $name:ident $code:ident) => { winit::keyboard::KeyCode::$code };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI, J = KeyJ, K = KeyK,
    L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR, S = KeyS, T = KeyT, U = KeyU, V = KeyV,
    W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Space, Enter, Escape, Tab,
    Backspace, ArrowLeft, ArrowRight, ArrowUp, ArrowDown, ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft,
    AltRight, SuperLeft, SuperRight, CapsLock, Insert, Delete, Home, End, PageUp, PageDown, Pause, Minus, Equal,
    BracketLeft, BracketRight, Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash, IntlBackslash, F1, F2,
    F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6,
    Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
}
