//! The window, the two ways to show a frame in it, and the events that come from it.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Without the `window` feature only the plain parts are left: keys, events, the clock and the viewport.

mod clock;
mod event;
mod key;
mod viewport;
#[cfg(feature = "window")]
mod window;

pub use clock::Clock;
pub use event::{GamepadAxis, GamepadButton, InputEvent, MouseButton};
pub use key::Key;
pub use viewport::Viewport;
#[cfg(feature = "window")]
pub use window::{App, WindowError, WindowOptions, run};
