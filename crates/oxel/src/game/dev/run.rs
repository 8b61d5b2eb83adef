//! A game whose history is kept. All that changes it goes through here, whether that is new or is being played again.

use std::collections::VecDeque;
use std::mem::take;
use std::rc::Rc;
use std::time::Duration;

use oxel_live::{Entry, Report, SceneStart};
use oxel_platform::{App, InputEvent};

use super::edits::Setting;
use super::link::Link;
use super::whereabouts::{node_named, scene_start};
use crate::assets::reload::accept_plain_files;
use crate::base::error::{Error, ErrorKind};
use crate::base::outside::Surroundings;
use crate::base::repeat::{end_repeating, start_remembering, take_new_answers};
use crate::game::playing::Playing;
use crate::game::scenes::Scenes;
use crate::game::session::Session;
use crate::game::timings::Timings;
use crate::systems::debug::timings::FrameTimings;
use crate::systems::saves::place::keep_saved_values;
use crate::systems::saves::snapshot::SAVE_TOPICS;
use crate::world::runtime::with_resource;

/// The timings of so many frames are kept.
pub(super) const KEPT_TIMINGS: usize = 160;

/// The tool hears of frames in which nothing else happens in lots of so many.
const FRAMES_A_REPORT: u32 = 30;

pub(super) struct Run {
    pub playing: Playing,
    pub log: Log,
    /// For each key, button, stick and finger that is held, the event that lets it go.
    releases: Vec<InputEvent>,
}

pub(super) struct Log {
    link: Rc<Link>,
    unsent: Vec<Entry>,
    pub frames: u32,
    pub scene: SceneStart,
    /// The latest last.
    pub timings: VecDeque<FrameTimings>,
}

impl Run {
    /// Plays the game's history, without a picture or a sound.
    pub fn catch_up(mut playing: Playing, link: Rc<Link>) -> Result<Self, Error> {
        let history = &link.start.history;
        start_remembering(&history.answers, link.start.is_repeat);
        playing.session.begin(Surroundings::Window)?;
        with_resource(|scenes: &mut Scenes| scenes.saves_at_start = None);
        let (scene, timings) = (scene_start(0, Vec::new()), VecDeque::new());
        let log = Log { link: link.clone(), unsent: Vec::new(), frames: 0, scene, timings };
        let mut run = Self { playing, log, releases: Vec::new() };
        for entry in &history.entries {
            // An edit that another build has taken may be wrong in this one.
            _ = run.act(entry.clone());
            run.log.unsent.clear();
            if !run.playing.session.goes_on() {
                return Err(Error::new(ErrorKind::ReplayDiffers, format!("it quits in frame {}", run.log.frames)));
            }
        }
        keep_saved_values();
        end_repeating(&SAVE_TOPICS);
        accept_plain_files();
        run.playing.take_rumbles();
        run.playing.turn_sound_on();
        Ok(run)
    }

    /// Makes something happen. After an error it has not, and is no part of the history.
    pub fn act(&mut self, entry: Entry) -> Result<(), Error> {
        let session = &mut self.playing.session;
        match &entry {
            Entry::Input(line) => {
                InputEvent::parse(line).inspect(|&event| self.input(event));
                return Ok(());
            }
            &Entry::Frames(count) => {
                (0..count).for_each(|_| self.log.step(session));
                return Ok(());
            }
            &Entry::Window(size) => session.resize(size.into()),
            Entry::Edit(edit) => Setting::of_edit(edit).map_or(Ok(()), |setting| setting.give_to_all(&edit.site))?,
            Entry::Set(name, prop, value) => {
                let found = node_named(name).and_then(|node| Some((node, Setting::new(node.tag(), prop, value)?)));
                found.map_or(Ok(()), |(node, setting)| setting.give_to(node))?;
            }
        }
        self.log.unsent.push(entry);
        Ok(())
    }

    pub fn input(&mut self, event: InputEvent) {
        self.releases.retain(|&release| release != event);
        self.releases.extend(release_of(event).filter(|release| *release != event && !self.releases.contains(release)));
        self.log.unsent.push(Entry::Input(event.to_string()));
        self.playing.session.input(event);
    }

    /// For a window that will not hear of the end of what was held in the one before it.
    pub fn release_all(&mut self) {
        take(&mut self.releases).into_iter().for_each(|event| self.input(event));
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let before = self.log.scene.frame;
        self.playing.session.advance_by(elapsed, |session| self.log.step(session));
        self.log.report_news(before);
    }

    pub fn step(&mut self) {
        let before = self.log.scene.frame;
        self.log.step(&mut self.playing.session);
        self.log.report_news(before);
    }
}

impl Log {
    /// Sends a report, after all of the history that the tool lacks.
    pub fn report(&mut self, report: Report) {
        self.flush();
        self.link.send(report);
    }

    fn step(&mut self, session: &mut Session) {
        // It counts even if it panics, so that its saves are not written again.
        match self.unsent.last_mut() {
            Some(Entry::Frames(count)) => *count += 1,
            _ => self.unsent.push(Entry::Frames(1)),
        }
        self.frames += 1;
        session.step();
        if let Some(saves) = with_resource(|scenes: &mut Scenes| scenes.saves_at_start.take()) {
            self.scene = scene_start(self.frames, saves);
        }
        self.timings.push_back(with_resource(|timings: &mut Timings| timings.measured));
        self.timings.drain(..self.timings.len().saturating_sub(KEPT_TIMINGS));
    }

    fn report_news(&mut self, earlier_scene_frame: u32) {
        if self.scene.frame != earlier_scene_frame {
            self.report(Report::Scene(self.scene.clone()));
        } else if !matches!(self.unsent[..], [] | [Entry::Frames(..FRAMES_A_REPORT)]) {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.link.send(Report::Played(take(&mut self.unsent), take_new_answers()));
    }
}

fn release_of(event: InputEvent) -> Option<InputEvent> {
    Some(match event {
        InputEvent::Key(key, _) => InputEvent::Key(key, false),
        InputEvent::Mouse(button, _) => InputEvent::Mouse(button, false),
        InputEvent::Gamepad(pad, button, _) => InputEvent::Gamepad(pad, button, false),
        InputEvent::Stick(pad, axis, _) => InputEvent::Stick(pad, axis, 0.0),
        InputEvent::Touch(finger, _) => InputEvent::TouchEnded(finger),
        _ => return None,
    })
}
