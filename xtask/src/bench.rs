//! Builds the benchmark's programs, each with its own settings, and runs its driver.

use std::path::Path;
use std::process::Command;

use crate::{Outcome, command};

pub fn run(root: &Path, arguments: &[&str]) -> Outcome {
    let target = root.join("target/bench");
    let cargo = |subcommand: &str, profile: &str, package: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args([subcommand, "--profile", profile, "--package", package, "--target-dir"]).arg(&target);
        // Oxel's build must be portable, whatever the shell asks for.
        command.current_dir(root.join("xtask/bench")).env_remove("CARGO_ENCODED_RUSTFLAGS").env("RUSTFLAGS", "");
        command
    };
    if arguments == ["browser"] {
        command::run(&mut cargo("build", "release", "bench-browser"))?;
        let mut platforms = command::cargo(root, "run --package xtask-platforms -- --speed");
        return command::run(platforms.arg(target.join("release/bench-browser")));
    }
    let mut peers = cargo("build", "peers", "bench-peers");
    peers.env("RUSTFLAGS", "-Ctarget-cpu=native").env("CFLAGS", "-DNDEBUG -march=native");
    if !peers.status()?.success() {
        return Err("the peers did not build; they need a C compiler, pkg-config and libpixman-1-dev".into());
    }
    if !cargo("build", "release", "bench-oxel").status()?.success() {
        return Err("Oxel's side of the benchmark did not build".into());
    }
    let mut driver = cargo("run", "release", "bench-driver");
    driver.arg("--").args(["release/bench-oxel", "peers/bench-peers"].map(|program| target.join(program)));
    if driver.args(arguments).status()?.success() { Ok(()) } else { Err("the benchmark failed".into()) }
}
