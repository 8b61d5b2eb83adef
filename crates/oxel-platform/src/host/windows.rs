//! Message boxes, which are all that a Windows program without a console can show when it fails.
#![expect(unsafe_code, reason = "the standard library has neither a message box nor a call at exit")]

use std::ffi::{c_int, c_void};
use std::os::windows::io::AsRawHandle;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

const ERROR_ICON: u32 = 0x10;

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, caption: *const u16, style: u32) -> c_int;
}

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> c_int;
}

struct Ending {
    /// A game deals with the errors that come while it plays.
    is_playing: bool,
    error: Option<String>,
}

static ENDING: Mutex<Ending> = Mutex::new(Ending { is_playing: false, error: None });

fn ending() -> MutexGuard<'static, Ending> {
    ENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn alert(message: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // SAFETY: the text ends in a zero and outlives the call. Both other pointers may be null.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), std::ptr::null(), ERROR_ICON) };
    }
}

#[cfg(feature = "window")]
pub(crate) fn note_playing(is_playing: bool) {
    *ending() = Ending { is_playing, error: None };
}

pub(super) fn note_error(message: &str) {
    static SHOW_AT_EXIT: Once = Once::new();
    SHOW_AT_EXIT.call_once(|| _ = atexit(show_error));
    let mut ending = ending();
    ending.error = (!ending.is_playing).then(|| message.to_owned());
}

extern "C" fn show_error() {
    if let Some(message) = ending().error.take() {
        alert(&format!("The game has stopped: {message}"));
    }
}
