//! Starting a game that plays a replay.

use super::file::Replay;
use super::playback::{Playback, repeating_seeds};
use crate::base::error::Error;
use crate::base::outside::Surroundings;
use crate::game::create::Game;
use crate::game::headless::Headless;

impl Replay {
    /// Calls `create` for a game, which gets the recorded seed, input and saves in place of the player's.
    ///
    /// A window closes when the replay ends, while a [`Headless`] takes input again. At the first
    /// frame that differs there is a warning, and the game plays on; `play` and
    /// [`Headless::finish`] return it as an error.
    ///
    /// # Errors
    ///
    /// Those of `create`.
    pub fn start(&self, create: impl FnOnce() -> Result<Game, Error>) -> Result<Game, Error> {
        let mut game = repeating_seeds(self.recording.seeds, create)?;
        game.session.playback = Some(Playback::new(self.clone()));
        // It has no use for a folder, and once the replay has ended it must still touch none.
        game.session.saves.folder = None;
        game.session.begin(Surroundings::Replay(self.recording.answers.clone()))?;
        game.session.playback.iter_mut().for_each(Playback::compare);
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
