//! What the arcade knows of each demo.

use oxel::prelude::*;

use crate::DEMOS;
use crate::kit::{Phase, Round};

/// One entry of [`DEMOS`].
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// What the command line calls it, and the name of its scene.
    pub name: &'static str,
    /// What the menu calls it.
    pub title: &'static str,
    /// One line about it.
    pub blurb: &'static str,
    /// Its picture in the menu, drawn around the origin. Its card shows 72 pixels of its height, and as much of its
    /// width as it has room for.
    pub cover: fn() -> Element,
    /// The scene that it starts with, which for most is all of the game.
    pub scene: fn() -> Element,
    /// Makes a player that takes it from its title to a win.
    pub bot: fn() -> Bot,
    /// After how many frames of that player it makes a good picture.
    pub poster_frame: u32,
}

impl Demo {
    /// The demo of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        DEMOS.iter().find(|demo| demo.name == name)
    }
}

/// A scripted player. It may look at the game, but changes it by input alone.
pub struct Bot(Box<dyn FnMut(&mut Headless)>);

impl Bot {
    /// A player whose `act` gives the input for one frame.
    pub fn new(act: impl FnMut(&mut Headless) + 'static) -> Self {
        Self(Box::new(act))
    }

    /// A player that gets past the title by itself, and calls `act` only while the round is under way.
    pub fn in_round(mut act: impl FnMut(&mut Headless, Round) + 'static) -> Self {
        Self::new(move |game| match Round::current() {
            Some(round) if round.phase() == Phase::Title => game.tap(Key::Enter),
            Some(round) if round.is_playing() => act(game, round),
            _ => {}
        })
    }

    /// Plays some frames.
    pub fn play(&mut self, game: &mut Headless, frames: u32) {
        for _ in 0..frames {
            self.0(game);
            game.step(1);
        }
    }

    /// Plays until `is_done` says so, or `limit` frames have run. Says whether it did.
    #[must_use = "false means that it never happened"]
    pub fn play_until(&mut self, game: &mut Headless, limit: u32, mut is_done: impl FnMut() -> bool) -> bool {
        (0..limit).any(|_| {
            self.play(game, 1);
            is_done()
        })
    }
}
