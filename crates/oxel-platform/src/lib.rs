//! The window or the browser's page, the input that comes through it, and sound.
//!
//! This crate is internal to Oxel and changes without notice: use `oxel`.
//!
//! Without its features only the plain parts are left: keys, events, the clock, the viewport, the host and storage.

#[cfg(feature = "window")]
mod app;
#[cfg(feature = "audio")]
mod audio;
mod clock;
#[cfg(feature = "window")]
mod devices;
mod event;
mod event_text;
mod feedback;
pub mod host;
mod key;
mod names;
pub mod storage;
mod viewport;
#[cfg(all(feature = "window", web))]
mod web;
#[cfg(all(feature = "window", not(web)))]
mod window;

#[cfg(feature = "window")]
pub use app::{App, Appearance, Crash, CursorLook, Image, Placement, WindowError};
#[cfg(feature = "audio")]
pub use audio::{
    Bytes, Clip, ClipError, ClipFormats, Controls, Cue, DeviceError, MAX_VOICES, Mixer, OpenFile, SAMPLE_RATE, Tape,
    Voice,
};
pub use clock::Clock;
pub use event::{GamepadAxis, GamepadButton, InputEvent, MouseButton};
pub use feedback::{Rumble, TextEntry};
pub use key::Key;
pub use names::{UnknownKey, is_same_name};
pub use viewport::{Picture, Scaling, Viewport, first_window_size};
#[cfg(all(feature = "window", web))]
pub use web::{copy, languages, paste, program_name, report_crash, run};
#[cfg(all(feature = "window", not(web)))]
pub use window::{copy, languages, paste, program_name, report_crash, run};
