//! A game in a native window.

use std::time::Duration;

use glam::UVec2;
use oxel_platform::{App, Appearance, CursorLook, Image, InputEvent, Picture, Viewport, WindowError};

use super::create::Game;
use super::display::{CursorKind, with_display};
use super::session::Session;
use crate::assets::texture::Texture;
use crate::base::error::{Error, ErrorKind};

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
        crate::world::runtime::with_resource(|output: &mut crate::systems::audio::output::AudioOutput| {
            output.wants_device = true
        });
        oxel_platform::run(with_display(|display| display.own_size), &mut self.session).map_err(|error| {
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

    fn picture(&mut self) -> Picture<'_> {
        self.renderer.picture()
    }

    fn resize(&mut self, window: UVec2) {
        self.resize(window);
    }

    fn viewport(&self) -> Option<Viewport> {
        self.renderer.viewport()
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
}

fn image_of(texture: Texture) -> Option<Image> {
    Some(texture.image().ok()?.with(|bitmap| Image { size: bitmap.size(), bytes: bitmap.to_rgba() }))
}
