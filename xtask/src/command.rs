//! Running other programs.

use std::path::Path;
use std::process::Command;

use crate::Outcome;

/// A call of cargo in a folder, with arguments that hold no spaces.
pub fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

/// Says what it runs, and fails if that does.
pub fn run(command: &mut Command) -> Outcome {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    println!("\n$ {line}");
    let status = command.status().map_err(|cause| format!("`{line}` cannot start: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed").into()) }
}
