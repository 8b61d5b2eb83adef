//! Ships a new game, the arcade and the probe for each platform, and plays them there by real input.
//!
//! It runs on Debian or Ubuntu on x86-64. Screenshots go to `target/platforms/screenshots`.

mod adventure;
mod arm;
mod browser;
mod macos;
mod play;
mod wayland;
mod wine;
mod workshop;

use std::path::Path;
use std::process::ExitCode;

use xtask_support::process::Outcome;

use self::workshop::Workshop;

type Check = fn(&Workshop) -> Outcome;

const PLATFORMS: [(&str, Check); 5] = [
    ("web", browser::check),
    ("linux", wayland::check),
    ("windows", wine::check),
    ("arm", arm::check),
    ("macos", macos::check),
];

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("platforms: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Outcome {
    let (wanted, names) = (Vec::from_iter(std::env::args().skip(1)), PLATFORMS.map(|(name, _)| name));
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("it lies in the workspace")?;
    // `cargo xtask bench browser` asks for this.
    if let [task, native] = &wanted[..]
        && task == "--speed"
    {
        return browser::speed::compare(root, Path::new(native));
    }
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(
            format!("there is no platform {unknown:?}; give any of {}, or none for all", names.join(", ")).into()
        );
    }
    let workshop = Workshop::open(root)?;
    let chosen = PLATFORMS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name));
    for (name, check) in chosen {
        println!("\n== {name}");
        check(&workshop).map_err(|error| format!("{name}: {error}"))?;
    }
    println!("\nAll passed. The screenshots are in {}.", workshop.screenshots.display());
    Ok(())
}
