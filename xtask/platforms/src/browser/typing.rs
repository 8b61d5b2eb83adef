//! Text, as keyboards, input methods and the clipboard give it, and the player's language.

use std::path::Path;

use serde_json::json;
use xtask_support::process::{Outcome, passed, pause};

use super::chromium::Chromium;
use super::host::{Habit, Host};
use crate::play::{Key, Seat, type_into_probe};

const GERMAN: &str = "Object.defineProperty(navigator, 'languages', { value: ['fi', 'de-AT'] })";

/// DevTools' bits for the modifier keys.
const ALT: u32 = 1;
const CTRL: u32 = 2;

pub fn check(browser: &mut Chromium, probe: &Path) -> Outcome {
    browser.open(&Host::start(probe, Habit::Plain)?.url, GERMAN)?;
    browser.reports("greeting=hallo")?;
    passed("the game speaks the browser's language");

    type_into_probe(browser)?;
    browser.tap(Key::N)?;
    browser.reports("asking=true")?;
    alt_gr(browser)?;
    input_method(browser)?;
    clipboard(browser)
}

fn alt_gr(browser: &mut Chromium) -> Outcome {
    browser.key("ControlLeft", true).and_then(|()| browser.key("AltRight", true))?;
    let key = json!({ "type": "keyDown", "code": "KeyA", "key": "ą", "modifiers": CTRL | ALT });
    browser.call("Input.dispatchKeyEvent", key)?;
    browser.call("Input.insertText", json!({ "text": "ą" }))?;
    ["KeyA", "AltRight", "ControlLeft"].into_iter().try_for_each(|code| browser.key(code, false))?;
    browser.reports("name=cdą")?;
    passed("AltGr types, and selects nothing");
    Ok(())
}

fn input_method(browser: &mut Chromium) -> Outcome {
    browser.call("Input.imeSetComposition", json!({ "text": "neko", "selectionStart": 4, "selectionEnd": 4 }))?;
    pause(200);
    browser.reports("name=cdą")?;
    browser.key("Enter", true)?;
    browser.call("Input.insertText", json!({ "text": "猫" }))?;
    browser.key("Enter", false)?;
    pause(200);
    browser.reports("name=cdą猫 asking=true")?;
    passed("an input method commits with Enter, which submits nothing");
    Ok(())
}

fn clipboard(browser: &mut Chromium) -> Outcome {
    browser.key("ControlLeft", true)?;
    for (letter, command) in [("A", "selectAll"), ("C", "copy"), ("V", "paste"), ("V", "paste")] {
        let (code, key) = (format!("Key{letter}"), letter.to_lowercase());
        let down = json!({ "type": "keyDown", "code": code, "key": key, "modifiers": CTRL, "commands": [command] });
        browser.call("Input.dispatchKeyEvent", down)?;
        pause(200);
        browser.key(&code, false)?;
    }
    browser.key("ControlLeft", false)?;
    browser.reports("name=cdą猫cdą猫")?;
    passed("text is copied and pasted");
    Ok(())
}
