//! Turns winit's events into ours.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::{InputEvent, MouseButton, Viewport, key};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct InputTranslator {
    /// In physical pixels, while it is in the window.
    pointer: Option<Vec2>,
    /// The finger that acts as the pointer. Others are ignored while it is down.
    finger: Option<u64>,
}

impl InputTranslator {
    pub fn translate(&mut self, event: WindowEvent, viewport: Option<Viewport>, send: &mut dyn FnMut(InputEvent)) {
        match event {
            // On gaining focus winit invents a press for each key that is down, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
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
            WindowEvent::CursorMoved { position, .. } => self.point_at(position, viewport, send),
            WindowEvent::CursorLeft { .. } => {
                self.pointer = None;
                send(InputEvent::PointerLeft);
            }
            WindowEvent::MouseWheel { delta, .. } => send(InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => -Vec2::new(x, y),
                MouseScrollDelta::PixelDelta(pixels) => -vector(pixels) / PIXELS_PER_NOTCH,
            })),
            WindowEvent::Touch(touch) => self.touch(touch, viewport, send),
            WindowEvent::Focused(has_focus) => send(InputEvent::Focus(has_focus)),
            _ => {}
        }
    }

    /// Reports the pointer again, as a resize moves the frame under it.
    pub fn relocate(&self, viewport: Option<Viewport>, send: &mut dyn FnMut(InputEvent)) {
        if let Some((pointer, viewport)) = self.pointer.zip(viewport) {
            send(InputEvent::PointerMoved(viewport.to_game(pointer)));
        }
    }

    fn point_at(
        &mut self,
        position: PhysicalPosition<f64>,
        viewport: Option<Viewport>,
        send: &mut dyn FnMut(InputEvent),
    ) {
        self.pointer = Some(vector(position));
        self.relocate(viewport, send);
    }

    fn touch(&mut self, touch: Touch, viewport: Option<Viewport>, send: &mut dyn FnMut(InputEvent)) {
        if touch.phase == TouchPhase::Started {
            self.finger.get_or_insert(touch.id);
        }
        if self.finger != Some(touch.id) {
            return;
        }
        self.point_at(touch.location, viewport, send);
        match touch.phase {
            TouchPhase::Started => send(InputEvent::Mouse(MouseButton::Left, true)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                // The system took the touch away, so its release must be no click and no drop.
                if touch.phase == TouchPhase::Cancelled {
                    self.pointer = None;
                    send(InputEvent::PointerLeft);
                }
                send(InputEvent::Mouse(MouseButton::Left, false));
            }
        }
    }
}

fn vector(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    /// What some touches are turned into, each given by its finger, its phase and its x.
    fn translated(touches: &[(u64, TouchPhase, f64)]) -> Vec<InputEvent> {
        let mut translator = InputTranslator::default();
        let mut sent = Vec::new();
        for &(id, phase, x) in touches {
            let touch = Touch {
                device_id: winit::event::DeviceId::dummy(),
                phase,
                location: (x, 10.0).into(),
                force: None,
                id,
            };
            translator.translate(
                WindowEvent::Touch(touch),
                Viewport::fit(uvec2(50, 50), uvec2(100, 100), crate::Scaling::Fit),
                &mut |event| sent.push(event),
            );
        }
        sent
    }

    fn at(x: f32) -> InputEvent {
        InputEvent::PointerMoved(vec2(x, 5.0))
    }

    fn button(is_down: bool) -> InputEvent {
        InputEvent::Mouse(MouseButton::Left, is_down)
    }

    #[test]
    fn the_first_finger_is_the_pointer() {
        let touches = [
            (7, TouchPhase::Started, 20.0),
            (8, TouchPhase::Started, 90.0),
            (8, TouchPhase::Ended, 90.0),
            (7, TouchPhase::Ended, 40.0),
        ];
        assert_eq!(translated(&touches), [at(10.0), button(true), at(20.0), button(false)]);
    }

    #[test]
    fn a_cancelled_touch_leaves_before_it_is_released() {
        let sent = translated(&[(7, TouchPhase::Started, 20.0), (7, TouchPhase::Cancelled, 20.0)]);
        assert_eq!(sent, [at(10.0), button(true), at(10.0), InputEvent::PointerLeft, button(false)]);
    }
}
