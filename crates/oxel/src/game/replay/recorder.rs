//! Writes a replay while its game runs.

use std::io;
use std::path::Path;

use oxel_files::{OutputFile, Overwrite};
use oxel_platform::InputEvent;

use super::format::{ENGINE_VERSION, Head, Line, is_replay, quoted};
use crate::base::error::Error;
use crate::base::outside::facts_after;
use crate::game::output::Output;
use crate::game::random::Seeds;
use crate::game::scenes::scene_name;
use crate::game::state::GameState;
use crate::game::state_hash::{Coverage, state_hash};
use crate::systems::debug::timings::FrameTimings;
use crate::systems::input::state::push_event;
use crate::world::runtime::with_runtime;

/// Something that a replay must hold.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Reseeded(u64),
    /// The game has been mounted with its true numbers and saves.
    Mounted,
    Input(InputEvent),
    FrameBegins,
    /// With the timings that it read, if it did.
    FrameEnds(Option<FrameTimings>),
}

/// Keeps nothing back between two of its calls, so that it has nothing to lose in a crash.
pub(crate) struct Recorder {
    output: Output,
    written: Written,
    frames: u32,
    /// What has come for the next frame.
    events: Vec<InputEvent>,
    /// How many have been written.
    facts: usize,
    has_named_scene: bool,
}

/// What the file holds so far.
#[derive(Default)]
struct Written {
    head: Head,
    /// Of all that follows the head.
    length: u64,
}

impl Recorder {
    pub const OWN_KIND: Overwrite = Overwrite::Only(is_replay);

    /// Starts a file for the current game, which has run no frame. One that is there stays until a frame has run.
    pub fn create(path: &Path, overwrite: Overwrite, seeds: Seeds, reseed: Option<u64>) -> Result<Self, Error> {
        let mut written = Written::default();
        let output = Output::create(path, overwrite, |file| {
            with_first_lines(seeds, reseed, |lines| written.append(file, lines))?;
            // With nothing to lose, even a crash in the first frame leaves its replay.
            if file.is_path_free() { file.publish() } else { Ok(()) }
        })?;
        Ok(Self { output, written, frames: 0, events: Vec::new(), facts: 0, has_named_scene: false })
    }

    pub fn note(&mut self, step: Step) {
        self.write_facts();
        match step {
            Step::Reseeded(seed) => self.write([Line::Reseed(seed)]),
            Step::Mounted => {
                let scene = scene_name().filter(|_| !self.has_named_scene).as_deref().map(quoted);
                self.has_named_scene |= scene.is_some();
                self.write(scene.iter().map(|scene| Line::Note("scene", scene)).chain([hash()]));
            }
            Step::Input(event) => push_event(&mut self.events, event),
            // The input is written before the frame runs, so that a replay repeats a frame that crashes.
            Step::FrameBegins => {
                self.frames += 1;
                let events = std::mem::take(&mut self.events);
                self.write(events.into_iter().map(Line::Input).chain([Line::Frame(self.frames)]));
            }
            Step::FrameEnds(timings) => {
                self.write(timings.map(Line::Timings).into_iter().chain([hash()]));
                self.output.write(OutputFile::publish);
            }
        }
    }

    /// After a panic this still adds what the last frame has learned.
    pub fn finish(mut self) -> Result<(), Error> {
        self.write_facts();
        self.output.close()
    }

    fn write_facts(&mut self) {
        let facts = facts_after(self.facts);
        if !facts.is_empty() {
            self.facts += facts.len();
            self.write(facts.iter().map(Line::Fact));
        }
    }

    fn write<'a>(&mut self, lines: impl IntoIterator<Item = Line<'a>>) {
        self.output.write(|file| self.written.append(file, lines));
    }
}

/// Lends the lines that a replay starts with, before its game is mounted.
fn with_first_lines<R>(seeds: Seeds, reseed: Option<u64>, take: impl FnOnce(Vec<Line<'_>>) -> R) -> R {
    let (engine, title) =
        (quoted(ENGINE_VERSION), with_runtime(|runtime| quoted(&runtime.resources.get::<GameState>().title)));
    let lines = [Line::Note("engine", &engine), Line::Note("title", &title), Line::Seeds(seeds)];
    take(lines.into_iter().chain(reseed.map(Line::Reseed)).collect())
}

/// Likewise with those of the mount.
#[cfg(feature = "window")]
pub(super) fn with_opening_lines<R>(seeds: Seeds, reseed: Option<u64>, take: impl FnOnce(Vec<Line<'_>>) -> R) -> R {
    let scene = scene_name().as_deref().map(quoted);
    with_first_lines(seeds, reseed, |first| {
        take(first.into_iter().chain(scene.iter().map(|scene| Line::Note("scene", scene))).chain([hash()]).collect())
    })
}

fn hash() -> Line<'static> {
    Line::Hash(state_hash(Coverage::SceneAndTexts))
}

impl Written {
    fn append<'a>(&mut self, file: &mut OutputFile, lines: impl IntoIterator<Item = Line<'a>>) -> io::Result<()> {
        let mut text = String::new();
        lines.into_iter().for_each(|line| self.head.add(line, &mut text));
        let head = self.head.to_string();
        file.write_at(head.len() as u64 + self.length, text.as_bytes())?;
        self.length += text.len() as u64;
        file.write_at(0, head.as_bytes())
    }
}
