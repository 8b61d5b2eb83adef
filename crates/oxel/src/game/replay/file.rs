//! A replay that has been read.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::format::Recording;
use crate::assets::file::{find_and_read, unusable};
use crate::base::error::Error;

const NOUN: &str = "replay";

/// A run of a game that [`Game::record`](crate::Game::record) wrote: its seed, its input, and its
/// [state hash](crate::Headless::state_hash) after each frame. Cloning is cheap.
///
/// ```
/// use oxel::prelude::*;
///
/// fn game() -> Result<Game, Error> {
///     create_game(scene! { <Game width={320} height={180} seed={Random::fresh_seed()} /> })
/// }
///
/// # let path = std::env::temp_dir().join(format!("oxel-doctest-{}.replay", std::process::id()));
/// let mut recorded = game()?.record(&path)?.headless();
/// recorded.press(Key::D);
/// recorded.step(60);
/// let hash = recorded.state_hash();
/// recorded.finish()?;
///
/// assert_eq!(Replay::load(&path)?.verify(game)?.state_hash(), hash);
/// # std::fs::remove_file(path).unwrap();
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Replay {
    pub(super) name: String,
    pub(super) recording: Arc<Recording>,
}

impl Replay {
    /// Reads a replay that this or any earlier version of Oxel wrote.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no replay, is cut short or changed, or needs a later Oxel.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&path.as_ref().to_string_lossy(), &find_and_read(NOUN, path.as_ref())?)
    }

    /// Like [`load`](Self::load), for the contents of a file. `name` is what messages call it.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let recording = Recording::parse(bytes).map_err(|cause| unusable(NOUN, name, cause))?;
        Ok(Self { name: name.to_owned(), recording: Arc::new(recording) })
    }

    /// How many frames it lasts, with the one that crashed, if one did.
    pub fn frames(&self) -> u32 {
        self.recording.frames
    }

    /// The `title` of the `<Game>` that was recorded.
    pub fn title(&self) -> &str {
        &self.recording.title
    }

    /// The name of the `<Scene>` that the game started in, if it had one: the `defaultScene` to play it back with.
    pub fn scene(&self) -> Option<&str> {
        self.recording.scene.as_deref()
    }

    /// The version of Oxel that recorded it, such as `0.1.0`.
    pub fn engine_version(&self) -> &str {
        &self.recording.engine
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.name).finish()
    }
}
