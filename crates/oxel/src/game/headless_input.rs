//! The player of a game without a window.

use oxel_geometry::{IntoVec2, Number};
use oxel_platform::{GamepadAxis, InputEvent, MouseButton};

use super::headless::Headless;
use crate::systems::input::action::Control;
use crate::systems::input::binding::Button;
use crate::systems::input::rumble::rumble_of;
use crate::world::runtime::with_runtime;

impl Headless {
    /// Puts a key or a button down, from the next frame on. For an action, that is its first binding.
    /// A gamepad's button is one of the gamepad 0.
    pub fn press(&mut self, control: impl Control) {
        self.gamepad(0).press(control);
    }

    /// Lets a key or a button go.
    pub fn release(&mut self, control: impl Control) {
        self.gamepad(0).release(control);
    }

    /// Presses and releases at once. The next frame sees both.
    pub fn tap(&mut self, control: impl Control) {
        self.press(control);
        self.release(control);
    }

    /// Moves the pointer to a place on screen, in the game's own pixels.
    pub fn move_pointer(&mut self, position: impl IntoVec2) {
        self.session.input(InputEvent::PointerMoved(position.into_vec2()));
    }

    /// Moves the pointer to a place on screen, in the game's own pixels, and taps the left button there.
    pub fn click(&mut self, position: impl IntoVec2) {
        self.move_pointer(position);
        self.tap(MouseButton::Left);
    }

    /// Puts a finger on the screen, or moves it there, in the game's own pixels. Any number tells it from the others.
    pub fn touch(&mut self, finger: u32, position: impl IntoVec2) {
        self.session.input(InputEvent::Touch(finger, position.into_vec2()));
    }

    /// Lifts a finger.
    pub fn lift(&mut self, finger: u32) {
        self.session.input(InputEvent::TouchEnded(finger));
    }

    /// Takes a finger away as the system does for a gesture of its own. That is no click and no drop.
    pub fn cancel_touch(&mut self, finger: u32) {
        self.session.input(InputEvent::TouchCancelled(finger));
    }

    /// Turns the wheel by some notches; y is positive towards the player.
    pub fn scroll(&mut self, notches: impl IntoVec2) {
        self.session.input(InputEvent::Wheel(notches.into_vec2()));
    }

    /// Leans a stick of the gamepad 0, from -1 to 1.
    pub fn move_stick(&mut self, axis: GamepadAxis, value: impl Number) {
        self.gamepad(0).move_stick(axis, value);
    }

    /// Gives the game the focus, or takes it away.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.session.input(InputEvent::Focus(has_focus));
    }

    /// One of several gamepads, by any number. Its first use plugs it in.
    pub fn gamepad(&mut self, number: u32) -> HeadlessGamepad<'_> {
        HeadlessGamepad { game: self, number }
    }
}

/// A gamepad of a [`Headless`] game.
#[derive(Debug)]
pub struct HeadlessGamepad<'a> {
    game: &'a mut Headless,
    number: u32,
}

impl HeadlessGamepad<'_> {
    /// Like [`Headless::press`].
    pub fn press(&mut self, control: impl Control) {
        self.set(control, true);
    }

    /// Like [`Headless::release`].
    pub fn release(&mut self, control: impl Control) {
        self.set(control, false);
    }

    /// Like [`Headless::tap`].
    pub fn tap(&mut self, control: impl Control) {
        self.press(control);
        self.release(control);
    }

    /// Leans a stick, from -1 to 1.
    pub fn move_stick(&mut self, axis: GamepadAxis, value: impl Number) {
        self.game.session.input(InputEvent::Stick(self.number, axis, value.to_f32()));
    }

    /// Plugs it in or out. Unplugging lets go of all that it holds.
    pub fn set_connected(&mut self, is_connected: bool) {
        self.game.session.input(InputEvent::GamepadConnected(self.number, is_connected));
    }

    /// How hard it rumbles now, from 0 to 1.
    pub fn rumble(&self) -> f32 {
        with_runtime(|runtime| rumble_of(runtime, self.number))
    }

    fn set(&mut self, control: impl Control, is_down: bool) {
        let Some(binding) = control.into_action().bindings().next() else { return };
        for key in binding.modifiers.unwrap_or_default().keys() {
            self.game.session.input(InputEvent::Key(key, is_down));
        }
        self.game.session.input(match binding.button {
            Button::Key(key) => InputEvent::Key(key, is_down),
            Button::Mouse(button) => InputEvent::Mouse(button, is_down),
            Button::Gamepad(button) => InputEvent::Gamepad(self.number, button, is_down),
            Button::Stick(axis, is_positive) => {
                InputEvent::Stick(self.number, axis, f32::from(is_down) * if is_positive { 1.0 } else { -1.0 })
            }
        });
    }
}
