//! What a game and its window know of each other, natively and in a browser.

use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use crate::{InputEvent, Picture, Rumble, TextEntry, Viewport};

/// The game, as the window sees it.
pub trait App {
    /// Takes one event.
    fn input(&mut self, event: InputEvent);
    /// Lets time pass. Returns whether the game goes on.
    fn advance(&mut self, elapsed: Duration) -> bool;
    /// Draws.
    fn picture(&mut self) -> Picture<'_>;
    /// Takes the size of the window, in physical pixels.
    fn resize(&mut self, window: UVec2);
    /// Where it lies in that window. `None` if that has no area.
    fn viewport(&self) -> Option<Viewport>;
    /// What it asks of the window, unless that is the same as the last time.
    fn take_appearance(&mut self) -> Option<Appearance>;
    /// Present while it takes typed text.
    fn text_entry(&self) -> Option<TextEntry>;
    /// What it has asked of gamepads since the last time.
    fn take_rumbles(&mut self) -> Vec<Rumble>;
    /// Runs a frame at once, as a page that is being left gets no other. Says whether the game wants to stay.
    fn ask_to_close(&mut self) -> bool;
    /// Where its window is to open, if not where the system likes.
    fn placement(&self) -> Option<Placement> {
        None
    }
    /// Takes the place of the window's corner on the screen.
    fn moved(&mut self, _position: IVec2) {}
    /// Ends it. This is called once, also where the system ends the program and `run` never returns.
    fn end(self: Box<Self>);
}

/// A window that is to take the place of another.
pub struct Placement {
    /// Of its corner on the screen. Wayland has no such thing.
    pub position: Option<IVec2>,
    /// In physical pixels.
    pub size: UVec2,
    /// Otherwise it leaves the keyboard where it is, on systems that let it.
    pub takes_focus: bool,
}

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

/// What a game that has panicked leaves behind.
pub struct Crash {
    /// What the panic said, and where.
    pub message: String,
    /// All that the game's author may want to know.
    pub report: String,
    /// The text of a replay that ends in the crash.
    pub replay: Option<String>,
}

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum WindowError {
    #[error(
        "there is no display to open a window on ({0}); run the game from a desktop, or set DISPLAY or WAYLAND_DISPLAY"
    )]
    NoDisplay(String),
    #[error(
        "a window needs {libraries}, which this system lacks; on Debian or Ubuntu, run `sudo apt install {packages}`"
    )]
    MissingLibraries { libraries: String, packages: String },
    #[error("a program can open only one window, from its main thread; call `play` once, from `main`")]
    WrongCaller,
    #[error("the window failed ({0}); check that the desktop is still running")]
    Failed(String),
}

impl Image {
    /// The image and its hotspot, enlarged by `scale` or as far as `max_side` allows.
    pub(crate) fn as_cursor(&self, hotspot: Vec2, scale: u32, max_side: u32) -> (Self, UVec2) {
        let scale = scale.min(max_side / self.size.max_element()).max(1);
        let image = self.enlarged(scale);
        let hotspot = ((hotspot + 0.5) * scale as f32).as_uvec2().min(image.size - 1);
        (image, hotspot)
    }

    fn enlarged(&self, scale: u32) -> Self {
        let (size, pixels) = (self.size * scale, self.bytes.as_chunks::<4>().0);
        let pixel = |index: u32| pixels[(index / size.x / scale * self.size.x + index % size.x / scale) as usize];
        Self { size, bytes: (0..size.element_product()).flat_map(pixel).collect() }
    }
}
