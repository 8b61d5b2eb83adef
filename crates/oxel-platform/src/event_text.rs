//! Events as the lines of a replay, such as `key Space down`.
//!
//! Recorded files hold these words, so none may ever change. Keys and buttons go by their public
//! names, and numbers are written so that they read back exactly.

use std::fmt::{self, Display};

use glam::{UVec2, Vec2};

use crate::names::named;
use crate::viewport::MAX_SIDE;
use crate::{GamepadAxis, GamepadButton, InputEvent, Key, MouseButton};

impl Display for InputEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = |is_down| if is_down { "down" } else { "up" };
        match *self {
            Self::Key(key, is_down) => write!(f, "key {key:?} {}", state(is_down)),
            Self::Mouse(button, is_down) => write!(f, "mouse {button:?} {}", state(is_down)),
            Self::Gamepad(0, button, is_down) => write!(f, "gamepad {button:?} {}", state(is_down)),
            Self::Gamepad(pad, button, is_down) => write!(f, "gamepad {button:?} {} {pad}", state(is_down)),
            Self::Stick(0, axis, value) => write!(f, "stick {axis:?} {value}"),
            Self::Stick(pad, axis, value) => write!(f, "stick {axis:?} {value} {pad}"),
            Self::GamepadConnected(pad, true) => write!(f, "gamepad connected {pad}"),
            Self::GamepadConnected(pad, false) => write!(f, "gamepad disconnected {pad}"),
            Self::Text(character) => write!(f, "text {:x}", u32::from(character)),
            Self::Composing(character) => write!(f, "compose {:x}", u32::from(character)),
            Self::CompositionCleared => f.write_str("compose nothing"),
            Self::CloseRequested => f.write_str("close window"),
            Self::PointerMoved(point) => write!(f, "pointer {} {}", point.x, point.y),
            Self::PointerLeft => f.write_str("pointer left"),
            Self::Wheel(notches) => write!(f, "wheel {} {}", notches.x, notches.y),
            Self::Touch(finger, point) => write!(f, "touch {finger} {} {}", point.x, point.y),
            Self::TouchEnded(finger) => write!(f, "touch {finger} ended"),
            Self::TouchCancelled(finger) => write!(f, "touch {finger} cancelled"),
            Self::Touchscreen => f.write_str("touch screen"),
            Self::Focus(true) => f.write_str("focus gained"),
            Self::Focus(false) => f.write_str("focus lost"),
            Self::Resized(size) => write!(f, "size {} {}", size.x, size.y),
            Self::Fullscreen(true) => f.write_str("fullscreen on"),
            Self::Fullscreen(false) => f.write_str("fullscreen off"),
        }
    }
}

impl InputEvent {
    /// The event that displays as `line`, if there is one.
    pub fn parse(line: &str) -> Option<Self> {
        let vector = |x: &str, y: &str| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?));
        let side = |pixels: &str| pixels.parse().ok().filter(|pixels| (1..=MAX_SIDE).contains(pixels));
        let pad_in = |words: &[&str]| words.first().map_or(Some(0), |pad| pad.parse().ok());
        let character = |code: &str| char::from_u32(u32::from_str_radix(code, 16).ok()?);
        Some(match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
            ["key", key, state] => Self::Key(named(Key::ALL, key)?, is_down(state)?),
            ["mouse", button, state] => Self::Mouse(named(MouseButton::ALL, button)?, is_down(state)?),
            ["gamepad", "connected", pad] => Self::GamepadConnected(pad.parse().ok()?, true),
            ["gamepad", "disconnected", pad] => Self::GamepadConnected(pad.parse().ok()?, false),
            ["gamepad", button, state, ref rest @ ..] => {
                Self::Gamepad(pad_in(rest)?, named(GamepadButton::ALL, button)?, is_down(state)?)
            }
            ["stick", axis, value, ref rest @ ..] => {
                Self::Stick(pad_in(rest)?, named(GamepadAxis::ALL, axis)?, value.parse().ok()?)
            }
            ["text", code] => Self::Text(character(code)?),
            ["compose", "nothing"] => Self::CompositionCleared,
            ["compose", code] => Self::Composing(character(code)?),
            ["close", "window"] => Self::CloseRequested,
            ["pointer", x, y] => Self::PointerMoved(vector(x, y)?),
            ["pointer", "left"] => Self::PointerLeft,
            ["wheel", x, y] => Self::Wheel(vector(x, y)?),
            ["touch", finger, x, y] => Self::Touch(finger.parse().ok()?, vector(x, y)?),
            ["touch", finger, "ended"] => Self::TouchEnded(finger.parse().ok()?),
            ["touch", finger, "cancelled"] => Self::TouchCancelled(finger.parse().ok()?),
            ["touch", "screen"] => Self::Touchscreen,
            ["focus", "gained"] => Self::Focus(true),
            ["focus", "lost"] => Self::Focus(false),
            ["size", width, height] => Self::Resized(UVec2::new(side(width)?, side(height)?)),
            ["fullscreen", "on"] => Self::Fullscreen(true),
            ["fullscreen", "off"] => Self::Fullscreen(false),
            _ => return None,
        })
    }
}

fn is_down(state: &str) -> Option<bool> {
    match state {
        "down" => Some(true),
        "up" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_reads_back_exactly() {
        let awkward = Vec2::new(0.1 + 0.2, -1e-40);
        let mut events = vec![InputEvent::PointerLeft, InputEvent::PointerMoved(awkward), InputEvent::Wheel(awkward)];
        events.extend(GamepadAxis::ALL.iter().map(|&axis| InputEvent::Stick(0, axis, f32::NEG_INFINITY)));
        events.push(InputEvent::Resized(UVec2::new(427, 180)));
        events.extend([InputEvent::Touch(u32::MAX, awkward), InputEvent::TouchEnded(0), InputEvent::TouchCancelled(7)]);
        events.extend([InputEvent::Touchscreen, InputEvent::CloseRequested, InputEvent::Text(' ')]);
        events.extend(InputEvent::composition("ね\n").chain([InputEvent::Stick(3, GamepadAxis::LeftX, 0.5)]));
        for is_down in [false, true] {
            events.extend([InputEvent::Focus(is_down), InputEvent::Fullscreen(is_down)]);
            events.extend(Key::ALL.iter().map(|&key| InputEvent::Key(key, is_down)));
            events.extend(MouseButton::ALL.iter().map(|&button| InputEvent::Mouse(button, is_down)));
            events.extend(GamepadButton::ALL.iter().map(|&button| InputEvent::Gamepad(0, button, is_down)));
            events
                .extend([InputEvent::Gamepad(2, GamepadButton::Up, is_down), InputEvent::GamepadConnected(2, is_down)]);
        }
        for event in events {
            assert_eq!(InputEvent::parse(&event.to_string()), Some(event));
        }
    }
}
