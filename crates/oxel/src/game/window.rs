//! A game in a window, or in a browser's page.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use glam::UVec2;
use oxel_platform::{
    App, Appearance, CursorLook, Image, InputEvent, Picture, Rumble, TextEntry, Viewport, WindowError,
};

use super::create::Game;
use super::display::{CursorKind, with_display};
use super::session::Session;
use crate::assets::texture::Texture;
use crate::base::error::{Error, ErrorKind};
use crate::base::outside::Surroundings;
use crate::systems::input::rumble::Rumbles;
use crate::systems::ui::typing::text_entry;
use crate::world::runtime::{with_resource, with_runtime};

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
    pub fn play(mut self) -> Result<(), Error> {
        self.session.watch_for_crashes();
        self.session.begin(Surroundings::Window)?;
        #[cfg(feature = "audio")]
        with_resource(|output: &mut crate::systems::audio::output::AudioOutput| output.wants_device = true);
        let (outcome, ended) = mpsc::channel();
        let playing = Box::new(Playing { session: self.session, outcome });
        oxel_platform::run(with_display(|display| display.own_size), playing).map_err(|error| {
            let has_no_display = matches!(error, WindowError::NoDisplay(_) | WindowError::MissingLibraries { .. });
            Error::new(if has_no_display { ErrorKind::NoDisplay } else { ErrorKind::Window }, error.to_string())
        })?;
        ended.try_recv().unwrap_or(Ok(()))
    }
}

struct Playing {
    session: Session,
    /// Takes what `play` is to return.
    outcome: Sender<Result<(), Error>>,
}

impl App for Playing {
    fn input(&mut self, event: InputEvent) {
        self.session.input(event);
    }

    fn advance(&mut self, elapsed: Duration) -> bool {
        self.session.advance(elapsed);
        !self.session.has_quit() && self.session.replay_frames_left() != Some(0)
    }

    fn picture(&mut self) -> Picture<'_> {
        self.session.renderer.picture()
    }

    fn resize(&mut self, window: UVec2) {
        self.session.resize(window);
    }

    fn viewport(&self) -> Option<Viewport> {
        self.session.renderer.viewport()
    }

    fn take_appearance(&mut self) -> Option<Appearance> {
        with_display(|display| {
            (!std::mem::replace(&mut display.is_applied, true)).then(|| Appearance {
                title: display.title.clone(),
                is_fullscreen: display.fullscreen,
                icon: display.icon.and_then(image_of),
                cursor: match display.cursor.0 {
                    CursorKind::Arrow => CursorLook::Arrow,
                    CursorKind::Hand => CursorLook::Hand,
                    CursorKind::Crosshair => CursorLook::Crosshair,
                    CursorKind::Hidden => CursorLook::Hidden,
                    CursorKind::Image(texture, hotspot) => {
                        image_of(texture).map_or(CursorLook::Arrow, |image| CursorLook::Image(image, hotspot))
                    }
                },
            })
        })
    }

    fn text_entry(&self) -> Option<TextEntry> {
        with_runtime(text_entry)
    }

    fn take_rumbles(&mut self) -> Vec<Rumble> {
        with_resource(Rumbles::take_unsent)
    }

    fn ask_to_close(&mut self) -> bool {
        self.session.input(InputEvent::CloseRequested);
        self.session.step();
        !self.session.has_quit()
    }

    fn end(mut self: Box<Self>) {
        _ = self.outcome.send(self.session.finish());
    }
}

fn image_of(texture: Texture) -> Option<Image> {
    Some(texture.image().ok()?.with(|bitmap| Image { size: bitmap.size(), bytes: bitmap.to_rgba() }))
}
