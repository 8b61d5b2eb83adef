//! Running rustfmt.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The settings that a port keeps, so that `cargo fmt` leaves it as it is.
pub(crate) const SETTINGS: &str = "max_width = 120\nuse_small_heuristics = \"Max\"\n";

pub(crate) struct Rustfmt {
    /// It holds those settings, and so hides any others.
    folder: TempDir,
}

impl Rustfmt {
    pub fn find() -> Result<Self, String> {
        let folder = tempfile::tempdir()
            .and_then(|folder| std::fs::write(folder.path().join("rustfmt.toml"), SETTINGS).map(|()| folder));
        let rustfmt =
            Self { folder: folder.map_err(|cause| format!("no temporary folder can be made: {cause}; check TMPDIR"))? };
        rustfmt
            .format("", 120)
            .map(|_| rustfmt)
            .ok_or_else(|| "rustfmt does not run; get it with `rustup component add rustfmt`".to_owned())
    }

    /// `None` if the code does not parse.
    pub fn format(&self, code: &str, width: usize) -> Option<String> {
        let mut command = Command::new("rustfmt");
        command.args(["--edition", "2024", "--config", &format!("max_width={width}")]).current_dir(self.folder.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        // It reads all before it writes anything.
        child.stdin.take()?.write_all(code.as_bytes()).ok()?;
        let output = child.wait_with_output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|formatted| output.status.success() || !formatted.is_empty())
    }
}
