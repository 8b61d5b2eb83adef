//! Lets a game's build share most of its work with that of the workspace's tests.

use std::fs;
use std::path::Path;

use crate::Outcome;

/// Takes the optimised crates out of the manifest of the game in a folder.
pub fn make_unoptimised(game: &Path) -> Outcome {
    let path = game.join("Cargo.toml");
    let manifest = fs::read_to_string(&path)?;
    let (profiles, others): (Vec<_>, Vec<_>) = manifest.split("\n\n").partition(|table| table.contains("[profile.dev"));
    if profiles.is_empty() {
        return Err("the game has no profile".into());
    }
    Ok(fs::write(path, others.join("\n\n") + "\n[profile.dev.package.\"*\"]\ndebug = false\n")?)
}
