//! Typed text, from keys and from an input method.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, WindowEvent};
use winit::keyboard::ModifiersState;
use winit::window::Window;

use crate::InputEvent;
use crate::app::App;

#[derive(Default)]
pub(super) struct Typing {
    /// Where the caret is in the window, while the game takes text.
    caret: Option<glam::Vec2>,
    modifiers: ModifiersState,
}

impl Typing {
    /// An input method would swallow the keys that a game is played with, so it is on only while the game takes text.
    pub fn follow(&mut self, window: &Window, app: &dyn App) {
        let entry = app.text_entry().zip(app.viewport());
        let caret = entry.map(|(entry, viewport)| viewport.corner() + entry.caret * viewport.scale());
        let before = std::mem::replace(&mut self.caret, caret);
        if before.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret.filter(|&caret| Some(caret) != before) {
            window.set_ime_cursor_area(PhysicalPosition::new(caret.x, caret.y), PhysicalSize::new(1, 1));
        }
    }

    pub fn translate(&mut self, event: &WindowEvent, app: &mut dyn App) {
        let typed = match event {
            WindowEvent::ModifiersChanged(modifiers) => return self.modifiers = modifiers.state(),
            _ if self.caret.is_none() => return,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !self.is_shortcut() =>
            {
                event.text.as_deref().unwrap_or_default()
            }
            WindowEvent::Ime(Ime::Commit(text)) => text,
            WindowEvent::Ime(Ime::Preedit(text, _)) => {
                return InputEvent::composition(text).for_each(|event| app.input(event));
            }
            WindowEvent::Ime(Ime::Disabled) => return app.input(InputEvent::CompositionCleared),
            _ => return,
        };
        typed
            .chars()
            .filter(|character| !character.is_control())
            .for_each(|character| app.input(InputEvent::Text(character)));
    }

    /// Ctrl with Alt stands for AltGr, which types.
    fn is_shortcut(&self) -> bool {
        self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key())
    }
}
