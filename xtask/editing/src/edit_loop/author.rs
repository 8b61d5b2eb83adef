//! The tool on a virtual display, and what an author sees of it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use image::{Rgb, RgbImage};
use xtask_support::machine::need_packages;
use xtask_support::process::{Outcome, Process, ensure, output, pause, until};
use xtask_support::screen::{VirtualScreen, is_alike};

use crate::game::NewGame;

pub struct Author<'a> {
    // The game ends with the tool, and that before the screen.
    tool: Process,
    pub game: &'a NewGame,
    pub screen: VirtualScreen,
    log: PathBuf,
    pub data: PathBuf,
    pub screenshots: PathBuf,
    /// The one that is played in.
    window: String,
}

/// The corners of the box around all pixels of a colour.
pub type Extent = [[u32; 2]; 2];

/// Builds `cargo oxel`.
pub fn tool(game: &NewGame) -> Outcome<Command> {
    output(Command::new(env!("CARGO")).current_dir(&game.root).args(["build", "--package", "cargo-oxel"]))?;
    Ok(game.command(game.root.join("target/debug/cargo-oxel")))
}

impl<'a> Author<'a> {
    /// `before_window` gets the tool's log.
    pub fn start(game: &'a NewGame, before_window: impl FnOnce(&Path) -> Outcome) -> Outcome<Self> {
        need_packages(&["xvfb", "xdotool", "libxcursor1", "libxi6", "libx11-xcb1", "libxkbcommon-x11-0"])?;
        output(game.command(env!("CARGO")).args(["build", "--features", "oxel/dev"]))?;
        let (screen, data) = (VirtualScreen::start(&game.empty_folder("screen")?)?, game.empty_folder("data")?);
        let (log, mut command) = (game.scratch.join("dev.log"), tool(game)?);
        screen.show(&mut command).arg("dev").env("XDG_DATA_HOME", &data).stderr(File::create(&log)?);
        let (tool, screenshots) = (Process::start(&mut command)?, game.empty_folder("screenshots")?);
        before_window(&log)?;
        let window = screen.turn_to(NewGame::NAME)?;
        Ok(Self { tool, game, screen, log, data, screenshots, window })
    }

    /// How often the tool has printed some words.
    pub fn count_in_log(&self, words: &str) -> Outcome<usize> {
        Ok(fs::read_to_string(&self.log)?.matches(words).count())
    }

    pub fn builds(&self) -> Outcome<usize> {
        self.count_in_log(&format!("Compiling {}", NewGame::NAME))
    }

    pub fn hold(&self, key: &str, seconds: &str) -> Outcome {
        self.screen.xdotool(&["keydown", key, "sleep", seconds, "keyup", key, "sleep", "0.3"]).map(drop)
    }

    /// At a pixel of the window.
    pub fn click(&self, [x, y]: [u32; 2]) -> Outcome {
        let [x, y] = [x, y].map(|number| number.to_string());
        self.screen
            .xdotool(&["mousemove", "--window", &self.window, &x, &y, "sleep", "0.2", "click", "1", "sleep", "0.3"])
            .map(drop)
    }

    pub fn place_window(&self) -> Outcome {
        self.screen
            .xdotool(&[
                "windowmove",
                &self.window,
                "120",
                "80",
                "windowsize",
                &self.window,
                "960",
                "540",
                "sleep",
                "0.5",
            ])
            .map(drop)
    }

    /// Takes screenshots until `look` finds something in one. The last is saved under `name`.
    pub fn sees<T>(&self, name: &str, look: impl Fn(&RgbImage) -> Option<T>) -> Outcome<T> {
        let mut last = RgbImage::new(1, 1);
        let found = until(name, || {
            last = self.screen.screenshot()?;
            Ok(look(&last))
        });
        last.save(self.screenshots.join(name).with_extension("png"))?;
        found
    }

    /// Waits for a colour, and gives where it is and how many seconds that took.
    pub fn sees_color(&self, name: &str, color: u32) -> Outcome<(Extent, f32)> {
        let start = Instant::now();
        self.sees(name, |picture| Some((extent_of(picture, color)?, start.elapsed().as_secs_f32())))
    }

    /// Checks that something neither builds nor starts the game anew.
    pub fn in_place<T>(&self, act: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let builds = self.builds()?;
        let result = act()?;
        ensure(self.builds()? == builds && self.screen.windows(NewGame::NAME) == [&*self.window], "the same program")?;
        Ok(result)
    }

    /// Waits until another window has taken the place of the game's, and gives how many seconds that took.
    pub fn sees_new_window(&mut self) -> Outcome<f32> {
        let start = Instant::now();
        let is_replaced =
            || Ok(matches!(&self.screen.windows(NewGame::NAME)[..], [only] if *only != self.window).then_some(()));
        until("another window", is_replaced)?;
        let seconds = start.elapsed().as_secs_f32();
        self.window = self.screen.turn_to(NewGame::NAME)?;
        pause(300);
        Ok(seconds)
    }

    pub fn close(mut self) -> Outcome {
        self.hold("q", "0.1")?;
        ensure(self.tool.wait()?, "the tool to end well with the game")
    }
}

pub fn extent_of(picture: &RgbImage, color: u32) -> Option<Extent> {
    let [_, red, green, blue] = color.to_be_bytes();
    let pixels = picture.enumerate_pixels().filter(|(.., pixel)| is_alike(pixel, Rgb([red, green, blue])));
    let join =
        |[min, max]: Extent, [[x, y], _]: Extent| [[min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]];
    pixels.map(|(x, y, _)| [[x, y]; 2]).reduce(join)
}
