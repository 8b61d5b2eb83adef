//! On a machine without sound, ALSA prints dozens of lines while it is probed. We say it once instead.
#![expect(unsafe_code, reason = "ALSA is loaded at run time, and only its own call can quieten it")]

use std::ffi::{c_char, c_int, c_void};

use libloading::Library;

/// ALSA's `snd_local_error_handler_t`. The last argument is a `va_list`, which arrives as one pointer.
type Handler = Option<extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void)>;
type SetHandler = unsafe extern "C" fn(Handler) -> Handler;

extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

/// Drops ALSA's messages from this thread until it is dropped.
pub(crate) struct QuietAlsa {
    set_handler: SetHandler,
    earlier: Handler,
    _library: Library,
}

impl QuietAlsa {
    /// `None` where there is no ALSA.
    pub fn start() -> Option<Self> {
        // SAFETY: this same system library is about to be loaded for playing. The function has this
        // signature in `alsa/error.h`, and the library is kept for as long as the pointer is.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            let set_handler = *library.get::<SetHandler>(b"snd_lib_error_set_local").ok()?;
            Some(Self { earlier: set_handler(Some(ignore)), set_handler, _library: library })
        }
    }
}

impl Drop for QuietAlsa {
    fn drop(&mut self) {
        // SAFETY: as in `start`.
        unsafe { (self.set_handler)(self.earlier) };
    }
}
