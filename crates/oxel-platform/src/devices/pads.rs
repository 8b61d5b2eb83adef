//! Turns the states of gamepads into events.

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
struct Pad {
    state: PadState,
    /// What the game has been told.
    sent: PadState,
}

#[derive(Default)]
pub(crate) struct Pads {
    /// By the number that the system gives each.
    pads: BTreeMap<u32, Pad>,
    is_blurred: bool,
}

impl Pads {
    /// A pad that is not known yet counts as plugged in by this.
    pub fn change(&mut self, number: u32, change: impl FnOnce(&mut PadState), send: &mut dyn FnMut(InputEvent)) {
        let pad = self.pads.entry(number).or_insert_with(|| {
            send(InputEvent::GamepadConnected(number, true));
            Pad::default()
        });
        change(&mut pad.state);
        pad.report(number, self.is_blurred, send);
    }

    pub fn unplug(&mut self, number: u32, send: &mut dyn FnMut(InputEvent)) {
        if self.pads.remove(&number).is_some() {
            send(InputEvent::GamepadConnected(number, false));
        }
    }

    /// Unlike keys, pads reach every program, so they are kept from a game that has no focus.
    pub fn set_focus(&mut self, has_focus: bool, send: &mut dyn FnMut(InputEvent)) {
        self.is_blurred = !has_focus;
        self.pads.iter_mut().for_each(|(&number, pad)| pad.report(number, !has_focus, send));
    }
}

impl Pad {
    fn report(&mut self, number: u32, is_blurred: bool, send: &mut dyn FnMut(InputEvent)) {
        let PadState { buttons, axes } = if is_blurred { PadState::default() } else { self.state };
        let [left, right] = [0, 2].map(|first| past_dead_zone(Vec2::from_slice(&axes[first..])));
        let now = PadState { buttons, axes: [left.x, left.y, right.x, right.y] };
        let before = std::mem::replace(&mut self.sent, now);
        for (index, &button) in GamepadButton::ALL.iter().enumerate() {
            if now.buttons[index] != before.buttons[index] {
                send(InputEvent::Gamepad(number, button, now.buttons[index]));
            }
        }
        for (index, &axis) in GamepadAxis::ALL.iter().enumerate() {
            if now.axes[index] != before.axes[index] {
                send(InputEvent::Stick(number, axis, now.axes[index]));
            }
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

    const CONNECTED: InputEvent = InputEvent::GamepadConnected(0, true);

    fn after(pads: &mut Pads, pad: u32, change: impl FnOnce(&mut PadState)) -> Vec<InputEvent> {
        let mut sent = Vec::new();
        pads.change(pad, change, &mut |event| sent.push(event));
        sent
    }

    fn press_south(pad: &mut PadState) {
        pad.buttons[GamepadButton::South as usize] = true;
    }

    #[test]
    fn a_resting_stick_does_not_drift_and_a_pushed_one_goes_all_the_way() {
        let mut pads = Pads::default();
        assert_eq!(after(&mut pads, 0, |pad| pad.axes = [0.08, -0.1, 0.0, 0.14]), [CONNECTED]);
        assert_eq!(
            after(&mut pads, 0, |pad| pad.axes = [1.0, 0.0, 0.0, 0.0]),
            [InputEvent::Stick(0, GamepadAxis::LeftX, 1.0)]
        );
        let [InputEvent::Stick(.., slight)] = after(&mut pads, 0, |pad| pad.axes[0] = 0.16)[..] else { panic!() };
        assert!(slight > 0.0 && slight < 0.02, "{slight}");
    }

    #[test]
    fn the_dead_zone_is_round() {
        let sent = after(&mut Pads::default(), 0, |pad| pad.axes = [0.99, 0.1, 0.0, 0.0]);
        let [_, InputEvent::Stick(.., x), InputEvent::Stick(.., y)] = sent[..] else { panic!("{sent:?}") };
        assert!((y / x - 0.1 / 0.99).abs() < 1e-6);
    }

    #[test]
    fn each_pad_is_reported_by_its_number_and_unplugged_once() {
        let (mut pads, mut sent) = (Pads::default(), Vec::new());
        after(&mut pads, 0, press_south);
        assert_eq!(
            after(&mut pads, 1, press_south),
            [InputEvent::GamepadConnected(1, true), InputEvent::Gamepad(1, GamepadButton::South, true)]
        );
        (0..2).for_each(|_| pads.unplug(1, &mut |event| sent.push(event)));
        assert_eq!(sent, [InputEvent::GamepadConnected(1, false)]);
    }

    #[test]
    fn a_game_without_the_focus_hears_nothing_and_catches_up_when_it_has_it_again() {
        let (mut pads, mut sent) = (Pads::default(), Vec::new());
        pads.set_focus(false, &mut |event| sent.push(event));
        assert_eq!(after(&mut pads, 0, press_south), [CONNECTED]);
        pads.set_focus(true, &mut |event| sent.push(event));
        assert_eq!(sent, [InputEvent::Gamepad(0, GamepadButton::South, true)]);
    }
}
