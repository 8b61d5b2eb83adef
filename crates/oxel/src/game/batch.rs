//! Loading many files, with progress.

use std::path::{Path, PathBuf};

use crate::assets::file::unusable;
use crate::assets::font::load_font;
use crate::assets::texture::load_texture;
use crate::base::error::Error;
use crate::systems::tiles::map::load_tiled_map;

/// Loads image, font, map and sound files, told apart by their endings, and calls `on_progress` with
/// how many are loaded and how many there are. [`load_texture`] and its like then cost nothing.
///
/// It stops at the first file that fails. To go on drawing meanwhile, use a [`Batch`].
pub fn load_batch(
    paths: impl IntoIterator<Item: AsRef<Path>>,
    mut on_progress: impl FnMut(usize, usize),
) -> Result<(), Error> {
    let mut batch = Batch::new(paths);
    while !batch.is_done() {
        batch.load_next()?;
        on_progress(batch.loaded(), batch.total());
    }
    Ok(())
}

/// Files to load one at a time, as a loading screen does in each of its frames.
#[derive(Clone, Debug)]
pub struct Batch {
    paths: Vec<PathBuf>,
    next: usize,
}

impl Batch {
    /// A batch of image, font, map and sound files, told apart by their endings. None is read yet.
    pub fn new(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        Self { paths: paths.into_iter().map(|path| path.as_ref().to_owned()).collect(), next: 0 }
    }

    /// Loads the next file, if there is one. After an error it goes on with the one after.
    pub fn load_next(&mut self) -> Result<(), Error> {
        let Some(path) = self.paths.get(self.next) else { return Ok(()) };
        self.next += 1;
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "png" | "jpg" | "jpeg" | "gif" => load_texture(path).map(drop),
            "ttf" | "otf" => load_font(path).map(drop),
            "tmx" => load_tiled_map(path).map(drop),
            #[cfg(feature = "audio")]
            "wav" | "ogg" | "mp3" => crate::assets::sound::load_sound(path).map(drop),
            _ => {
                let cause = "its ending says nothing of its kind; use .png, .jpg, .gif, .ttf, .otf, .tmx or, with the `audio` feature, .wav, .ogg or .mp3";
                Err(unusable("file", &path.to_string_lossy(), cause))
            }
        }
    }

    /// How many files have had their turn.
    pub fn loaded(&self) -> usize {
        self.next
    }

    /// How many files there are.
    pub fn total(&self) -> usize {
        self.paths.len()
    }

    /// Whether every file has had its turn.
    pub fn is_done(&self) -> bool {
        self.next == self.paths.len()
    }
}
