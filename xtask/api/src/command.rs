//! Running cargo, rustc and rustdoc.

use std::path::Path;
use std::process::Command;

use crate::Outcome;

/// With arguments that hold no spaces.
pub fn cargo(root: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(root);
    command
}

/// Gives `failure` as the error if the program runs and fails.
pub fn run(command: &mut Command, failure: &str) -> Outcome {
    let status = command.status().map_err(|cause| format!("{:?} cannot start: {cause}", command.get_program()))?;
    if status.success() { Ok(()) } else { Err(failure.into()) }
}
