//! Running rustfmt.

use std::cell::Cell;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// The settings that a port keeps, so that `cargo fmt` leaves it as it is.
pub(crate) const SETTINGS: &str = "max_width = 120\nuse_small_heuristics = \"Max\"\n";

/// rustfmt's time doubles with each level of some nested code.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Rustfmt {
    /// It holds those settings, and so hides any others.
    folder: TempDir,
    has_given_up: Cell<bool>,
}

impl Rustfmt {
    pub fn find() -> Result<Self, String> {
        let folder = tempfile::tempdir()
            .and_then(|folder| std::fs::write(folder.path().join("rustfmt.toml"), SETTINGS).map(|()| folder));
        let folder = folder.map_err(|cause| format!("no temporary folder can be made: {cause}; check TMPDIR"))?;
        let rustfmt = Self { folder, has_given_up: Cell::new(false) };
        rustfmt
            .format("", 120)
            .map(|_| rustfmt)
            .ok_or_else(|| "rustfmt does not run; get it with `rustup component add rustfmt`".to_owned())
    }

    /// `None` if the code does not parse, or takes too long. After the latter it tries no more until it is asked
    /// whether it [gave up](Self::gave_up).
    pub fn format(&self, code: &str, width: usize) -> Option<String> {
        if self.has_given_up.get() {
            return None;
        }
        let mut command = Command::new("rustfmt");
        command.args(["--edition", "2024", "--config", &format!("max_width={width}")]).current_dir(self.folder.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        // It reads all before it writes anything.
        child.stdin.take()?.write_all(code.as_bytes()).ok()?;
        let (output, (sender, receiver)) = (child.stdout.take()?, mpsc::channel());
        thread::spawn(move || sender.send(io::read_to_string(output)));
        let formatted = receiver.recv_timeout(PATIENCE);
        if formatted.is_err() {
            self.has_given_up.set(true);
            child.kill().ok()?;
        }
        let status = child.wait().ok()?;
        formatted.ok()?.ok().filter(|formatted| status.success() || !formatted.is_empty())
    }

    /// Whether something has taken too long since this was last asked.
    pub fn gave_up(&self) -> bool {
        self.has_given_up.take()
    }
}
