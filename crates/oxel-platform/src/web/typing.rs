//! Typed text in a browser, which comes through a hidden field.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::App;

#[wasm_bindgen(module = "/src/web/typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = showField)]
    fn show_field(x: f32, y: f32, selection: &str);
    #[wasm_bindgen(js_name = hideField)]
    fn hide_field();
}

/// Has the hidden field take text while the game does.
pub(super) fn follow(app: &dyn App) {
    match app.text_entry().zip(app.viewport()) {
        Some((entry, viewport)) => {
            let caret = viewport.corner() + entry.caret * viewport.scale();
            show_field(caret.x, caret.y, &entry.selection);
        }
        None => hide_field(),
    }
}

/// Gives nothing. A page may read the clipboard only in its own event, and what that brings arrives as typed text.
pub fn paste() -> Option<String> {
    None
}

/// Does nothing, as the page's own event has copied the selection already.
pub fn copy(_: &str) {}
