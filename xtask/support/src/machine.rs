//! Installs what a check needs, or says what is missing.

use std::path::Path;
use std::process::Command;

use crate::process::{Outcome, output};

pub fn is_root() -> bool {
    output(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}

pub fn need_packages(packages: &[&str]) -> Outcome {
    if Command::new("dpkg").arg("--status").args(packages).output().is_ok_and(|found| found.status.success()) {
        return Ok(());
    }
    let apt = || {
        let mut command = Command::new(if is_root() { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
        command
    };
    let installed = output(apt().arg("update"))
        .and_then(|_| output(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages)));
    installed.map(drop).map_err(|error| format!("{error}; install Debian's packages {}", packages.join(", ")).into())
}

pub fn need_target(target: &str) -> Outcome {
    if Path::new(&output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?).is_dir() {
        return Ok(());
    }
    let added = output(Command::new("rustup").args(["target", "add", target]));
    added.map(drop).map_err(|error| format!("{error}; install Rust's standard library for {target}").into())
}
