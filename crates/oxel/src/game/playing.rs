//! A game as its window sees it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use glam::UVec2;
use oxel_platform::{App, Appearance, CursorLook, Image, InputEvent, Picture, Rumble, TextEntry, Viewport};

use super::display::{CursorKind, with_display};
use super::session::Session;
use crate::assets::texture::Texture;
use crate::base::error::Error;
use crate::systems::input::rumble::Rumbles;
use crate::systems::ui::typing::text_entry;
use crate::world::runtime::{with_resource, with_runtime};

pub(super) struct Playing {
    pub session: Session,
    /// Takes what `play` is to return.
    pub outcome: Sender<Result<(), Error>>,
}

impl Playing {
    /// Has the game's first sound open the device.
    pub fn turn_sound_on(&self) {
        #[cfg(feature = "audio")]
        with_resource(|output: &mut crate::systems::audio::output::AudioOutput| output.wants_device = true);
    }
}

impl App for Playing {
    fn input(&mut self, event: InputEvent) {
        self.session.input(event);
    }

    fn advance(&mut self, elapsed: Duration) -> bool {
        self.session.advance(elapsed);
        self.session.goes_on()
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
