//! A game in a window, or in a browser's page.

use std::sync::mpsc;

use oxel_platform::{App, WindowError};

use super::create::Game;
use super::display::with_display;
use super::playing::Playing;
use crate::base::error::{Error, ErrorKind};
use crate::base::outside::Surroundings;

impl Game {
    /// Opens a window and plays the game in it, until the player closes it, the game
    /// [quits](crate::GameControl::quit) or its [`Replay`](crate::Replay) ends.
    ///
    /// Call it once, from the main thread. In a browser it plays in the page, and never returns.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoDisplay`] if there is no display or a system library is missing; the message says what to do.
    /// For a game with a `saveName`, a bad value in its first scene. Once the window has closed, those of [`Headless::finish`](crate::Headless::finish).
    pub fn play(self) -> Result<(), Error> {
        let (outcome, ended) = mpsc::channel();
        let app = begin(Playing { session: self.session, outcome })?;
        oxel_platform::run(with_display(|display| display.own_size), app).map_err(|error| {
            let has_no_display = matches!(error, WindowError::NoDisplay(_) | WindowError::MissingLibraries { .. });
            Error::new(if has_no_display { ErrorKind::NoDisplay } else { ErrorKind::Window }, error.to_string())
        })?;
        ended.try_recv().unwrap_or(Ok(()))
    }
}

fn begin(mut playing: Playing) -> Result<Box<dyn App>, Error> {
    #[cfg(feature = "dev")]
    if let Some(link) = super::dev::link::link() {
        return Ok(Box::new(super::dev::editing::Editing::begin(playing, link)?));
    }
    playing.session.watch_for_crashes();
    playing.session.begin(Surroundings::Window)?;
    playing.turn_sound_on();
    Ok(Box::new(playing))
}
