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
    #[wasm_bindgen(js_namespace = oxelPage, js_name = file)]
    fn file_of_page(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_namespace = oxelPage, js_name = paths)]
    fn paths_of_page() -> String;
    #[wasm_bindgen(js_namespace = oxelPage, js_name = noteError)]
    fn note_error_in_page(message: &str);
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

/// Keeps the latest error, to show if `main` fails.
pub fn note_error(message: &str) {
    note_error_in_page(message);
}

/// One of the files that came with the page, by its path with `/` between the parts.
pub fn shipped_file(path: &str) -> Option<Vec<u8>> {
    file_of_page(path)
}

/// The paths of all those files.
pub fn shipped_files() -> Vec<String> {
    paths_of_page().lines().map(str::to_owned).collect()
}
