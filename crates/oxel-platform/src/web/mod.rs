//! A game in a browser's page. The scripts beside this file talk to the browser, and decide little.

mod canvas;
mod player;
mod typing;

use glam::UVec2;
use wasm_bindgen::prelude::wasm_bindgen;

use self::player::Player;
pub use self::typing::{copy, paste};
use crate::app::{App, Crash, WindowError};

#[wasm_bindgen(module = "/src/web/input.js")]
extern "C" {
    fn play(player: Player);
    /// The languages that the player prefers, the best first, such as `pt-BR`.
    pub fn languages() -> Vec<String>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = oxelPage, js_name = leaveMain)]
    fn leave_main();
    /// That of the program that the page was made of.
    #[wasm_bindgen(js_namespace = oxelPage, js_name = programName)]
    pub fn program_name() -> String;
    #[wasm_bindgen(js_namespace = oxelPage, js_name = offerReport)]
    fn offer_report(report: &str, replay: Option<&str>);
}

/// Plays `app` in the page. This never returns: a page cannot wait, and what follows must not run while the game does.
pub fn run(_: UVec2, app: Box<dyn App>) -> Result<(), WindowError> {
    play(Player::new(app));
    leave_main();
    unreachable!("the page leaves `main` by an exception")
}

/// Lets the player save the report and the replay. The page shows the panic itself.
pub fn report_crash(crash: &Crash) {
    offer_report(&crash.report, crash.replay.as_deref());
}
