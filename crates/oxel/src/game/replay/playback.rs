//! Feeds a game a replay's input, and compares its state with what was recorded.

use std::cell::Cell;
use std::panic::Location;

use oxel_platform::InputEvent;

use super::file::Replay;
use super::format::{ENGINE_VERSION, VERSION};
use crate::base::error::{Error, ErrorKind};
use crate::base::warnings::warn;
use crate::game::random::Seeds;
use crate::game::scenes::scene_name;
use crate::game::state::GameState;
use crate::game::state_hash::state_hash;
use crate::systems::debug::timings::FrameTimings;
use crate::world::runtime::with_runtime;

pub(crate) struct Playback {
    replay: Replay,
    frames_run: u32,
    events_given: usize,
    first_difference: Option<Error>,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        Self { replay, frames_run: 0, events_given: 0, first_difference: None }
    }

    /// The seed that a window gave the recorded game.
    pub fn reseed(&self) -> Option<u64> {
        self.replay.recording.reseed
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

    /// What the frame that is about to run read from `timings()`, if it did.
    pub fn next_timings(&self) -> Option<FrameTimings> {
        entry(&self.replay.recording.timings, self.frames_run + 1)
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

    /// Compares the game as it is with the recording.
    pub fn compare(&mut self) {
        let recording = &self.replay.recording;
        if self.first_difference.is_none()
            && let Some(hash) = entry(&recording.hashes, self.frames_run)
            && hash != state_hash(recording.coverage())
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
        let recording = &self.replay.recording;
        let own_title = with_runtime(|runtime| recording.as_stored(&runtime.resources.get::<GameState>().title));
        let own_scene = scene_name().map(|name| recording.as_stored(&name));
        let is_not_this_start = |scene: &&str| self.frames_run == 0 && own_scene.as_deref() != Some(scene);
        if title != own_title {
            format!("it was recorded in {title:?}, and this is {own_title:?}; play it in that game")
        } else if let Some(scene) = self.replay.scene().filter(is_not_this_start) {
            format!("it starts in the scene {scene:?}, and this game does not; make that its `defaultScene`")
        } else if engine != ENGINE_VERSION || recording.version < VERSION {
            let is_earlier = recording.version < VERSION || numbers(engine).lt(numbers(ENGINE_VERSION));
            let which = if is_earlier { "an earlier" } else { "another" };
            let versions = format!("Oxel {engine} recorded it, and this is {ENGINE_VERSION}, so ");
            format!(
                "{}it was recorded with {which} Oxel, which may have played this differently; \
                 play it with that one, or record it again",
                if engine == ENGINE_VERSION { "" } else { &versions }
            )
        } else {
            "the game has changed since, or depends on more than `Input` and `Random`; record it again, \
             or look for a clock, a file, a `HashMap`'s order or `f32::sin` in place of `math::sin`"
                .to_owned()
        }
    }
}

fn entry<T: Copy>(by_frame: &[(u32, T)], frame: u32) -> Option<T> {
    by_frame.binary_search_by_key(&frame, |&(frame, _)| frame).ok().map(|index| by_frame[index].1)
}

/// The parts of a version such as `0.10.2`.
fn numbers(version: &str) -> impl Iterator<Item = Option<u32>> {
    version.split('.').map(|part| part.parse().ok())
}

thread_local! {
    /// A game draws random numbers as it mounts, so a replay's seeds must reach it inside `create_game`.
    static SEEDS_TO_REPEAT: Cell<Option<Seeds>> = const { Cell::new(None) };
}

/// The seeds of the replay that is starting a game, if one is.
pub(crate) fn seeds_to_repeat() -> Option<Seeds> {
    SEEDS_TO_REPEAT.get()
}

/// Gives the game that `create` makes the seeds of a replay.
pub(super) fn repeating_seeds<R>(seeds: Seeds, create: impl FnOnce() -> R) -> R {
    /// Keeps the seeds from later games, even if `create` panics.
    struct Forget;
    impl Drop for Forget {
        fn drop(&mut self) {
            SEEDS_TO_REPEAT.set(None);
        }
    }
    let _forget = Forget;
    SEEDS_TO_REPEAT.set(Some(seeds));
    create()
}
