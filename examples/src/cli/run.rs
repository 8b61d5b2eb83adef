//! One run of the arcade, in a window or without.

use std::path::PathBuf;

use oxel::prelude::*;
use oxel_demos::{Bot, DEMOS, Demo, arcade};

/// How long the menu runs headless, which is enough for it to settle.
const MENU_FRAMES: u32 = 60;

#[derive(Default)]
pub struct Run {
    /// Without one, it starts where its replay does, or at the menu.
    pub demo: Option<&'static Demo>,
    pub is_headless: bool,
    /// It may replace any file.
    pub is_forced: bool,
    pub frames: Option<u32>,
    pub seed: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub gif: Option<PathBuf>,
}

impl Run {
    /// Gives the path of the picture that it saved, if it did.
    pub fn play(mut self) -> Result<Option<PathBuf>, Error> {
        let replay = self.replay.as_ref().map(Replay::load).transpose()?;
        self.demo = self.demo.or_else(|| Demo::named(replay.as_ref()?.scene()?));
        if !self.is_headless {
            match self.start(replay.as_ref(), Random::fresh_seed())?.play() {
                Err(error) if error.kind() == ErrorKind::NoDisplay => eprintln!("No window: {error}."),
                outcome => return outcome.map(|()| None),
            }
            // Nobody can choose from the menu.
            self.demo = self.demo.or(DEMOS.first().filter(|_| replay.is_none()));
            let name = self.demo.map_or("arcade", |demo| demo.name);
            self.screenshot = Some(std::env::temp_dir().join(format!("oxel-{name}.png")));
        }
        self.play_headless(replay.as_ref())?;
        Ok(self.screenshot)
    }

    fn start(&self, replay: Option<&Replay>, default_seed: u64) -> Result<Game, Error> {
        let create = || arcade(self.demo, self.seed.unwrap_or(default_seed));
        let mut game = replay.map_or_else(create, |replay| replay.start(create))?;
        if self.is_forced {
            game = game.force_overwrite();
        }
        // First, so that a failure here leaves no empty replay in the way of the next try.
        if let Some(path) = &self.gif {
            game = game.record_gif(path)?;
        }
        if let Some(path) = &self.record {
            game = game.record(path)?;
        }
        Ok(game)
    }

    fn play_headless(&self, replay: Option<&Replay>) -> Result<(), Error> {
        let mut game = self.start(replay, 0)?.headless();
        let (mut player, length, played) = match (replay, self.demo) {
            (Some(replay), _) => (Bot::new(|_| {}), replay.frames(), "the replay"),
            (None, Some(demo)) => ((demo.bot)(), demo.poster_frame, "a scripted run"),
            (None, None) => (Bot::new(|_| {}), MENU_FRAMES, "the menu"),
        };
        let frames = self.frames.unwrap_or(length);
        player.play(&mut game, frames);
        if let Some(path) = &self.screenshot {
            game.save_png(path)?;
        }
        let hash = game.state_hash();
        game.finish()?;
        eprintln!("Played {frames} frames of {played}, to the state hash {hash:016x}.");
        Ok(())
    }
}
