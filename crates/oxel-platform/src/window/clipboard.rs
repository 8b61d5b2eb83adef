//! The system's clipboard.

use std::cell::RefCell;

use arboard::Clipboard;

thread_local! {
    /// On Linux, what was copied is gone once this is dropped.
    static CLIPBOARD: RefCell<Option<Clipboard>> = RefCell::new(Clipboard::new().ok());
}

/// The text in the clipboard, if there is any.
pub fn paste() -> Option<String> {
    CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.get_text().ok())
}

/// Puts text in the clipboard, if the system has one.
pub fn copy(text: &str) {
    CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.set_text(text).ok());
}
