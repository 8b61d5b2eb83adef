//! Linux on ARM, under QEMU, and the kinds of Linux that need another sound device.

use xtask_support::machine::{need_packages, need_target};
use xtask_support::process::{Outcome, output, passed};

use crate::workshop::{Game, Workshop};

const TARGET: &str = "aarch64-unknown-linux-gnu";
const WITHOUT_MINIAUDIO: [&str; 3] =
    ["x86_64-unknown-linux-musl", "armv7-unknown-linux-gnueabihf", "riscv64gc-unknown-linux-gnu"];

pub fn check(workshop: &Workshop) -> Outcome {
    need_packages(&["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"])?;
    need_target(TARGET)?;
    let mut run = workshop.cargo(&workshop.folder(Game::Probe));
    run.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    run.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu");
    run.args(["run", "--release", "--no-default-features", "--target", TARGET, "--", "verify"]);
    workshop.check_verdict(&output(run.arg(&workshop.replay))?)?;

    for target in WITHOUT_MINIAUDIO {
        need_target(target)?;
        output(workshop.cargo(&workshop.root).args(["check", "--package", "oxel-platform", "--target", target]))?;
        passed(format_args!("the window and sound type-check for {target}"));
    }
    Ok(())
}
