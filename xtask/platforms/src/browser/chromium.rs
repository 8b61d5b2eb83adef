//! Headless Chromium, driven through its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::RgbImage;
use serde_json::{Value, json};
use xtask_support::machine::is_root;
use xtask_support::process::{Outcome, Process, pause, until};

use crate::play::{Key, Seat};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe";

/// Only a bound on a hang.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Chromium {
    _process: Process,
    requests: ChildStdin,
    messages: Receiver<Value>,
    last_id: u64,
    /// Of the tab that is driven.
    session: Option<Value>,
    tab: Value,
    /// The frame that scripts run in, if not the top one.
    pub context: Option<Value>,
    /// What the tab has logged or thrown.
    pub console: Vec<String>,
}

impl Chromium {
    /// It keeps its data in the folder `profile`.
    pub fn start(profile: &Path) -> Outcome<Self> {
        let profile = format!("--user-data-dir={}", profile.display());
        // It reads the protocol from descriptor 3, and writes it to 4.
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", &profile]);
        command.args(FLAGS.split_whitespace()).args(is_root().then_some("--no-sandbox"));
        let mut process = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (requests, replies) = process.0.stdin.take().zip(process.0.stdout.take()).ok_or("both are piped")?;
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let parsed = BufReader::new(replies).split(0).map_while(|text| serde_json::from_slice(&text.ok()?).ok());
            parsed.map(|message| sender.send(message)).all(|sent| sent.is_ok())
        });
        let (session, tab, context, console) = Default::default();
        Ok(Self { _process: process, requests, messages, last_id: 0, session, tab, context, console })
    }

    /// Opens a page in a new tab of 960 by 540, in place of the last. `script` runs before any of the page's own.
    pub fn open(&mut self, url: &str, script: &str) -> Outcome {
        let old = std::mem::take(&mut self.tab);
        self.session = None;
        self.context = None;
        self.tab = self.call("Target.createTarget", json!({ "url": "about:blank" }))?["targetId"].take();
        if !old.is_null() {
            self.call("Target.closeTarget", json!({ "targetId": old }))?;
        }
        self.session = Some(
            self.call("Target.attachToTarget", json!({ "targetId": self.tab, "flatten": true }))?["sessionId"].take(),
        );
        self.console.clear();
        self.call("Runtime.enable", json!({}))?;
        self.call("Page.enable", json!({}))?;
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }))?;
        self.resize(960, 540, 1)?;
        self.call("Page.navigate", json!({ "url": url })).map(drop)
    }

    pub fn resize(&mut self, width: u32, height: u32, density: u32) -> Outcome {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Outcome<Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.requests, "{request}\0")?;
        loop {
            let mut message =
                self.messages.recv_timeout(PATIENCE).map_err(|_| format!("Chromium did not answer {method}"))?;
            match message["method"].as_str() {
                Some("Runtime.consoleAPICalled") => {
                    self.console.push(message["params"]["args"][0]["value"].to_string())
                }
                Some("Runtime.exceptionThrown") => self.console.push(message["params"].to_string()),
                None if message["error"].is_null() => return Ok(message["result"].take()),
                None => return Err(format!("{method} failed: {}", message["error"]).into()),
                Some(_) => {}
            }
        }
    }

    /// The value of some JavaScript. It is null if that throws, or the page is changing.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        if let Some(context) = &self.context {
            request["contextId"] = context.clone();
        }
        self.call("Runtime.evaluate", request).map_or(Value::Null, |mut result| result["result"]["value"].take())
    }

    /// `code` is the browser's name of the key.
    pub fn key(&mut self, code: &str, is_down: bool) -> Outcome {
        // A page scrolls only for these.
        let (number, text) = match code {
            "Space" => (32, " ".to_owned()),
            "ArrowDown" => (40, String::new()),
            _ => (0, code.strip_prefix("Key").unwrap_or_default().to_lowercase()),
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        self.call(
            "Input.dispatchKeyEvent",
            json!({ "type": kind, "code": code, "windowsVirtualKeyCode": number, "text": text }),
        )
        .map(drop)
    }

    pub fn press(&mut self, code: &str) -> Outcome {
        self.key(code, true)?;
        pause(200);
        self.key(code, false)
    }

    /// `kind` is `mouseMoved`, `mousePressed` or `mouseReleased`.
    pub fn mouse(&mut self, kind: &str, button: &str, [x, y]: [u32; 2]) -> Outcome {
        self.call(
            "Input.dispatchMouseEvent",
            json!({ "type": kind, "button": button, "x": x, "y": y, "clickCount": 1 }),
        )
        .map(drop)
    }

    pub fn click(&mut self, place: [u32; 2]) -> Outcome {
        self.mouse("mousePressed", "left", place).and_then(|()| self.mouse("mouseReleased", "left", place))
    }

    /// `kind` is `touchStart`, `touchMove` or `touchEnd`.
    pub fn touch(&mut self, kind: &str, fingers: &[[u32; 2]]) -> Outcome {
        let points = Vec::from_iter(fingers.iter().enumerate().map(|(id, [x, y])| json!({ "id": id, "x": x, "y": y })));
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points })).map(drop)
    }
}

impl Seat for Chromium {
    fn tap(&mut self, key: Key) -> Outcome {
        self.press(&match key {
            Key::C | Key::D | Key::N => format!("Key{key:?}"),
            Key::Enter | Key::Escape | Key::Space => format!("{key:?}"),
            Key::Down | Key::Left | Key::Right => format!("Arrow{key:?}"),
        })
    }

    fn screenshot(&mut self) -> Outcome<RgbImage> {
        // There is none while one page gives way to another.
        let shot =
            until("a page", || Ok(self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true })).ok()))?;
        Ok(image::load_from_memory(&BASE64_STANDARD.decode(shot["data"].as_str().unwrap_or_default())?)?.into_rgb8())
    }

    fn title(&mut self) -> Outcome<String> {
        Ok(self.evaluate("document.title").as_str().unwrap_or_default().to_owned())
    }
}
