//! The game, as `input.js` drives it. Places are in physical pixels.

use std::time::Duration;

use glam::{UVec2, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::canvas::Canvas;
use super::typing;
use crate::app::App;
use crate::devices::keys::HeldKeys;
use crate::devices::pads::{PadState, Pads};
use crate::devices::pointing::{FingerPhase, Pointing};
use crate::{InputEvent, Key, MouseButton, key};

#[wasm_bindgen(module = "/src/web/input.js")]
extern "C" {
    fn rumble(pad: Option<u32>, strength: f32, seconds: f32);
}

/// In the order of the bits of a browser's `buttons`.
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

#[wasm_bindgen]
pub struct Player {
    app: Box<dyn App>,
    canvas: Canvas,
    keys: HeldKeys,
    pads: Pads,
    pointing: Pointing,
    mouse_buttons: u32,
    window: UVec2,
}

impl Player {
    pub(super) fn new(app: Box<dyn App>) -> Self {
        Self {
            app,
            canvas: Canvas::default(),
            keys: HeldKeys::default(),
            pads: Pads::default(),
            pointing: Pointing::default(),
            mouse_buttons: 0,
            window: UVec2::ZERO,
        }
    }

    fn send(&mut self, event: Option<InputEvent>) {
        event.into_iter().for_each(|event| self.app.input(event));
    }
}

#[wasm_bindgen]
impl Player {
    /// Lets time pass in a page of some size, and draws. Says whether the game goes on.
    pub fn frame(&mut self, milliseconds: f64, width: u32, height: u32, density: f32) -> bool {
        let window = UVec2::new(width, height);
        if std::mem::replace(&mut self.window, window) != window {
            self.app.resize(window);
            self.send(self.pointing.relocate(self.app.viewport()));
        }
        if !self.app.advance(Duration::from_nanos((milliseconds * 1e6) as u64)) {
            return false;
        }
        typing::follow(&*self.app);
        self.app.take_rumbles().into_iter().for_each(|asked| rumble(asked.pad, asked.strength, asked.seconds));
        if let Some(appearance) = self.app.take_appearance() {
            self.canvas.apply(appearance);
        }
        if let Some(viewport) = self.app.viewport() {
            self.canvas.present(viewport, &self.app.picture(), density);
        }
        true
    }

    pub fn end(self) {
        self.app.end();
    }

    /// Says whether the game wants to stay.
    #[wasm_bindgen(js_name = askToClose)]
    pub fn ask_to_close(&mut self) -> bool {
        self.app.ask_to_close()
    }

    pub fn text(&mut self, text: &str) {
        text.chars().for_each(|character| self.app.input(InputEvent::Text(character)));
    }

    pub fn compose(&mut self, text: &str) {
        InputEvent::composition(text).for_each(|event| self.app.input(event));
    }

    pub fn backspace(&mut self) {
        [true, false].into_iter().for_each(|is_down| self.app.input(InputEvent::Key(Key::Backspace, is_down)));
    }

    /// Says whether games know that key.
    pub fn key(&mut self, code: &str, is_down: bool, is_repeat: bool) -> bool {
        let Some(key) = key::from_code(code) else { return false };
        if !is_repeat {
            self.keys.set(key, is_down, &mut |event| self.app.input(event));
        }
        true
    }

    /// A browser tells only of the first button that goes down and the last that goes up, so the bits are compared.
    pub fn mouse(&mut self, x: f32, y: f32, buttons: u32) {
        let moved = self.pointing.move_mouse(Some(Vec2::new(x, y)), self.app.viewport());
        self.send(moved);
        let changed = std::mem::replace(&mut self.mouse_buttons, buttons) ^ buttons;
        for (bit, button) in MOUSE_BUTTONS.into_iter().enumerate().filter(|(bit, _)| changed >> bit & 1 == 1) {
            self.app.input(InputEvent::Mouse(button, buttons >> bit & 1 == 1));
        }
    }

    #[wasm_bindgen(js_name = mouseLeft)]
    pub fn mouse_left(&mut self) {
        let left = self.pointing.move_mouse(None, None);
        self.send(left);
    }

    /// In notches.
    pub fn wheel(&mut self, x: f32, y: f32) {
        self.app.input(InputEvent::Wheel(Vec2::new(x, y)));
    }

    /// `kind` is the type of a pointer event.
    pub fn touch(&mut self, id: u32, kind: &str, x: f32, y: f32) {
        let phase = match kind {
            "pointerdown" => FingerPhase::Down,
            "pointermove" => FingerPhase::Moved,
            "pointerup" => FingerPhase::Lifted,
            _ => FingerPhase::Cancelled,
        };
        self.pointing.touch(id.into(), phase, Vec2::new(x, y), self.app.viewport(), &mut |event| self.app.input(event));
    }

    pub fn touchscreen(&mut self) {
        self.app.input(InputEvent::Touchscreen);
    }

    /// The buttons and axes of a standard gamepad are in the order of ours.
    pub fn pad(&mut self, index: u32, buttons: &[u8], axes: &[f32]) {
        let state = PadState {
            buttons: std::array::from_fn(|index| buttons.get(index) == Some(&1)),
            axes: std::array::from_fn(|index| axes.get(index).copied().unwrap_or_default()),
        };
        self.pads.change(index, |pad| *pad = state, &mut |event| self.app.input(event));
    }

    pub fn unplug(&mut self, index: u32) {
        self.pads.unplug(index, &mut |event| self.app.input(event));
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.app.input(InputEvent::Focus(has_focus));
        self.pads.set_focus(has_focus, &mut |event| self.app.input(event));
        if !has_focus {
            self.pointing.forget_fingers();
        }
    }

    pub fn fullscreen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.canvas.applied.is_fullscreen, is_on) != is_on {
            self.app.input(InputEvent::Fullscreen(is_on));
        }
    }
}
