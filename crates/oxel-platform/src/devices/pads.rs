//! Joins all gamepads into the one that a game sees.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{GamepadAxis, GamepadButton, InputEvent};

/// A stick that leans less than this is at rest. Drivers allow as little as 0.4%, and a worn stick rests further out.
const DEAD_ZONE: f32 = 0.15;

#[derive(Clone, Copy, Default)]
pub(crate) struct PadState {
    /// In the order of [`GamepadButton`].
    pub buttons: [bool; GamepadButton::ALL.len()],
    /// In the order of [`GamepadAxis`].
    pub axes: [f32; GamepadAxis::ALL.len()],
}

#[derive(Default)]
pub(crate) struct Pads {
    /// By the number that the system gives each.
    pads: BTreeMap<usize, PadState>,
    /// What the game has been told.
    sent: PadState,
    is_blurred: bool,
}

impl Pads {
    /// A pad that is unplugged goes back to the default state.
    pub fn change(&mut self, pad: usize, change: impl FnOnce(&mut PadState), send: &mut dyn FnMut(InputEvent)) {
        change(self.pads.entry(pad).or_default());
        self.report(send);
    }

    /// Unlike keys, pads reach every program, so they are kept from a game that has no focus.
    pub fn set_focus(&mut self, has_focus: bool, send: &mut dyn FnMut(InputEvent)) {
        self.is_blurred = !has_focus;
        self.report(send);
    }

    fn report(&mut self, send: &mut dyn FnMut(InputEvent)) {
        let now = if self.is_blurred { PadState::default() } else { self.joined() };
        let before = std::mem::replace(&mut self.sent, now);
        for (index, &button) in GamepadButton::ALL.iter().enumerate() {
            if now.buttons[index] != before.buttons[index] {
                send(InputEvent::Gamepad(button, now.buttons[index]));
            }
        }
        for (index, &axis) in GamepadAxis::ALL.iter().enumerate() {
            if now.axes[index] != before.axes[index] {
                send(InputEvent::Stick(axis, now.axes[index]));
            }
        }
    }

    /// A button is down while it is on any pad, and a stick is that of the pad where it leans furthest.
    fn joined(&self) -> PadState {
        let [left, right] = [0, 2].map(|first| {
            let leans = self.pads.values().map(|pad| past_dead_zone(Vec2::from_slice(&pad.axes[first..])));
            leans.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
        });
        PadState {
            buttons: std::array::from_fn(|index| self.pads.values().any(|pad| pad.buttons[index])),
            axes: [left.x, left.y, right.x, right.y],
        }
    }
}

/// The zone is round, and the lean starts from 0 at its edge, so that neither a direction nor a slow walk is lost.
fn past_dead_zone(lean: Vec2) -> Vec2 {
    let length = lean.length();
    if length > DEAD_ZONE { lean / length * ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0) } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUTH_DOWN: InputEvent = InputEvent::Gamepad(GamepadButton::South, true);
    const SOUTH_UP: InputEvent = InputEvent::Gamepad(GamepadButton::South, false);

    fn after(pads: &mut Pads, pad: usize, change: impl FnOnce(&mut PadState)) -> Vec<InputEvent> {
        let mut sent = Vec::new();
        pads.change(pad, change, &mut |event| sent.push(event));
        sent
    }

    fn press_south(pad: &mut PadState) {
        pad.buttons[GamepadButton::South as usize] = true;
    }

    fn unplug(pad: &mut PadState) {
        *pad = PadState::default();
    }

    #[test]
    fn a_resting_stick_does_not_drift_and_a_pushed_one_goes_all_the_way() {
        let mut pads = Pads::default();
        assert_eq!(after(&mut pads, 0, |pad| pad.axes = [0.08, -0.1, 0.0, 0.14]), []);
        assert_eq!(
            after(&mut pads, 0, |pad| pad.axes = [1.0, 0.0, 0.0, 0.0]),
            [InputEvent::Stick(GamepadAxis::LeftX, 1.0)]
        );
        let [InputEvent::Stick(_, slight)] = after(&mut pads, 0, |pad| pad.axes[0] = 0.16)[..] else { panic!() };
        assert!(slight > 0.0 && slight < 0.02, "{slight}");
    }

    #[test]
    fn unplugging_a_pad_releases_only_what_no_other_holds() {
        let mut pads = Pads::default();
        assert_eq!(after(&mut pads, 0, press_south), [SOUTH_DOWN]);
        assert_eq!(after(&mut pads, 0, |pad| pad.axes[3] = -1.0).len(), 1);
        assert_eq!(after(&mut pads, 1, press_south), []);
        assert_eq!(after(&mut pads, 1, unplug), []);
        assert_eq!(after(&mut pads, 0, unplug), [SOUTH_UP, InputEvent::Stick(GamepadAxis::RightY, 0.0)]);
    }

    #[test]
    fn a_game_without_the_focus_hears_nothing_and_catches_up_when_it_has_it_again() {
        let (mut pads, mut sent) = (Pads::default(), Vec::new());
        pads.set_focus(false, &mut |event| sent.push(event));
        assert_eq!(after(&mut pads, 0, press_south), []);
        pads.set_focus(true, &mut |event| sent.push(event));
        assert_eq!(sent, [SOUTH_DOWN]);
    }
}
