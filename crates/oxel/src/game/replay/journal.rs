//! Keeps a game's input in memory, to make a replay of should it crash.

use oxel_platform::InputEvent;

use super::format::{Head, Line};
use super::recorder::{Step, with_opening_lines};
use crate::base::outside::facts_after;
use crate::game::random::Seeds;
use crate::systems::input::state::push_event;

/// What a journal may take. With both, its replay stays within what can be loaded.
const MAX_BYTES: usize = 64 << 20;
const MAX_FRAMES: u32 = 10_000_000;

/// A frame without input costs it nothing. It has no state hashes, which take as long as a small game's frame.
#[derive(Default)]
pub(crate) struct Journal {
    opening: (Head, String),
    /// What has come for the next frame.
    events: Vec<InputEvent>,
    /// Each with how many frames had begun before it.
    lines: Vec<(u32, Line<'static>)>,
    frames: u32,
    is_full: bool,
}

impl Journal {
    /// For the current game, which has run no frame.
    pub fn start(seeds: Seeds, reseed: Option<u64>) -> Self {
        let (mut head, mut text) = <(Head, String)>::default();
        with_opening_lines(seeds, reseed, |lines| lines.into_iter().for_each(|line| head.add(line, &mut text)));
        Self { opening: (head, text), ..Self::default() }
    }

    pub fn note(&mut self, step: Step) {
        match step {
            Step::Reseeded(seed) => self.lines.push((0, Line::Reseed(seed))),
            Step::Mounted => {}
            Step::Input(event) => push_event(&mut self.events, event),
            Step::FrameBegins => self.begin_frame(),
            Step::FrameEnds(timings) => self.lines.extend(timings.map(|read| (self.frames, Line::Timings(read)))),
        }
    }

    fn begin_frame(&mut self) {
        let frames = self.frames;
        self.lines.extend(self.events.drain(..).map(|event| (frames, Line::Input(event))));
        self.frames = frames.saturating_add(1);
        // The end of a game means nothing without its start, so past the bound all of it goes.
        self.is_full |= size_of_val(&self.lines[..]) > MAX_BYTES || frames >= MAX_FRAMES;
        if self.is_full {
            self.lines = Vec::new();
        }
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The text of its replay, unless the game has run too long for one.
    pub fn replay(&self) -> Option<String> {
        let (mut head, mut text) = (!self.is_full).then(|| self.opening.clone())?;
        facts_after(0).iter().for_each(|fact| head.add(Line::Fact(fact), &mut text));
        let mut lines = self.lines.iter().peekable();
        for frame in 0..=self.frames {
            if frame > 0 {
                head.add(Line::Frame(frame), &mut text);
            }
            while let Some(&(_, line)) = lines.next_if(|(begun, _)| *begun == frame) {
                head.add(line, &mut text);
            }
        }
        Some(format!("{head}{text}"))
    }
}

#[cfg(test)]
mod tests {
    use oxel_platform::Key;

    use super::*;

    #[test]
    fn it_never_grows_far_past_its_bound() {
        let (mut journal, mut most) = (Journal::default(), 0);
        for frame in 0..2_000_000 {
            journal.note(Step::Input(InputEvent::Key(Key::A, frame % 2 == 0)));
            journal.note(Step::FrameBegins);
            most = most.max(size_of_val(&journal.lines[..]));
        }
        assert!(most > MAX_BYTES / 2 && most <= MAX_BYTES && journal.replay().is_none(), "{most}");
    }
}
