//! A virtual display of the test's own, and a game running on it.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::screenshot::Screenshot;

/// Only a bound on a hang. Nothing here asserts a speed.
const PATIENCE: Duration = Duration::from_secs(120);

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oxel-demos");

/// A software GPU takes every core, so the displays take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A process that ends with the test, however that goes.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Process,
    display: String,
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

pub fn without_display(command: &mut Command) -> &mut Command {
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
}

impl Desktop {
    /// `None` where the tools are missing, except in CI, where that is a failure.
    pub fn start() -> Option<Self> {
        if let Some(tool) =
            ["Xvfb", "xdotool"].into_iter().find(|tool| Command::new(tool).arg("-help").output().is_err())
        {
            assert!(std::env::var_os("CI").is_none(), "{tool} is missing, and in CI the window tests must run");
            // Past the test harness, which would swallow `eprintln!`.
            let notice = format!("SKIPPED: a window test needs {tool}; .ci/run lists the packages\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            return None;
        }
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window");
        std::fs::create_dir_all(&folder).unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1440x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
                "-nocursor",
                "-fbdir",
            ])
            .arg(&folder);
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        Some(Self { _server: server, display: format!(":{number}"), folder, _turn: turn })
    }

    pub fn launch(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Running<'_> {
        // In the middle of the screen, it would choose a card of the menu.
        self.xdotool(&["mousemove", "0", "0"]).expect("the pointer moves");
        let process = self.spawn(arguments, environment);
        let window = self.patiently("a window", || self.xdotool(&["search", "--onlyvisible", "--name", "Oxel arcade"]));
        // With no window manager, nothing else gives it the keyboard.
        self.xdotool(&["windowmove", &window, "0", "0", "windowfocus", "--sync", &window])
            .expect("the window takes the focus");
        Running { desktop: self, process, window }
    }

    /// Runs the program until it ends by itself, checks that it ends well, and gives its log.
    pub fn run(&self, arguments: &[&str], environment: &[(&str, &str)]) -> String {
        self.wait_for_end(self.spawn(arguments, environment))
    }

    /// A file in the program's working directory.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn spawn(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Process {
        let log = std::fs::File::create(self.file("log")).unwrap();
        let mut command = Command::new(PROGRAM);
        without_display(&mut command)
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.file("data"))
            .env("RUST_LOG", "oxel=info")
            .env_remove("WGPU_BACKEND");
        command.args(arguments).envs(environment.iter().copied()).current_dir(&self.folder);
        Process(command.stderr(log).spawn().unwrap())
    }

    fn wait_for_end(&self, mut process: Process) -> String {
        let status = self.patiently("the game end", || process.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.log());
        self.log()
    }

    fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder.join("log")).unwrap()
    }

    fn patiently<T>(&self, awaited: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(
                start.elapsed() < PATIENCE && !self.log().contains("panicked"),
                "never saw {awaited}; the game said:\n{}",
                self.log()
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

pub struct Running<'a> {
    desktop: &'a Desktop,
    process: Process,
    window: String,
}

impl Running<'_> {
    pub fn key(&self, action: &str, key: &str) {
        self.desktop.xdotool(&[action, key]).expect("a key can be sent");
    }

    /// Clicks at a place in the window.
    pub fn click(&self, [x, y]: [usize; 2]) {
        self.desktop
            .xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"])
            .expect("a click can be sent");
    }

    pub fn resize(&self, [width, height]: [usize; 2]) {
        self.desktop
            .xdotool(&["windowsize", &self.window, &width.to_string(), &height.to_string()])
            .expect("the window is still there");
    }

    /// Takes screenshots until `look` finds something in one, and saves that under `name`.
    pub fn wait_for<T>(&self, name: &str, look: impl Fn(&Screenshot) -> Option<T>) -> T {
        let (shot, found) = self.desktop.patiently(name, || {
            let shot = self.screenshot()?;
            look(&shot).map(|found| (shot, found))
        });
        shot.save(&self.desktop.folder.join(name).with_extension("png"));
        found
    }

    /// Presses Escape, which must be at the menu, checks that the game ends well, and gives its log.
    pub fn quit(self) -> String {
        self.key("key", "Escape");
        self.desktop.wait_for_end(self.process)
    }

    /// The window, which is at the top left, out of the XWD file in which Xvfb keeps its screen.
    fn screenshot(&self) -> Option<Screenshot> {
        let geometry = self.desktop.xdotool(&["getwindowgeometry", "--shell", &self.window])?;
        let measure = |name: &str| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<usize>().ok());
        let (width, height) = (measure("WIDTH=")?, measure("HEIGHT=")?);
        let file = std::fs::read(self.desktop.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_bytes, row_bytes, palette_entries) = (field(0), field(12), field(19));
        let rows = file[header_bytes + 12 * palette_entries..].chunks(row_bytes).take(height);
        let pixels = rows.flat_map(|row| row.as_chunks().0[..width].iter().map(|&[b, g, r, _]| [r, g, b])).collect();
        Some(Screenshot { width, height, pixels })
    }
}
