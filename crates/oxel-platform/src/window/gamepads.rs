//! Reads gamepads through gilrs.

use std::collections::BTreeMap;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use crate::devices::pads::{PadState, Pads};
use crate::{GamepadAxis, GamepadButton, InputEvent, Rumble};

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
    /// By the number of the pad. An effect stops when it is dropped.
    rumbles: BTreeMap<u32, Effect>,
}

impl Default for Gamepads {
    fn default() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::info!("playing without gamepads: {error}")).ok();
        Self { gilrs, pads: Pads::default(), rumbles: BTreeMap::new() }
    }
}

impl Gamepads {
    pub fn poll(&mut self, send: &mut dyn FnMut(InputEvent)) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::Disconnected => self.pads.unplug(number(event.id), send),
                other => self.pads.change(number(event.id), |pad| apply(other, pad), send),
            }
        }
    }

    pub fn rumble(&mut self, Rumble { pad, strength, seconds }: Rumble) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let able = gilrs.gamepads().filter(|(_, gamepad)| gamepad.is_ff_supported()).map(|(id, _)| id);
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        for id in able.filter(|&id| pad.is_none_or(|pad| pad == number(id))).collect::<Vec<_>>() {
            let effect = EffectBuilder::new()
                .add_effect(BaseEffect { kind: BaseEffectType::Strong { magnitude }, ..BaseEffect::default() })
                .add_effect(BaseEffect { kind: BaseEffectType::Weak { magnitude }, ..BaseEffect::default() })
                .repeat(Repeat::For(Ticks::from_ms((seconds * 1000.0) as u32)))
                .gamepads(&[id])
                .finish(gilrs);
            match effect.and_then(|effect| effect.play().map(|()| effect)) {
                Ok(effect) => _ = self.rumbles.insert(number(id), effect),
                Err(error) => log::info!("a gamepad cannot rumble: {error}"),
            }
        }
    }
}

fn number(id: GamepadId) -> u32 {
    usize::from(id) as u32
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
        _ => {}
    }
}
