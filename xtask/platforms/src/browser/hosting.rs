//! What hosts do to a game: they frame it, compress it and cache it.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use xtask_support::process::{Outcome, ensure, passed, pause, until};

use super::chromium::Chromium;
use super::host::{Habit, Host};
use crate::play::{Seat, new_games_title};
use crate::workshop::Workshop;

const WATCH_THE_BAR: &str = "globalThis.values = []; new MutationObserver(() => values.push(document.querySelector('progress').value))\
    .observe(document, { subtree: true, attributeFilter: ['value'] })";

pub fn check(browser: &mut Chromium, workshop: &Workshop, new_game: &Path, probe: &Path) -> Outcome {
    in_an_iframe(browser, workshop, probe)?;
    for tells_length in [true, false] {
        from_a_slow_host(browser, workshop, &Host::start(new_game, Habit::Slow { tells_length })?)?;
    }
    passed("the bar rises once, and is full only at the end");
    for is_reloaded in [true, false] {
        let host = Host::start(new_game, Habit::Caching)?;
        browser.open(&host.url, "")?;
        browser.sees(workshop, "web-cached", new_games_title)?;
        host.replace_files(probe);
        if is_reloaded {
            browser.call("Page.reload", json!({}))?;
        } else {
            browser.open(&host.url, "")?;
        }
        browser.reports("")?;
    }
    passed("a new version starts whole, though the old wasm and the old page are cached");
    Ok(())
}

fn in_an_iframe(browser: &mut Chromium, workshop: &Workshop, probe: &Path) -> Outcome {
    let (outer, game) = (workshop.empty_folder("outer-page")?, Host::start(probe, Habit::Plain)?.url);
    let page = format!("<body style='height: 5000px; margin: 0'><iframe src='{game}' width=640 height=360></iframe>");
    fs::write(outer.join("index.html"), page)?;
    browser.open(&Host::start(&outer, Habit::Plain)?.url, "")?;
    let frame = until("the iframe", || {
        let frame = browser.call("Page.getFrameTree", json!({}))?;
        let frame = &frame["frameTree"]["childFrames"][0]["frame"];
        Ok((frame["url"] == *game).then(|| frame["id"].clone()))
    })?;
    browser.context =
        Some(browser.call("Page.createIsolatedWorld", json!({ "frameId": frame }))?["executionContextId"].take());
    browser.reports("")?;
    browser.click([800, 450])?;
    browser.click([300, 100])?;
    browser.key("ArrowDown", true)?;
    browser.key("Space", true)?;
    browser.call(
        "Input.dispatchMouseEvent",
        json!({ "type": "mouseWheel", "x": 300, "y": 100, "deltaX": 0, "deltaY": 100 }),
    )?;
    browser.reports("keys=Space,ArrowDown wheel=1")?;
    pause(500);
    browser.context = None;
    ensure(browser.evaluate("scrollY") == 0, "the outer page not to scroll")?;
    browser.sees(workshop, "web-iframe", |_| Some(()))?;
    passed("in an iframe the game gets its keys, and the outer page does not scroll");
    Ok(())
}

fn from_a_slow_host(browser: &mut Chromium, workshop: &Workshop, host: &Host) -> Outcome {
    browser.open(&host.url, WATCH_THE_BAR)?;
    until("the bar rise", || Ok(browser.evaluate("values.at(-1)").as_f64().filter(|&value| value > 0.3)))?;
    browser.sees(workshop, "web-loading", |_| Some(()))?;
    browser.sees(workshop, "web-loaded", new_games_title)?;
    let values: Vec<f64> =
        browser.evaluate("values").as_array().into_iter().flatten().filter_map(Value::as_f64).collect();
    let is_steady = values.windows(2).all(|pair| pair[0] <= pair[1] && pair[1] - pair[0] < 0.5 && pair[0] < 1.0);
    ensure(
        is_steady && values.first() < Some(&0.5) && values.last() == Some(&1.0),
        format_args!("a steady bar, and not {values:?}"),
    )
}
