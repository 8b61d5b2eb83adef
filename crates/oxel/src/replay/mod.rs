//! Recording a game's input, and playing it back to the same state.

mod format;
mod playback;
mod recorder;

use std::cell::Cell;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use self::format::Recording;
pub(crate) use self::playback::Playback;
pub(crate) use self::recorder::Recorder;
use crate::assets::{read_file, unusable};
use crate::random::Seeds;
use crate::{Error, Game, Headless};

const NOUN: &str = "replay";

thread_local! {
    /// A game draws random numbers as it mounts, so a replay's seeds must reach it inside `create_game`.
    static SEEDS_TO_REPEAT: Cell<Option<Seeds>> = const { Cell::new(None) };
}

/// The seeds of the replay that is starting a game, if one is.
pub(crate) fn seeds_to_repeat() -> Option<Seeds> {
    SEEDS_TO_REPEAT.get()
}

/// A run of a game that [`Game::record`] wrote: its seed, its input, and its
/// [state hash](Headless::state_hash) after each frame. Cloning is cheap.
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
    name: String,
    recording: Arc<Recording>,
}

impl Replay {
    /// Reads a replay that this or any earlier version of Oxel wrote.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no replay, is cut short or changed, or needs a later Oxel.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&path.as_ref().to_string_lossy(), &read_file(NOUN, path.as_ref())?)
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

    /// Calls `create` for a game, which gets the recorded seed, and the recorded input in place of the player's.
    ///
    /// A window closes when the replay ends, while a [`Headless`] takes input again. At the first
    /// frame that differs there is a warning, and the game plays on; `play` and
    /// [`Headless::finish`] return it as an error.
    ///
    /// # Errors
    ///
    /// Those of `create`.
    pub fn start(&self, create: impl FnOnce() -> Result<Game, Error>) -> Result<Game, Error> {
        /// Keeps the seeds from later games, even if `create` panics.
        struct Forget;
        impl Drop for Forget {
            fn drop(&mut self) {
                SEEDS_TO_REPEAT.set(None);
            }
        }
        let _forget = Forget;
        SEEDS_TO_REPEAT.set(Some(self.recording.seeds));
        let mut game = create()?;
        if let Some(seed) = self.recording.reseed {
            game.session.reseed(seed);
        }
        game.session.playback = Some(Playback::start(self.clone()));
        Ok(game)
    }

    /// Plays it all without a window, and gives the game as its last frame left it.
    ///
    /// # Errors
    ///
    /// Those of `create`, or [`ReplayDiffers`](crate::ErrorKind::ReplayDiffers) with the first frame that differs.
    pub fn verify(&self, create: impl FnOnce() -> Result<Game, Error>) -> Result<Headless, Error> {
        let mut game = self.start(create)?.headless();
        let verdict = |game: &Headless| game.session.playback.as_ref().map_or(Ok(()), Playback::verdict);
        for _ in 0..self.frames() {
            verdict(&game)?;
            game.step(1);
        }
        verdict(&game).map(|()| game)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.name).finish()
    }
}
