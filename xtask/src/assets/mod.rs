//! Makes the demos' assets, so that they stay our own and can be changed in a text editor.

mod pictures;
mod sounds;

use std::path::Path;

use crate::Outcome;

pub fn write_all(folder: &Path) -> Outcome {
    let pictures =
        pictures::ALL.iter().map(|(name, rows)| pictures::encode(rows).map(|bytes| (format!("{name}.png"), bytes)));
    let sounds = sounds::ALL.iter().map(|(name, notes)| Ok((format!("{name}.wav"), sounds::encode(notes))));
    for asset in pictures.chain(sounds) {
        let (name, bytes) = asset?;
        std::fs::write(folder.join(&name), bytes)?;
        println!("wrote {name}");
    }
    Ok(())
}
