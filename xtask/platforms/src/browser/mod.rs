//! Web builds, in headless Chromium.

mod chromium;
mod devices;
mod host;
mod hosting;
mod saves;
pub mod speed;
mod typing;

use std::fs;
use std::path::Path;

use serde_json::json;
use walkdir::WalkDir;
use xtask_support::machine::{need_packages, need_target};
use xtask_support::process::{Outcome, ensure, passed, pause, until};

use self::chromium::Chromium;
use self::host::{Habit, Host, gzipped};
use crate::adventure;
use crate::play::{Key, Seat, look_at_probe, new_games_hero, new_games_title, play_arcade, play_new_game};
use crate::workshop::{Game, Workshop};

const MAX_GZIPPED_BYTES: usize = 1_000_000;

fn need_tools() -> Outcome {
    need_packages(&["chromium", "unzip"])?;
    need_target("wasm32-unknown-unknown")
}

pub fn check(workshop: &Workshop) -> Outcome {
    need_tools()?;
    let ship = |game| workshop.ship(game, "web");
    let (new_game, arcade, probe) = (ship(Game::New)?, ship(Game::Arcade)?, ship(Game::Probe)?);
    check_size(&new_game)?;
    let browser = &mut Chromium::start(&workshop.empty_folder("chromium")?)?;

    let host = Host::start(&new_game, Habit::Plain)?;
    browser.open(&host.url, "")?;
    play_new_game(browser, workshop, "web")?;
    ensure(browser.console.is_empty(), format_args!("a quiet console, and not {:?}", browser.console))?;
    play_by_touch(browser, workshop, &host.url)?;

    browser.open(&Host::start(&arcade, Habit::Plain)?.url, "")?;
    play_arcade(browser, workshop, "web")?;
    ensure(browser.console.is_empty(), format_args!("a quiet console, and not {:?}", browser.console))?;
    browser.tap(Key::Escape)?;
    shows_notice(browser, "has ended")?;

    browser.open(&Host::start(&arcade, Habit::Plain)?.url, "")?;
    let has_saved = "Object.keys(localStorage).some(key => key.endsWith('/adventure.save'))";
    adventure::play(browser, workshop, "web", |browser| browser.evaluate(has_saved) == true)?;
    ensure(browser.console.is_empty(), format_args!("a quiet console, and not {:?}", browser.console))?;

    let url = Host::start(&probe, Habit::Plain)?.url;
    browser.open(&url, devices::SPIES)?;
    look_at_probe(browser, workshop, "web")?;
    devices::check(browser, workshop)?;
    check_missing_letter(browser)?;
    let seed = browser.number("seed")?;
    check_crash(browser, workshop)?;
    browser.open(&url, "")?;
    ensure(browser.number("seed")? != seed, "new random numbers on each load")?;

    browser.open(&url, "const get = Map.prototype.get; Map.prototype.get = function (key) { return get.call(this, key === 'assets/swatch.png' ? '' : key) }")?;
    shows_notice(browser, "\"assets/swatch.png\" cannot be used: it was not shipped")?;
    passed("an error of `main` shows on the page");

    typing::check(browser, &probe)?;
    saves::check(browser, workshop, &new_game, &probe)?;
    hosting::check(browser, workshop, &new_game, &probe)
}

fn check_size(folder: &Path) -> Outcome {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let size = files.map(|file| Ok(gzipped(&fs::read(file.path())?)?.len())).sum::<Outcome<usize>>()?;
    ensure(
        size < MAX_GZIPPED_BYTES,
        format_args!("a new game under {MAX_GZIPPED_BYTES} bytes gzipped, and not {size}"),
    )?;
    passed(format_args!("a new game is {size} bytes gzipped"));
    Ok(())
}

fn play_by_touch(browser: &mut Chromium, workshop: &Workshop, url: &str) -> Outcome {
    browser.open("about:blank", "")?;
    browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }))?;
    browser.call("Page.navigate", json!({ "url": url }))?;
    browser.sees(workshop, "web-phone-title", new_games_title)?;
    browser.touch("touchStart", &[[480, 350]])?;
    browser.touch("touchEnd", &[])?;
    let start = browser.sees(workshop, "web-phone", new_games_hero)?;
    browser.touch("touchStart", &[[96, 336]])?;
    browser.touch("touchMove", &[[170, 336]])?;
    browser.touch("touchStart", &[[170, 336], [864, 336]])?;
    browser.sees(workshop, "web-phone-played", |picture| new_games_hero(picture).filter(|now| *now > start + 0.1))?;
    passed("on a phone, a new game is played by its stick and its button");
    Ok(())
}

fn shows_notice(browser: &mut Chromium, words: &str) -> Outcome<String> {
    until(words, || {
        let notice = browser.evaluate("document.querySelector('main:not([hidden])').innerText");
        Ok(notice.as_str().filter(|notice| notice.contains(words)).map(String::from))
    })
}

fn check_missing_letter(browser: &mut Chromium) -> Outcome {
    ensure(
        browser.console.is_empty(),
        format_args!("no warning of the letters in the source, and not {:?}", browser.console),
    )?;
    browser.press("KeyL")?;
    until("a warning of the missing letter", || {
        browser.evaluate("0");
        Ok(browser.console.iter().any(|line| line.contains("U+03A9") && line.contains("`letters`")).then_some(()))
    })?;
    passed("a letter that was left out is warned of");
    Ok(())
}

fn check_crash(browser: &mut Chromium, workshop: &Workshop) -> Outcome {
    browser.tap(Key::C)?;
    shows_notice(browser, "told to <b>crash</b>")?;
    pause(200);
    browser.sees(workshop, "web-crash", |_| Some(()))?;
    let mut saved = |name: &str| {
        let text = browser.evaluate(&format!(
            "fetch(document.querySelector('[download=\"{name}\"]').href).then(file => file.text())"
        ));
        text.as_str().unwrap_or_default().to_owned()
    };
    let replay = workshop.scratch.join("web-crash.replay");
    fs::write(&replay, saved("crash.replay"))?;
    workshop.check_crash(&saved("crash.txt"), &replay)
}
