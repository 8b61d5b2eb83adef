//! The window, the input that comes through it, and sound.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Without its features only the plain parts are left: keys, events, the clock and the viewport.

#[cfg(feature = "audio")]
mod audio;
mod clock;
mod event;
mod event_text;
mod key;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod quiet_alsa;
mod viewport;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "audio")]
pub use audio::{Clip, ClipError, Controls, Cue, DeviceError, MAX_VOICES, Mixer, SAMPLE_RATE, Voice};
pub use clock::Clock;
pub use event::{GamepadAxis, GamepadButton, InputEvent, MouseButton};
pub use key::Key;
pub use viewport::{Picture, Scaling, Viewport, first_window_size};
#[cfg(feature = "window")]
pub use window::{App, Appearance, CursorLook, Image, WindowError, run};
