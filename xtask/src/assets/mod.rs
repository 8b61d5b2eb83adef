//! Makes the demos' assets, so that they stay our own and can be changed in a text editor.

mod aseprite;
#[path = "../../../crates/oxel/tests/support/aseprite_file.rs"]
mod aseprite_file;
mod font;
mod icon;
mod painting;
mod picture;
mod sets;
mod sound;
mod tune;

use std::error::Error;
use std::path::Path;

use oxel_files::Overwrite;

use crate::Outcome;

/// The source of one file.
pub enum Asset {
    /// Rows of [pixel art](picture).
    Picture(&'static [&'static str]),
    /// Such rows, with the frames that they part into.
    Aseprite(&'static [&'static str], aseprite::Timeline),
    /// A width, a height, and what gives the letter of each pixel.
    Painting(i32, i32, painting::Brush),
    Sound(&'static [sound::Note]),
    Music(tune::Tune),
    Font(&'static [font::Strip]),
}

pub fn write_all(root: &Path) -> Outcome {
    let icon = root.join("crates/oxel-template/template/assets/icon.png");
    oxel_files::write(&icon, &picture::encode(icon::ROWS)?, Overwrite::Any)?;
    let folder = root.join("examples/assets");
    for (set, assets) in sets::ALL {
        std::fs::create_dir_all(folder.join(set))?;
        for (name, asset) in *assets {
            let blame = |error: Box<dyn Error>| format!("the asset {set}/{name}: {error}");
            let (extension, bytes) = match *asset {
                Asset::Picture(rows) => ("png", picture::encode(rows).map_err(blame)?),
                Asset::Aseprite(rows, timeline) => ("aseprite", aseprite::encode(rows, timeline).map_err(blame)?),
                Asset::Painting(width, height, brush) => {
                    ("png", painting::encode(width, height, brush).map_err(blame)?)
                }
                Asset::Sound(notes) => ("wav", sound::encode(notes)),
                Asset::Music(tune) => ("wav", tune::encode(tune).map_err(|error| blame(error.into()))?),
                Asset::Font(strips) => ("ttf", font::encode(strips)),
            };
            let path = format!("{set}/{name}.{extension}");
            oxel_files::write(&folder.join(&path), &bytes, Overwrite::Any)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}
