//! A game in a native window.

use std::time::Duration;

use oxel_platform::{App, InputEvent, WindowError, WindowOptions};

use super::create::Game;
use super::session::Session;
use super::state::GameState;
use crate::base::error::{Error, ErrorKind};
use crate::world::runtime::{with_resource, with_runtime};

impl Game {
    /// Opens a window and plays the game in it, until the player closes it, the game
    /// [quits](crate::GameControl::quit) or its [`Replay`](crate::Replay) ends.
    ///
    /// Call it once, from the main thread.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoDisplay`] if there is no display or a system library is missing; the message says what to do.
    /// Once the window has closed, those of [`Headless::finish`](crate::Headless::finish).
    pub fn play(mut self) -> Result<(), Error> {
        self.session.seed_for_window();
        #[cfg(feature = "audio")]
        with_resource(|output: &mut crate::systems::audio::output::AudioOutput| output.wants_device = true);
        let options = with_runtime(|runtime| WindowOptions {
            title: runtime.resources.get::<GameState>().title.clone(),
            frame: runtime.size,
        });
        oxel_platform::run(&options, &mut self.session).map_err(|error| {
            let has_no_display = matches!(error, WindowError::NoDisplay(_) | WindowError::MissingLibraries { .. });
            Error::new(if has_no_display { ErrorKind::NoDisplay } else { ErrorKind::Window }, error.to_string())
        })?;
        self.session.finish()
    }
}

impl App for Session {
    fn input(&mut self, event: InputEvent) {
        self.input(event);
    }

    fn advance(&mut self, elapsed: Duration) -> bool {
        self.advance(elapsed);
        !self.has_quit() && self.replay_frames_left() != Some(0)
    }

    fn frame(&mut self) -> &[u8] {
        self.picture().bytes()
    }
}
