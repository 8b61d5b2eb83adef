//! Names the conditions that the sources would otherwise repeat. They follow the targets in Cargo.toml.

use std::env::var;

fn main() {
    let is = |name: &str, value: &str| var(format!("CARGO_CFG_TARGET_{name}")).is_ok_and(|found| found == value);
    let (web, linux) = (is("FAMILY", "wasm"), is("OS", "linux"));
    let miniaudio = linux && is("ENV", "gnu") && (is("ARCH", "x86_64") || is("ARCH", "aarch64"));
    let gamepads = !linux || var("CARGO_FEATURE_GAMEPAD").is_ok();
    for (name, holds) in [("web", web), ("miniaudio", miniaudio), ("gamepads", gamepads)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
