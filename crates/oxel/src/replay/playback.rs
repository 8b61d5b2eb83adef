//! Feeds a game a replay's input, and compares its state with what was recorded.

use std::panic::Location;

use oxel_platform::InputEvent;

use super::Replay;
use super::format::{ENGINE_VERSION, on_one_line};
use crate::runtime::with_runtime;
use crate::warnings::warn;
use crate::{Error, ErrorKind, use_game};

pub(crate) struct Playback {
    replay: Replay,
    frames_run: u32,
    events_given: usize,
    first_difference: Option<Error>,
}

impl Playback {
    /// Starts on the current game, which has run no frame.
    pub fn start(replay: Replay) -> Self {
        let mut playback = Self { replay, frames_run: 0, events_given: 0, first_difference: None };
        playback.compare();
        playback
    }

    pub fn frames_left(&self) -> u32 {
        self.replay.frames() - self.frames_run
    }

    /// The next of the events that came before the frame that is about to run.
    pub fn next_event(&mut self) -> Option<InputEvent> {
        let next = self.replay.recording.events.get(self.events_given);
        let &(_, event) = next.filter(|&&(frames_before, _)| frames_before == self.frames_run)?;
        self.events_given += 1;
        Some(event)
    }

    pub fn end_frame(&mut self) {
        if self.frames_left() > 0 {
            self.frames_run += 1;
            self.compare();
        }
    }

    /// Whether every frame so far was as recorded.
    pub fn verdict(&self) -> Result<(), Error> {
        self.first_difference.clone().map_or(Ok(()), Err)
    }

    fn compare(&mut self) {
        let hashes = &self.replay.recording.hashes;
        if self.first_difference.is_none()
            && let Ok(index) = hashes.binary_search_by_key(&self.frames_run, |&(frame, _)| frame)
            && hashes[index].1 != with_runtime(|runtime| runtime.state_hash())
        {
            let message = format!(
                "the replay \"{}\" first differs at frame {} of {}: {}",
                self.replay.name,
                self.frames_run,
                self.replay.frames(),
                self.likely_cause()
            );
            warn(Location::caller(), message.clone());
            self.first_difference = Some(Error::new(ErrorKind::ReplayDiffers, message));
        }
    }

    fn likely_cause(&self) -> String {
        let (title, engine) = (self.replay.title(), self.replay.engine_version());
        let own_title = with_runtime(|runtime| on_one_line(&runtime.settings.title));
        let own_scene = use_game().scene().as_deref().map(on_one_line);
        let is_not_this_start = |scene: &&str| self.frames_run == 0 && own_scene.as_deref() != Some(scene);
        if title != own_title {
            format!("it was recorded in {title:?}, and this is {own_title:?}; play it in that game")
        } else if let Some(scene) = self.replay.scene().filter(is_not_this_start) {
            format!("it starts in the scene {scene:?}, and this game does not; make that its `defaultScene`")
        } else if engine != ENGINE_VERSION {
            format!("Oxel {engine} recorded it, and this is {ENGINE_VERSION}; play it with that, or record it again")
        } else {
            "the game has changed since, or depends on more than `Input` and `Random`; \
             record it again, or look for a clock, a file or a `HashMap`'s order"
                .to_owned()
        }
    }
}
