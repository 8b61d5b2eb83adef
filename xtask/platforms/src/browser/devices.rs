//! Each device, and each change of the page, as the probe hears of it. Its page is three times its size.

use serde_json::json;
use xtask_support::process::{Outcome, ensure, passed, pause, until};

use super::chromium::Chromium;
use crate::play::Seat;
use crate::workshop::Workshop;

pub const SPIES: &str = include_str!("spies.js");

pub fn check(browser: &mut Chromium, workshop: &Workshop) -> Outcome {
    sound(browser)?;
    keys(browser)?;
    mouse(browser)?;
    fingers(browser, workshop)?;
    gamepads(browser)?;
    page_size(browser, workshop)?;
    fullscreen(browser)?;
    hidden_tab(browser)
}

fn sound(browser: &mut Chromium) -> Outcome {
    ensure(browser.evaluate("loudest") == 0, "no sound before a gesture")?;
    browser.press("Space")?;
    until("sound", || Ok(browser.evaluate("loudest").as_f64().filter(|&level| level > 0.05)))?;
    passed("sound starts with the first gesture");
    Ok(())
}

fn keys(browser: &mut Chromium) -> Outcome {
    browser.key("KeyD", true)?;
    browser.key("MetaLeft", true)?;
    browser.reports("keys=D,SuperLeft")?;
    browser.key("MetaLeft", false)?;
    browser.reports("keys=")?;
    passed("keys, and one whose release a Mac leaves out");
    Ok(())
}

fn mouse(browser: &mut Chromium) -> Outcome {
    browser.mouse("mouseMoved", "none", [300, 150])?;
    browser.click([300, 150])?;
    browser.mouse("mousePressed", "right", [300, 150])?;
    browser.reports("pointer=100,50 clicks=1 right=true")?;
    browser.mouse("mouseReleased", "right", [300, 150])?;
    browser.call(
        "Input.dispatchMouseEvent",
        json!({ "type": "mouseWheel", "x": 300, "y": 150, "deltaX": 0, "deltaY": 200 }),
    )?;
    browser.reports("right=false wheel=2")?;
    passed("the mouse and its wheel");
    Ok(())
}

fn fingers(browser: &mut Chromium, workshop: &Workshop) -> Outcome {
    let (stick, pushed, button, elsewhere) = ([120, 420], [200, 420], [840, 420], [480, 90]);
    browser.touch("touchStart", &[stick])?;
    browser.touch("touchMove", &[pushed])?;
    browser.touch("touchStart", &[pushed, button])?;
    browser.reports("fingers=2 stick=1.0 keys=Space clicks=1")?;
    browser.touch("touchStart", &[pushed, button, elsewhere])?;
    browser.reports("fingers=3 pointer=160,30 clicks=2")?;
    browser.sees(workshop, "web-fingers", |_| Some(()))?;
    browser.touch("touchEnd", &[])?;
    browser.reports("fingers=0 stick=0.0 keys=")?;
    passed("three fingers hold the stick, a button and the pointer");
    Ok(())
}

fn gamepads(browser: &mut Chromium) -> Outcome {
    browser.evaluate("pads = [{ buttons: [], axes: [0.1, 0] }, { buttons: [{ pressed: true }], axes: [] }]");
    browser.reports("south=true stick=0.0")?;
    browser.evaluate("pads[0].axes[0] = -1; pads[1] = null");
    browser.reports("south=false stick=-1.0")?;
    browser.evaluate("pads[0].vibrationActuator = { playEffect: async (_, effect) => (globalThis.shaken = effect) }");
    browser.press("KeyV")?;
    until("rumble", || Ok((browser.evaluate("shaken.duration") == 500).then_some(())))?;
    browser.evaluate("pads = []");
    browser.reports("stick=0.0")?;
    passed("two stand-ins for gamepads, and rumble");
    Ok(())
}

fn page_size(browser: &mut Chromium, workshop: &Workshop) -> Outcome {
    browser.resize(400, 625, 2)?;
    let place = "(({ x, y, width, height }) => [x, y, width, height])(document.querySelector('canvas').getBoundingClientRect())";
    until("the canvas follow its page", || Ok((browser.evaluate(place) == json!([0, 200, 400, 225])).then_some(())))?;
    browser.mouse("mouseMoved", "none", [100, 250])?;
    browser.reports("pointer=80,40")?;
    browser.sees(workshop, "web-resized", |_| Some(()))?;
    passed("the canvas follows its page, on a dense screen too");
    browser.resize(960, 540, 1)
}

fn fullscreen(browser: &mut Chromium) -> Outcome {
    for _ in 0..2 {
        browser.press("KeyF")?;
        until("fullscreen", || Ok((browser.evaluate("document.fullscreenElement !== null") == true).then_some(())))?;
        browser.reports("fullscreen=true")?;
        browser.evaluate("document.exitFullscreen()");
        browser.reports("fullscreen=false")?;
    }
    passed("fullscreen, which the browser can leave by itself");
    Ok(())
}

fn hidden_tab(browser: &mut Chromium) -> Outcome {
    browser.key("KeyD", true)?;
    browser.reports("keys=D")?;
    let other = browser.call("Target.createTarget", json!({ "url": "about:blank" }))?;
    until("a hidden tab", || Ok((browser.evaluate("document.hidden") == true).then_some(())))?;
    pause(300);
    browser.evaluate("loudest = 0");
    let hidden_at = browser.number("frame")?;
    pause(1500);
    ensure(browser.number("frame")? == hidden_at && browser.evaluate("loudest") == 0, "a hidden game to stand still")?;
    browser.call("Target.closeTarget", other)?;
    browser.call("Page.bringToFront", json!({}))?;
    browser.reports("keys=")?;
    passed("a hidden tab pauses the game and its sound, and lets go of keys");
    Ok(())
}
