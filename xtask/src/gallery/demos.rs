//! The pictures of the demos: each one's script plays up to a good frame.

use std::error::Error;
use std::path::Path;
use std::process::Stdio;

use super::shrink::shrink;
use crate::Outcome;
use crate::command::{self, cargo};

pub fn photograph(root: &Path) -> Outcome {
    for name in run_arcade(root, &["--list"])?.lines() {
        let path = format!("docs/gallery/{name}.png");
        run_arcade(root, &[name, "--screenshot", &path])?;
        shrink(&root.join(path))?;
    }
    command::run(&mut cargo(root, "run --profile arcade --package xtask-film docs/gallery/adventure.gif"))
}

/// Gives what it printed.
fn run_arcade(root: &Path, arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    // The playground shows its own timings, which should be those that `cargo arcade` gives.
    let output = cargo(root, "--quiet arcade").args(arguments).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("`cargo arcade {}` failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
