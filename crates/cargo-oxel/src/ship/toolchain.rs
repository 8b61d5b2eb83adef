//! Finds out at once whether this computer can build for a target, and not after minutes of compiling.

use std::env::consts::OS;
use std::fs;
use std::process::Command;

use super::options::Options;
use super::package::GamePackage;
use crate::project::cargo;
use crate::report::Outcome;

const EMPTY_MANIFEST: &str = "[package]\nname = \"empty\"\nedition = \"2024\"\n\n[workspace]\n";

/// Builds an empty program, so that whatever linker the author has set up counts.
pub fn check(options: &Options, game: &GamePackage) -> Outcome {
    let (target, folder) = (options.target(), game.metadata.target_directory.join("oxel-toolchain-check"));
    fs::create_dir_all(folder.join("src"))
        .and_then(|()| fs::write(folder.join("Cargo.toml"), EMPTY_MANIFEST))
        .and_then(|()| fs::write(folder.join("src/main.rs"), "fn main() {}"))
        .map_err(|cause| format!("{folder} cannot be written: {cause}; check that you may build there"))?;
    let mut build = cargo(&game.folder, "build");
    build.args(["--quiet", "--target", &target, "--target-dir"]).arg(&folder);
    let output = build.arg("--manifest-path").arg(folder.join("Cargo.toml")).output()?;
    if !output.status.success() {
        return Err(remedy(&target, &String::from_utf8_lossy(&output.stderr), OS).into());
    }
    // pkg-config would find this computer's own udev, so cargo asks it only if it has been set up for the target.
    let is_set_up = || std::env::vars_os().any(|(name, _)| name.to_string_lossy().contains("PKG_CONFIG"));
    if options.needs_udev() && target != format!("{}-unknown-linux-gnu", std::env::consts::ARCH) && !is_set_up() {
        return Err(format!(
            "gamepads need udev's headers for {target}; set PKG_CONFIG_SYSROOT_DIR to where those are, or give --no-gamepads"
        )
        .into());
    }
    let has_udev =
        || Command::new("pkg-config").args(["--exists", "libudev"]).status().is_ok_and(|status| status.success());
    if options.needs_udev() && !has_udev() {
        return Err("gamepads on Linux need udev's headers; run `sudo apt install libudev-dev pkg-config`, on Fedora \
            `sudo dnf install systemd-devel`, or give --no-gamepads"
            .into());
    }
    Ok(())
}

/// What to do about a build that failed with this message, on the system `host`.
fn remedy(target: &str, message: &str, host: &str) -> String {
    if message.contains("E0463") {
        return format!("Rust's library for {target} is not installed; run `rustup target add {target}`");
    }
    let remedy = match (target.split('-').collect::<Vec<_>>().as_slice(), host) {
        (["x86_64", .., "windows", "gnu"], "linux") => "run `sudo apt install gcc-mingw-w64-x86-64`".to_owned(),
        ([.., "windows", "gnu"], "macos") => "run `brew install mingw-w64`".to_owned(),
        ([.., "windows", "msvc"], "windows") => "run `winget install Microsoft.VisualStudio.2022.BuildTools \
            --override \"--add Microsoft.VisualStudio.Workload.VCTools --includeRecommended --passive\"`"
            .to_owned(),
        ([.., "windows", "msvc"], _) => "leave out --target, to build with MinGW".to_owned(),
        ([.., "apple", "darwin"], "macos") => "run `xcode-select --install`".to_owned(),
        ([.., "apple", "darwin"], _) => "that needs Apple's tools, so run `cargo oxel ship macos` on a Mac".to_owned(),
        ([arch, .., "linux", abi], "linux") if *arch != std::env::consts::ARCH => {
            let variable = target.to_uppercase().replace('-', "_");
            let tools = format!("{}-linux-{abi}", arch.trim_end_matches("gc").trim_end_matches("v7"));
            format!(
                "run `sudo apt install gcc-{}`, and set CARGO_TARGET_{variable}_LINKER={tools}-gcc",
                tools.replace('_', "-")
            )
        }
        ([.., "linux", _], "linux") => "run `sudo apt install build-essential`".to_owned(),
        ([.., "linux", _], _) => "run `cargo oxel ship linux` on Linux, such as in WSL or a container".to_owned(),
        _ => return format!("no program can be built for {target}; mend what cargo says:\n{}", message.trim()),
    };
    let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
    format!("no program can be linked for {target} ({cause}); {remedy}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lack_has_its_command() {
        let (no_target, no_linker) = ("error[E0463]: can't find crate for `std`", "error: linker `cc` not found");
        for (target, message, host, command) in [
            ("wasm32-unknown-unknown", no_target, "windows", "`rustup target add wasm32-unknown-unknown`"),
            ("x86_64-pc-windows-gnu", no_linker, "linux", "`sudo apt install gcc-mingw-w64-x86-64`"),
            ("x86_64-pc-windows-gnu", no_linker, "macos", "`brew install mingw-w64`"),
            ("aarch64-apple-darwin", no_linker, "macos", "`xcode-select --install`"),
            ("aarch64-apple-darwin", no_linker, "linux", "on a Mac"),
            ("armv7-unknown-linux-gnueabihf", no_linker, "linux", "GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc"),
        ] {
            let remedy = remedy(target, message, host);
            assert!(remedy.contains(command), "{remedy}");
        }
    }
}
