//! Runs the inspector as a game of its own. A thread has only one, so on another thread it can touch nothing of the
//! author's. The two take turns.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use glam::UVec2;
use oxel_macros::scene;
use oxel_platform::{InputEvent, Picture, TextEntry, Viewport};

use super::model::{Model, SIZE, THEME};
use super::screen::Screen;
use super::view::{Request, View};
use crate::base::rect::Rect;
use crate::game::control::use_game;
use crate::game::create::create_game;
use crate::game::headless::Headless;
use crate::game::tag::Game;
use crate::systems::ui::typing::text_entry;
use crate::world::runtime::with_runtime;

pub(super) struct Overlay {
    turns: Sender<Turn>,
    results: Receiver<Shown>,
}

/// All that goes into one picture of the window.
pub(super) struct Turn {
    pub view: View,
    pub game_picture: Vec<u8>,
    pub window: UVec2,
    pub events: Vec<InputEvent>,
    pub elapsed: Duration,
}

/// What comes of a turn.
pub(super) struct Shown {
    bytes: Vec<u8>,
    size: UVec2,
    resolution: f32,
    pub viewport: Option<Viewport>,
    pub text_entry: Option<TextEntry>,
    /// Where the game lies.
    pub game_area: Rect,
    /// The part of that which nothing covers.
    pub free_area: Rect,
    pub requests: Vec<Request>,
}

impl Overlay {
    pub fn start() -> Self {
        let ((turns, taken), (shown, results)) = (mpsc::channel(), mpsc::channel());
        // If it cannot start, there are no results.
        _ = std::thread::Builder::new().name("oxel-inspector".to_owned()).spawn(move || serve(&taken, &shown));
        Self { turns, results }
    }

    pub fn show(&self, turn: Turn) -> Option<Shown> {
        self.turns.send(turn).ok().and_then(|()| self.results.recv().ok())
    }
}

impl Shown {
    pub fn picture(&self) -> Picture<'_> {
        Picture { bytes: &self.bytes, size: self.size, resolution: self.resolution, is_smooth: false }
    }
}

fn serve(turns: &Receiver<Turn>, results: &Sender<Shown>) {
    let markup = scene! {
        <Game
            width={SIZE.x}
            height={SIZE.y}
            scaling="expand"
            resolution="window"
            widgetTheme={THEME}
            altEnter={false}
        />
    };
    let mut game = create_game(markup).expect("its props are good").headless();
    use_game().set_debug_key(None);
    let model = Model::new();
    game.mount(scene! { <Screen model={model} /> });
    turns.iter().all(|turn| results.send(take_turn(&mut game, model, turn)).is_ok());
}

fn take_turn(game: &mut Headless, model: Model, turn: Turn) -> Shown {
    model.view.set(turn.view);
    model.game_picture.update(|bytes| *bytes = turn.game_picture);
    game.resize(turn.window.x, turn.window.y);
    turn.events.into_iter().for_each(|event| game.session.input(event));
    game.advance(turn.elapsed);
    let Picture { bytes, size, resolution, .. } = game.session.renderer.picture();
    let mut requests = Vec::new();
    model.requests.update(|made| requests.append(made));
    Shown {
        bytes: bytes.to_vec(),
        size,
        resolution,
        viewport: game.session.renderer.viewport(),
        text_entry: with_runtime(text_entry),
        game_area: model.game_area.get(),
        free_area: model.free_area(),
        requests,
    }
}
