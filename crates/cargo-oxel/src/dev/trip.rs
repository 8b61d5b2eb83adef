//! The ways to each goal.

use oxel_live::{Desk, Edit, Entry, Goal, History, Start};

use super::build::{Build, Builder};
use super::launch::{Arrival, Failure, launch};
use crate::report::Outcome;

pub struct Trip<'a> {
    pub builder: &'a Builder,
    pub build: &'a Build,
    /// With the sites of that build.
    pub history: History,
    pub desk: Desk,
}

type Attempt = Outcome<Result<Arrival, Failure>>;

impl Trip<'_> {
    pub fn to(&self, goal: Goal) -> Attempt {
        match goal {
            Goal::Stood => self.play(self.history.clone(), true),
            Goal::Back(frames) => self.play(self.history.until(self.history.frames().saturating_sub(frames)), true),
            Goal::SceneStart => self.to_scene_start(),
            Goal::Afresh => self.play(History::afresh(), false),
        }
    }

    /// Playing up to the scene also brings back what the game keeps outside it. Only if that misses does it jump.
    fn to_scene_start(&self) -> Attempt {
        let scene = self.history.scene.clone().unwrap_or_default();
        match self.play(self.history.until(scene.frame), true)? {
            Ok(arrival) if scene.frame == 0 || scene.is_matched_by(&arrival.scene) => Ok(Ok(arrival)),
            Err(failure) if scene.frame == 0 => Ok(Err(failure)),
            missed => {
                drop(missed);
                self.play(self.history.starting_at(&scene), true)
            }
        }
    }

    /// Plays a history, and then the edits that it lacks of the whole one.
    fn play(&self, mut history: History, is_repeat: bool) -> Attempt {
        let shown = history.last_values();
        let lacking = self.history.last_values().into_iter().filter(|(site, value)| shown.get(site) != Some(value));
        let edits = Vec::from_iter(lacking.map(|(site, value)| Edit { site: site.clone(), value: value.clone() }));
        if history.frames() == 0 {
            history.first_values.retain(|old| edits.iter().all(|new| new.site != old.site));
            history.first_values.extend(edits);
        } else {
            history.extend(edits.into_iter().map(Entry::Edit));
        }
        launch(self.builder.command(self.build), Start { history, is_repeat, desk: self.desk })
    }
}
