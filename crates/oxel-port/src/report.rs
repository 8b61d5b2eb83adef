//! What a port tells its user.

use std::fmt;

/// How a port went.
#[derive(Debug, Default)]
pub struct Report {
    /// What could not be translated. Each is a `compile_error!` in the crate.
    pub problems: Vec<Remark>,
    /// What was translated, but behaves a little differently.
    pub notes: Vec<Remark>,
}

/// Something about one line of the original.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    /// From the project's folder.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// What it is, and what to do.
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A file's name or words must not steer the terminal.
        let line = format!("{}:{}: {}", self.file, self.line, self.message);
        line.chars().try_for_each(|letter| {
            if letter.is_control() { write!(f, "{}", letter.escape_default()) } else { write!(f, "{letter}") }
        })
    }
}
