//! Lets a game's build share most of its work with that of the workspace's tests.

use std::fs;
use std::path::Path;

use crate::Outcome;

const PROFILE: &str = "[profile.dev.package]\n";

/// Takes the optimised crates out of the manifest of the game in a folder.
pub fn make_unoptimised(game: &Path) -> Outcome {
    let path = game.join("Cargo.toml");
    let manifest = fs::read_to_string(&path)?;
    let (before, rest) = manifest.split_once(PROFILE).ok_or("the game has no profile")?;
    let after = rest.split_once("\n\n").map_or("", |(_, after)| after);
    Ok(fs::write(path, format!("{before}{PROFILE}\"*\".debug = false\n\n{after}"))?)
}
