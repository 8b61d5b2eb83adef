//! What the tool says while it works, and when it fails.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

/// An error names the thing, the value and the remedy.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A line of progress, laid out as cargo's are.
pub fn status(verb: &str, what: impl Display) {
    _ = writeln!(std::io::stderr(), "{verb:>12} {what}");
}

pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path).map_err(|cause| format!("{path:?} cannot be read: {cause}; check the path").into())
}

pub fn megabytes(bytes: usize) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}
