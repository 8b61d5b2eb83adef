//! The host of a program in a browser. `oxelPage` is the script of the page that `cargo oxel ship web` writes.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
    #[wasm_bindgen(js_namespace = console, js_name = warn)]
    fn warn_in_console(message: &str);

    /// One of the files that came with the page, by its path with `/` between the parts.
    #[wasm_bindgen(js_namespace = oxelPage, js_name = file)]
    pub fn shipped_file(path: &str) -> Option<Vec<u8>>;
    /// Keeps the latest error, to show if `main` fails.
    #[wasm_bindgen(js_namespace = oxelPage, js_name = noteError)]
    pub fn note_error(message: &str);
    #[wasm_bindgen(js_namespace = oxelPage, js_name = showCrash)]
    fn show_crash(message: &str);
}

/// This runs before `main`.
#[wasm_bindgen(start)]
fn show_panics_on_the_page() {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
}

/// The time since some moment that stays the same.
pub fn now() -> Duration {
    Duration::from_nanos((milliseconds() * 1e6) as u64)
}

/// A number that nobody can foresee.
pub fn entropy() -> u64 {
    let half = || (random() * f64::from(u32::MAX)) as u64;
    half() << 32 | half()
}

/// Sends a warning to the browser's console. A logger for a terminal would lose it.
pub fn warn(message: &str) {
    warn_in_console(&format!("oxel: {message}"));
}
