//! Loading many files, with progress.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::assets::atlas::load_aseprite;
use crate::assets::file::unusable;
use crate::assets::font::{Font, load_font};
use crate::assets::sheet::Sheet;
use crate::assets::texture::{Texture, load_texture};
use crate::base::error::Error;
use crate::systems::tiles::map::{TiledMap, load_tiled_map};
use crate::systems::tiles::world::{TiledWorld, load_tiled_world};

/// Loads image, font, map and sound files, told apart by their endings, and calls `on_progress` with
/// how many are loaded and how many there are. [`load_texture`] and its like then cost nothing.
///
/// It stops at the first file that fails. To go on drawing meanwhile, see [`use_loading`](crate::use_loading).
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

/// Files and embedded assets to load, by [`use_loading`](crate::use_loading) or one at a time.
#[derive(Clone, Default)]
pub struct Batch {
    loads: Vec<Load>,
    next: usize,
}

type Load = Arc<dyn Fn() -> Result<(), Error> + Send + Sync + std::panic::RefUnwindSafe>;

/// What a [`Batch`] can decode ahead of its use: a [`Texture`], a [`Sheet`], a [`Font`], a `Sound`, a [`TiledMap`]
/// or a [`TiledWorld`].
pub trait Asset: sealed::Load {}

mod sealed {
    pub trait Load: Copy + Send + Sync + std::panic::RefUnwindSafe + 'static {
        fn load_now(self) -> Result<(), super::Error>;
    }
}

macro_rules! assets {
    ($($asset:ty)*) => {$(
        impl Asset for $asset {}

        impl sealed::Load for $asset {
            fn load_now(self) -> Result<(), Error> {
                self.load()
            }
        }
    )*};
}
assets!(Texture Font TiledMap TiledWorld);

impl Asset for Sheet {}

impl sealed::Load for Sheet {
    fn load_now(self) -> Result<(), Error> {
        self.texture().load()
    }
}

#[cfg(feature = "audio")]
assets!(crate::assets::sound::Sound);

fn load_file(path: &Path) -> Result<(), Error> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "png" | "jpg" | "jpeg" | "gif" => load_texture(path).map(drop),
        "ttf" | "otf" => load_font(path).map(drop),
        "tmx" | "tmj" => load_tiled_map(path).map(drop),
        "world" => load_tiled_world(path).map(drop),
        "aseprite" | "ase" => load_aseprite(path).map(drop),
        #[cfg(feature = "audio")]
        "wav" | "ogg" | "mp3" => crate::assets::sound::load_sound(path).map(drop),
        _ => {
            let cause = "its ending says nothing of its kind; use .png, .jpg, .gif, .ttf, .otf, .aseprite, .tmx, .tmj, .world or, with the `audio` feature, .wav, .ogg or .mp3";
            Err(unusable("file", &path.to_string_lossy(), cause))
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("loaded", &self.loaded()).field("total", &self.total()).finish()
    }
}

impl Batch {
    /// A batch of image, font, map and sound files, told apart by their endings. None is read yet.
    pub fn new(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let load = |path: std::path::PathBuf| -> Load { Arc::new(move || load_file(&path)) };
        Self { loads: paths.into_iter().map(|path| load(path.as_ref().to_owned())).collect(), next: 0 }
    }

    /// Adds an asset that is embedded, or has been unloaded.
    #[must_use]
    pub fn with(mut self, asset: impl Asset) -> Self {
        self.loads.push(Arc::new(move || asset.load_now()));
        self
    }

    /// Loads the next file, if there is one. After an error it goes on with the one after.
    pub fn load_next(&mut self) -> Result<(), Error> {
        let Some(load) = self.loads.get(self.next) else { return Ok(()) };
        self.next += 1;
        load()
    }

    /// Counts the next file as loaded, as a copy of this batch has done that.
    pub(super) fn skip_next(&mut self) {
        self.next += 1;
    }

    /// How many files have had their turn.
    pub fn loaded(&self) -> usize {
        self.next
    }

    /// How many files there are.
    pub fn total(&self) -> usize {
        self.loads.len()
    }

    /// Whether every file has had its turn.
    pub fn is_done(&self) -> bool {
        self.next == self.loads.len()
    }
}
