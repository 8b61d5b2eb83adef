//! Finds a rust-analyzer, or unpacks Debian's.

use std::path::Path;
use std::process::Command;

use xtask_support::process::{Outcome, output};

use crate::game::NewGame;

/// It conflicts with rustup, so it is unpacked and not installed.
const PACKAGES: [&str; 4] = ["rust-web-analyzer", "rust-web-src", "libstd-rust-web-1.96", "libllvm22"];

pub fn analyzer(game: &NewGame) -> Outcome<Command> {
    if Command::new("rust-analyzer").arg("--version").output().is_ok_and(|found| found.status.success()) {
        return Ok(game.command("rust-analyzer"));
    }
    let folder = game.scratch.join("analyzer");
    if !folder.join("usr/bin/rust-analyzer").exists() {
        unpack(&game.empty_folder("analyzer")?)
            .map_err(|error| format!("{error}; run `rustup component add rust-analyzer rust-src`"))?;
    }
    let sources = std::fs::read_dir(folder.join("usr/src"))?.next().ok_or("Rust's sources are missing")??.path();
    let mut command = game.command(folder.join("usr/bin/rust-analyzer"));
    command
        .env("LD_LIBRARY_PATH", folder.join("usr/lib/x86_64-linux-gnu"))
        .env("RUST_SRC_PATH", sources.join("library"));
    Ok(command)
}

fn unpack(folder: &Path) -> Outcome {
    output(Command::new("apt-get").arg("download").args(PACKAGES).current_dir(folder))?;
    for package in std::fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()? {
        output(Command::new("dpkg").arg("--extract").arg(package.path()).arg(folder))?;
    }
    Ok(())
}
