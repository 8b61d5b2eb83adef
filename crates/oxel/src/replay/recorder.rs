//! Writes a replay while its game runs.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::panic::Location;
use std::path::{Path, PathBuf};

use oxel_platform::InputEvent;

use super::format::{ENGINE_VERSION, Head, Line};
use crate::random::Seeds;
use crate::runtime::with_runtime;
use crate::warnings::warn;
use crate::{Error, use_game};

/// Keeps nothing back between two of its calls, so that it has nothing to lose in a crash.
pub(crate) struct Recorder {
    path: PathBuf,
    /// Or why it is no longer written.
    file: Result<File, Error>,
    head: Head,
    frames: u32,
    /// What has come for the next frame.
    events: Vec<InputEvent>,
}

impl Recorder {
    /// Starts a file for the current game, which has run no frame.
    pub fn create(path: &Path, seeds: Seeds) -> Result<Self, Error> {
        let head = Head::default();
        let file = File::create(path).and_then(|mut file| write!(file, "{head}").map(|()| file));
        let file = Ok(file.map_err(|cause| Error::unwritable(path, cause))?);
        let mut recorder = Self { path: path.to_owned(), file, head, frames: 0, events: Vec::new() };
        let (title, hash) = with_runtime(|runtime| (runtime.settings.title.clone(), runtime.state_hash()));
        let scene = use_game().scene();
        let notes = [("engine", Some(ENGINE_VERSION)), ("title", Some(&title)), ("scene", scene.as_deref())];
        let notes = notes.into_iter().filter_map(|(name, text)| Some(Line::Note(name, text?)));
        recorder.write(notes.chain([Line::Seeds(seeds), Line::Hash(hash)]));
        Ok(recorder)
    }

    pub fn note(&mut self, event: InputEvent) {
        // The game, too, sees only the last of a run of moves.
        self.events.pop_if(|last| matches!((*last, event), (InputEvent::PointerMoved(_), InputEvent::PointerMoved(_))));
        self.events.push(event);
    }

    /// The input is written before the frame runs, so that a replay repeats a frame that crashes.
    pub fn begin_frame(&mut self) {
        self.frames += 1;
        let events = std::mem::take(&mut self.events);
        self.write(events.into_iter().map(Line::Input).chain([Line::Frame(self.frames)]));
    }

    pub fn end_frame(&mut self) {
        self.write([Line::Hash(with_runtime(|runtime| runtime.state_hash()))]);
    }

    pub fn finish(self) -> Result<(), Error> {
        self.file.map(drop)
    }

    fn write<'a>(&mut self, lines: impl IntoIterator<Item = Line<'a>>) {
        let Ok(file) = &mut self.file else { return };
        let mut text = String::new();
        for line in lines.into_iter().map(|line| line.to_string()) {
            self.head.count(&line);
            text.extend([&line, "\n"]);
        }
        if let Err(cause) = append(file, &text, &self.head) {
            let error = Error::unwritable(&self.path, cause);
            warn(Location::caller(), format!("the recording ends at frame {}, as {error}", self.frames));
            self.file = Err(error);
        }
    }
}

fn append(file: &mut File, lines: &str, head: &Head) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(lines.as_bytes())?;
    file.rewind()?;
    file.write_all(head.to_string().as_bytes())
}
