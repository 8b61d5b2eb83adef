//! Sets a window's title, icon and cursor, and whether it fills the screen.

use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, CustomCursor, Fullscreen, Icon, Window};

use crate::app::{Appearance, CursorLook, Image};

/// Not every system shows a cursor with a longer side.
const MAX_CURSOR_SIDE: u32 = 256;

/// Keeps a window as its game wants it.
#[derive(Default)]
pub(super) struct Dresser {
    applied: Appearance,
    /// By how much an image cursor was last scaled.
    cursor_scale: u32,
    /// The window has covered its monitor since it was told to.
    has_covered_monitor: bool,
}

impl Dresser {
    pub fn apply(&mut self, window: &Window, wanted: Appearance) {
        if wanted.title != self.applied.title {
            // Some systems take it as a C string.
            window.set_title(&wanted.title.replace('\0', " "));
        }
        if wanted.is_fullscreen != self.applied.is_fullscreen {
            window.set_fullscreen(wanted.is_fullscreen.then_some(Fullscreen::Borderless(None)));
            self.has_covered_monitor = false;
        }
        if wanted.icon != self.applied.icon {
            let icon =
                wanted.icon.clone().and_then(|Image { size, bytes }| Icon::from_rgba(bytes, size.x, size.y).ok());
            window.set_window_icon(icon);
        }
        if wanted.cursor != self.applied.cursor {
            self.cursor_scale = 0;
        }
        self.applied = wanted;
    }

    /// Shows the cursor at the size of a game that is scaled by `scale`.
    pub fn fit_cursor(&mut self, event_loop: &ActiveEventLoop, window: &Window, scale: f32) {
        let scale = (scale.round() as u32).max(1);
        if std::mem::replace(&mut self.cursor_scale, scale) == scale {
            return;
        }
        window.set_cursor_visible(self.applied.cursor != CursorLook::Hidden);
        match &self.applied.cursor {
            CursorLook::Arrow | CursorLook::Hidden => window.set_cursor(CursorIcon::Default),
            CursorLook::Hand => window.set_cursor(CursorIcon::Pointer),
            CursorLook::Crosshair => window.set_cursor(CursorIcon::Crosshair),
            CursorLook::Image(image, hotspot) => {
                let (Image { size, bytes }, hotspot) = image.as_cursor(*hotspot, scale, MAX_CURSOR_SIDE);
                let [x, y] = hotspot.to_array();
                if let Ok(source) = CustomCursor::from_rgba(bytes, size.x as u16, size.y as u16, x as u16, y as u16) {
                    window.set_cursor(event_loop.create_custom_cursor(source));
                }
            }
        }
    }

    /// Whether the window is fullscreen, if the system has changed that by itself.
    pub fn take_fullscreen_change(&mut self, window: &Window) -> Option<bool> {
        // On X11 winit does not hear of it, but the size tells.
        let covers_monitor = window.available_monitors().any(|monitor| monitor.size() == window.inner_size());
        let has_shrunk = std::mem::replace(&mut self.has_covered_monitor, covers_monitor) && !covers_monitor;
        let is_fullscreen = window.fullscreen().is_some() && !has_shrunk;
        if std::mem::replace(&mut self.applied.is_fullscreen, is_fullscreen) == is_fullscreen {
            return None;
        }
        if !is_fullscreen {
            window.set_fullscreen(None);
        }
        Some(is_fullscreen)
    }
}
