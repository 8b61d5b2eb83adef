//! Turns gilrs's events into ours. All gamepads act as one.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{GamepadAxis, GamepadButton, InputEvent};

const BUTTONS: [(Button, GamepadButton); 16] = [
    (Button::South, GamepadButton::South),
    (Button::East, GamepadButton::East),
    (Button::West, GamepadButton::West),
    (Button::North, GamepadButton::North),
    (Button::LeftTrigger, GamepadButton::LeftBumper),
    (Button::RightTrigger, GamepadButton::RightBumper),
    (Button::LeftTrigger2, GamepadButton::LeftTrigger),
    (Button::RightTrigger2, GamepadButton::RightTrigger),
    (Button::Select, GamepadButton::Select),
    (Button::Start, GamepadButton::Start),
    (Button::LeftThumb, GamepadButton::LeftStick),
    (Button::RightThumb, GamepadButton::RightStick),
    (Button::DPadUp, GamepadButton::Up),
    (Button::DPadDown, GamepadButton::Down),
    (Button::DPadLeft, GamepadButton::Left),
    (Button::DPadRight, GamepadButton::Right),
];

/// Each with its sign, as gilrs has y up.
const AXES: [(Axis, GamepadAxis, f32); 4] = [
    (Axis::LeftStickX, GamepadAxis::LeftX, 1.0),
    (Axis::LeftStickY, GamepadAxis::LeftY, -1.0),
    (Axis::RightStickX, GamepadAxis::RightX, 1.0),
    (Axis::RightStickY, GamepadAxis::RightY, -1.0),
];

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().inspect_err(|error| log::info!("playing without gamepads: {error}")).ok())
    }

    pub fn poll(&mut self, send: &mut dyn FnMut(InputEvent)) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            let ours = |theirs| BUTTONS.iter().filter(move |(button, _)| *button == theirs).map(|&(_, ours)| ours);
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    ours(button).for_each(|button| send(InputEvent::Gamepad(button, true)))
                }
                EventType::ButtonReleased(button, _) => {
                    ours(button).for_each(|button| send(InputEvent::Gamepad(button, false)))
                }
                EventType::AxisChanged(moved, value, _) => {
                    AXES.iter()
                        .filter(|(axis, ..)| *axis == moved)
                        .for_each(|&(_, axis, sign)| send(InputEvent::Stick(axis, sign * value)));
                }
                // Whatever was held would stay held for ever.
                EventType::Disconnected => {
                    BUTTONS.iter().for_each(|&(_, button)| send(InputEvent::Gamepad(button, false)));
                    AXES.iter().for_each(|&(_, axis, _)| send(InputEvent::Stick(axis, 0.0)));
                }
                _ => {}
            }
        }
    }
}
