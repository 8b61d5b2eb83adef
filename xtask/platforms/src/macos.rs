//! What can be type-checked here, but not linked: macOS, and Windows with Microsoft's tools.

use xtask_support::machine::need_target;
use xtask_support::process::{Outcome, output, passed};

use crate::workshop::Workshop;

pub fn check(workshop: &Workshop) -> Outcome {
    for target in ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"] {
        need_target(target)?;
        let mut clippy = workshop.cargo(&workshop.root);
        clippy.args(["clippy", "--package", "oxel-demos", "--package", "cargo-oxel", "--target", target]);
        output(clippy.args(["--", "--deny", "warnings"]))?;
        passed(format_args!("the arcade and the tool type-check for {target}"));
    }
    Ok(())
}
