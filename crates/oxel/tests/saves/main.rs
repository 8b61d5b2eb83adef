//! Saved values: their files, their failures, and what replays hold of them.

mod files;
#[cfg(unix)]
mod kills;
mod replays;
mod starting;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use oxel::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::tempdir;

fn game_in(folder: &Path) -> Headless {
    create_game(scene! { <Game width={8} height={8} saveName="test" /> }).unwrap().save_dir(folder).headless()
}

/// Each file of a folder by its name.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(&path).unwrap())).collect()
}

fn kept_in(folder: &Path) -> Vec<Vec<u8>> {
    files_in(folder).into_iter().filter(|(name, _)| name.ends_with(".kept")).map(|(_, bytes)| bytes).collect()
}
