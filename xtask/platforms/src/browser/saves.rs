//! Saves in `localStorage`, which all games of one host share, and which a browser may refuse.

use std::os::unix::fs::symlink;
use std::path::Path;

use xtask_support::process::{Outcome, ensure, passed, until};

use super::chromium::Chromium;
use super::host::{Habit, Host};
use crate::play::{Key, Seat, play_new_game, type_into_probe};
use crate::workshop::Workshop;

const NO_STORAGE: &str =
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied', 'SecurityError') } })";

pub fn check(browser: &mut Chromium, workshop: &Workshop, new_game: &Path, probe: &Path) -> Outcome {
    let folder = workshop.empty_folder("one-origin")?;
    for (name, game) in [("1", probe), ("2", new_game), ("3", probe)] {
        symlink(game, folder.join(name))?;
    }
    let host = Host::start(&folder, Habit::Plain)?;
    let url = |name| format!("{}{name}/index.html", host.url);

    browser.open(&url(2), "")?;
    play_new_game(browser, workshop, "web")?;
    let stored = |browser: &mut Chromium| {
        browser.evaluate("JSON.stringify(Object.entries(localStorage).filter(([key]) => key.includes('new-game')))")
    };
    let best = until("a best score", || Ok(Some(stored(browser)).filter(|all| all.to_string().contains("best"))))?;

    browser.open(&url(1), "")?;
    type_into_probe(browser)?;
    browser.tap(Key::N)?;
    browser.reports("asking=true")?;
    browser.key("KeyX", true)?;
    browser.reports("name=cdx")?;
    browser.open(&url(3), "")?;
    browser.reports("name=cdx saves=best,name")?;
    ensure(stored(browser) == best, "the other game's score to stay")?;
    passed("two games of one origin have their own saves, after a closed tab and a move too");

    without_storage(browser, &url(1))
}

fn without_storage(browser: &mut Chromium, url: &str) -> Outcome {
    browser.open(url, NO_STORAGE)?;
    browser.reports("name= saves=")?;
    [Key::N, Key::C, Key::D, Key::Enter].into_iter().try_for_each(|key| browser.tap(key))?;
    browser.reports("name=cd written=refused")?;
    ensure(browser.console.len() == 1, format_args!("one warning, and not {:?}", browser.console))?;
    passed("where storage is refused, values stay in memory, with one warning");
    Ok(())
}
