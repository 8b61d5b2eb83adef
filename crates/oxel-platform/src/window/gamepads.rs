//! Reads gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::devices::pads::{PadState, Pads};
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

pub(super) struct Gamepads {
    gilrs: Option<Gilrs>,
    pub pads: Pads,
}

impl Default for Gamepads {
    fn default() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::info!("playing without gamepads: {error}")).ok();
        Self { gilrs, pads: Pads::default() }
    }
}

impl Gamepads {
    pub fn poll(&mut self, send: &mut dyn FnMut(InputEvent)) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.pads.change(event.id.into(), |pad| apply(event.event, pad), send);
        }
    }
}

fn apply(event: EventType, pad: &mut PadState) {
    match event {
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let Some(&(_, ours)) = BUTTONS.iter().find(|(theirs, _)| *theirs == button) {
                pad.buttons[ours as usize] = matches!(event, EventType::ButtonPressed(..));
            }
        }
        EventType::AxisChanged(axis, value, _) => {
            if let Some(&(_, ours, sign)) = AXES.iter().find(|(theirs, ..)| *theirs == axis) {
                pad.axes[ours as usize] = sign * value;
            }
        }
        EventType::Disconnected => *pad = PadState::default(),
        _ => {}
    }
}
