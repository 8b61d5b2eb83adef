//! `cargo oxel dev`: plays a game, and follows the edits to its source. The game follows its assets by itself.

mod build;
mod inputs;
mod launch;
pub mod options;
mod outline;
mod process;
mod stage;
mod trip;

use std::rc::Rc;
use std::time::Instant;

use oxel_live::{Goal, LOOK_INTERVAL, Notice, NoticeKind, Stamp, Watch};

use self::build::{Build, Builder, CompileErrors};
use self::options::DevOptions;
use self::stage::{Demand, Stage};
use crate::report::{Outcome, status};

struct Developer {
    builder: Builder,
    stage: Stage,
    /// The last that has compiled. The stage has an earlier one if this could not come back.
    newest: Option<Rc<Build>>,
    watch: Watch,
    /// It has each file of the workspace, and not only those of the build.
    watches_all: bool,
    /// Present while the source does not compile.
    errors: Option<Notice>,
}

/// Returns when the author closes the game.
pub fn run(options: DevOptions) -> Outcome {
    let (builder, stage, watch) = (Builder::new(options)?, Stage::default(), Watch::default());
    let mut developer = Developer { builder, stage, newest: None, watch, watches_all: false, errors: None };
    let mut demand = Some(Demand::Build);
    loop {
        let goes_on = match demand {
            Some(Demand::End) => false,
            Some(Demand::Build) => developer.rebuild()?,
            Some(Demand::Restart(goal)) => developer.restart(goal)?,
            None if developer.has_news() && !developer.follow_literals() => developer.rebuild()?,
            None => true,
        };
        if !goes_on {
            return Ok(());
        }
        demand = developer.stage.attend(Instant::now() + LOOK_INTERVAL)?;
    }
}

impl Developer {
    fn has_news(&mut self) -> bool {
        // Any file may be what is lacking, and without a game nothing else follows the assets.
        if self.errors.is_some() || self.stage.is_empty() {
            for path in self.builder.files_of_workspace() {
                // One that is new counts as changed.
                let stamp = (!self.watches_all).then(|| Stamp::of(&path)).flatten();
                self.watch.add(path, stamp);
            }
            self.watches_all = true;
        }
        !self.watch.look().is_empty()
    }

    /// Says whether only literals differ from what the game was built from.
    fn follow_literals(&mut self) -> bool {
        if !self.stage.send_edits() {
            return false;
        }
        let shown = self.stage.build.clone();
        let was_behind = self.newest.as_ref().map(Rc::as_ptr) != shown.as_ref().map(Rc::as_ptr);
        if self.errors.take().is_some() || was_behind {
            self.stage.show(None);
            self.newest = shown;
            self.watch_inputs();
        }
        true
    }

    /// Gives whether to go on.
    fn rebuild(&mut self) -> Outcome<bool> {
        self.stage.show(Some(Notice::new(NoticeKind::Progress, "Building", "")));
        // What is saved from here on may be too late for this build.
        let before = Vec::from_iter(self.builder.files_of_workspace().map(|path| (Stamp::of(&path), path)));
        let built = self.builder.build(self.newest.as_deref())?;
        self.errors = None;
        match built {
            Ok(build) => {
                self.newest = Some(Rc::new(build));
                self.watch_inputs();
                self.restart(Goal::Stood)
            }
            Err(CompileErrors(errors)) => {
                status("Waiting", "for an edit, as the game does not compile");
                self.errors = Some(Notice::new(NoticeKind::Mistake, "The game does not compile.", errors));
                self.stage.show(self.errors.clone());
                before.into_iter().for_each(|(stamp, path)| self.watch.add(path, stamp));
                self.watches_all = true;
                Ok(true)
            }
        }
    }

    /// Gives whether to go on.
    fn restart(&mut self, goal: Goal) -> Outcome<bool> {
        let Some(build) = self.newest.clone() else { return Ok(true) };
        let goes_on = self.stage.restart(&self.builder, &build, goal)?;
        self.errors.iter().for_each(|errors| self.stage.show(Some(errors.clone())));
        Ok(goes_on)
    }

    fn watch_inputs(&mut self) {
        (self.watch, self.watches_all) = (Watch::default(), false);
        let stamps = self.newest.iter().flat_map(|build| build.inputs.stamps());
        stamps.for_each(|(path, stamp)| self.watch.add(path.to_owned(), stamp));
    }
}
