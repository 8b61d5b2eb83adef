//! The checks that gate a change. `.ci/run` installs what they need.

use std::path::Path;

use crate::command::{self, cargo};
use crate::{Outcome, package_check};

/// Arguments to cargo, quickest to fail first.
const CHECKS: &[&str] = &[
    "fmt --manifest-path xtask/bench/Cargo.toml --all --check",
    "fmt --manifest-path xtask/fuzz/Cargo.toml --check",
    "check --locked --workspace --all-targets",
    // rustfmt, and the layout of markup.
    "run --locked --package cargo-oxel -- fmt --check",
    "clippy --locked --workspace --all-targets --all-features -- --deny warnings",
    "clippy --locked --package oxel --all-targets --no-default-features -- --deny warnings",
    "clippy --locked --package oxel --no-default-features --features window -- --deny warnings",
    "clippy --locked --package oxel-demos --package oxel --package oxel-platform --target wasm32-unknown-unknown -- --deny warnings",
    // The peers need a system library, and take minutes.
    "clippy --locked --manifest-path xtask/bench/Cargo.toml --target-dir target --workspace --exclude bench-peers \
     --all-targets -- --deny warnings",
    "doc --locked --workspace --no-deps --all-features",
    // The list of the public API, from the dependencies that `doc` has just checked.
    "run --locked --package xtask-api -- --check",
    // The README's test command.
    "test --workspace",
    // Those two take minutes, and have just run with more tags.
    "test --locked --package oxel --no-default-features --tests -- --skip numbers::every_use --skip churn::nodes_signals",
    // An optimised build must reach the same pinned state hash.
    "test --locked --package oxel --no-default-features --release --test physics determinism",
];

pub fn run(root: &Path) -> Outcome {
    for check in CHECKS {
        // With `CI` the window tests fail instead of skipping when they cannot run.
        command::run(cargo(root, check).env("RUSTDOCFLAGS", "--deny warnings").env("CI", "true"))?;
    }
    package_check::run(root)
}
