//! Turns winit's events into ours.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::app::App;
use crate::devices::pointing::{FingerPhase, Pointing};
use crate::{InputEvent, MouseButton, key};

/// How many logical pixels a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct Devices {
    pointing: Pointing,
    /// A move that is held back until the next event. On X11 winit makes one up before each event of the first finger.
    unsent_move: Option<Vec2>,
    #[cfg(gamepads)]
    gamepads: super::gamepads::Gamepads,
}

impl Devices {
    /// `density` is how many physical pixels a logical one has.
    pub fn translate(&mut self, event: &WindowEvent, density: f32, app: &mut dyn App) {
        if matches!(event, WindowEvent::Touch(touch) if Some(vector(touch.location)) == self.unsent_move) {
            self.unsent_move = None;
        }
        self.send_move(app);
        let viewport = app.viewport();
        let send = &mut |event| app.input(event);
        match *event {
            // On gaining focus winit invents a press for each key that is down, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = key::from_code(code)
                {
                    send(InputEvent::Key(key, event.state.is_pressed()));
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    winit::event::MouseButton::Left => MouseButton::Left,
                    winit::event::MouseButton::Right => MouseButton::Right,
                    winit::event::MouseButton::Middle => MouseButton::Middle,
                    _ => return,
                };
                send(InputEvent::Mouse(button, state.is_pressed()));
            }
            WindowEvent::CursorMoved { position, .. } => self.unsent_move = Some(vector(position)),
            WindowEvent::CursorLeft { .. } => self.pointing.move_mouse(None, viewport).into_iter().for_each(send),
            WindowEvent::MouseWheel { delta, .. } => send(match delta {
                MouseScrollDelta::LineDelta(x, y) => InputEvent::Wheel(-Vec2::new(x, y)),
                MouseScrollDelta::PixelDelta(pixels) => scrolled(-vector(pixels), density),
            }),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => FingerPhase::Down,
                    TouchPhase::Moved => FingerPhase::Moved,
                    TouchPhase::Ended => FingerPhase::Lifted,
                    TouchPhase::Cancelled => FingerPhase::Cancelled,
                };
                self.pointing.touch(touch.id, phase, vector(touch.location), viewport, send);
            }
            WindowEvent::Focused(has_focus) => {
                send(InputEvent::Focus(has_focus));
                if !has_focus {
                    self.pointing.forget_fingers();
                }
                #[cfg(gamepads)]
                self.gamepads.pads.set_focus(has_focus, send);
            }
            _ => {}
        }
    }

    /// Reports the mouse again, as a resize moves the picture under it.
    pub fn relocate(&self, app: &mut dyn App) {
        self.pointing.relocate(app.viewport()).into_iter().for_each(|event| app.input(event));
    }

    /// Hands over all that has happened, before a frame.
    pub fn poll(&mut self, app: &mut dyn App) {
        self.send_move(app);
        #[cfg(gamepads)]
        self.gamepads.poll(&mut |event| app.input(event));
    }

    /// Shakes the gamepads as the game has asked.
    pub fn rumble(&mut self, app: &mut dyn App) {
        for _rumble in app.take_rumbles() {
            #[cfg(gamepads)]
            self.gamepads.rumble(_rumble);
        }
    }

    fn send_move(&mut self, app: &mut dyn App) {
        let moved = self.unsent_move.take().and_then(|place| self.pointing.move_mouse(Some(place), app.viewport()));
        moved.into_iter().for_each(|event| app.input(event));
    }
}

fn vector(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

/// A touchpad's scroll by some physical pixels, of which `density` make a logical one.
fn scrolled(pixels: Vec2, density: f32) -> InputEvent {
    InputEvent::Wheel(pixels / density / PIXELS_PER_NOTCH)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_touchpad_scrolls_as_far_on_a_dense_screen() {
        assert_eq!(scrolled(vec2(0.0, 80.0), 2.0), scrolled(vec2(0.0, 40.0), 1.0));
    }
}
