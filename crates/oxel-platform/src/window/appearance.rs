//! A window's title, icon and cursor, and whether it fills the screen.

use glam::{UVec2, Vec2};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, CustomCursor, Fullscreen, Icon, Window};

/// Not every system shows a cursor with a longer side.
const MAX_CURSOR_SIDE: u32 = 256;

/// What a game asks of its window.
#[derive(Clone, Default, PartialEq)]
pub struct Appearance {
    /// The text of the title bar.
    pub title: String,
    /// It covers its monitor.
    pub is_fullscreen: bool,
    /// `None` for the system's own.
    pub icon: Option<Image>,
    /// While the pointer is over it.
    pub cursor: CursorLook,
}

/// Rows of red, green, blue and straight alpha bytes.
#[derive(Clone, PartialEq)]
pub struct Image {
    /// Its width and height.
    pub size: UVec2,
    /// Its pixels.
    pub bytes: Vec<u8>,
}

/// What the pointer looks like.
#[derive(Clone, Default, PartialEq)]
pub enum CursorLook {
    /// The system's arrow.
    #[default]
    Arrow,
    /// The system's hand.
    Hand,
    /// The system's cross.
    Crosshair,
    /// Nothing.
    Hidden,
    /// An image in the game's pixels, and the one of those that points.
    Image(Image, Vec2),
}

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
                let scale = scale.min(MAX_CURSOR_SIDE / image.size.max_element()).max(1);
                let Image { size, bytes } = image.enlarged(scale);
                let [x, y] = ((*hotspot + 0.5) * scale as f32).as_uvec2().min(size - 1).to_array();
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

impl Image {
    fn enlarged(&self, scale: u32) -> Self {
        let (size, pixels) = (self.size * scale, self.bytes.as_chunks::<4>().0);
        let pixel = |index: u32| pixels[(index / size.x / scale * self.size.x + index % size.x / scale) as usize];
        Self { size, bytes: (0..size.element_product()).flat_map(pixel).collect() }
    }
}
