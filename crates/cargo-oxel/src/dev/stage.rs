//! The game that the author sees, and putting another in its place.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::{Duration, Instant};

use oxel_live::{Desk, Edit, Entry, Goal, History, Notice, NoticeKind, Order, Report, Standing};

use super::build::{Build, Builder};
use super::launch::{Arrival, Failure};
use super::process::{GameProcess, Heard};
use super::trip::Trip;
use crate::report::{Outcome, status};

/// A game that takes longer to stop or to show is taken to hang.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Stage {
    /// `None` before the first, and once one has died.
    process: Option<GameProcess>,
    /// The one that the history is of.
    pub build: Option<Rc<Build>>,
    history: History,
    /// Those that have been sent, and may not be in the history yet.
    sent: Vec<Edit>,
    desk: Desk,
}

/// What the game asks of the tool.
pub enum Demand {
    Build,
    Restart(Goal),
    End,
}

impl Stage {
    /// Hears the game out up to a time, or to its first demand.
    pub fn attend(&mut self, deadline: Instant) -> Outcome<Option<Demand>> {
        while let Some(process) = &mut self.process {
            match process.listen(deadline)? {
                Heard::Report(Report::NeedsBuild) => {
                    self.sent.clear();
                    return Ok(Some(Demand::Build));
                }
                Heard::Report(Report::Wish(goal)) => return Ok(Some(Demand::Restart(goal))),
                Heard::Report(report) => self.note(report),
                Heard::Ended(ending) if ending.success() => return Ok(Some(Demand::End)),
                Heard::Ended(ending) => {
                    status("Waiting", format_args!("for an edit, as the game has ended with {ending}"));
                    self.process = None;
                }
                Heard::Nothing => return Ok(None),
            }
        }
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        Ok(None)
    }

    /// Sends the game the literals that have changed. Says whether that was all that it takes.
    pub fn send_edits(&mut self) -> bool {
        let (Some(process), Some(build)) = (&self.process, &self.build) else { return false };
        let mut expected = self.history.clone();
        expected.extend(self.sent.iter().cloned().map(Entry::Edit));
        let Some(edits) = build.inputs.edits_for(&expected) else { return false };
        for Edit { site, .. } in &edits {
            status("Changed", format_args!("<{}> at {}:{}", site.tag, site.file.display(), site.tag_spot.0));
        }
        self.sent.extend(edits.iter().cloned());
        process.send(Order::Edit(edits));
        true
    }

    pub fn is_empty(&self) -> bool {
        self.process.is_none()
    }

    pub fn show(&self, notice: Option<Notice>) {
        self.process.iter().for_each(|process| process.send(Order::Notice(notice.clone())));
    }

    /// Puts a build in the game's place. If that fails, the game goes on and says why. Gives whether to go on at all.
    pub fn restart(&mut self, builder: &Builder, build: &Rc<Build>, goal: Goal) -> Outcome<bool> {
        let ControlFlow::Continue(stood) = self.stop()? else { return Ok(false) };
        let mut history = self.history.clone();
        if let Some(old) = self.build.as_ref().filter(|old| !Rc::ptr_eq(old, build)) {
            old.inputs.hand_over(&mut history, &build.inputs);
        }
        let trip = Trip { builder, build, history, desk: self.desk };
        let mut goal = if self.build.is_some() { goal } else { Goal::Afresh };
        loop {
            match trip.to(goal)? {
                Ok(arrival) => return self.take(arrival, build, stood.filter(|_| goal == Goal::Stood)).map(|()| true),
                Err(Failure::Done) if self.process.is_none() => return Ok(false),
                Err(Failure::Done) => self.tell("The game cannot come back.", "it ends at once".to_owned()),
                Err(Failure::Failed(cause)) => self.tell("The game cannot come back.", cause),
            }
            // Without a window there is nobody to ask.
            goal = match goal {
                Goal::Stood | Goal::Back(_) if self.process.is_none() => Goal::SceneStart,
                Goal::SceneStart if self.process.is_none() => Goal::Afresh,
                _ => break,
            };
        }
        self.process.iter().for_each(|process| process.send(Order::GoOn));
        Ok(true)
    }

    /// Has the game stand still, and gives where. It breaks if the author has closed the game meanwhile.
    fn stop(&mut self) -> Outcome<ControlFlow<(), Option<Standing>>> {
        let deadline = Instant::now() + PATIENCE;
        self.process.iter().for_each(|process| process.send(Order::Stop));
        while let Some(process) = &mut self.process {
            match process.listen(deadline)? {
                Heard::Report(Report::Stopped(standing, desk)) => {
                    self.desk = desk;
                    return Ok(ControlFlow::Continue(standing));
                }
                Heard::Report(report) => self.note(report),
                Heard::Ended(ending) if ending.success() => return Ok(ControlFlow::Break(())),
                Heard::Ended(_) | Heard::Nothing => self.process = None,
            }
        }
        Ok(ControlFlow::Continue(None))
    }

    /// Shows a game, and only then ends the one before it.
    fn take(&mut self, arrival: Arrival, build: &Rc<Build>, stood: Option<Standing>) -> Outcome {
        let Arrival { process, history, standing, scene } = arrival;
        let wanted = history.scene.clone();
        let lost_type = history.opening.as_ref().filter(|_| history.frames() == 0).and_then(|scene| scene.lost_type());
        let lost = lost_type.map(|name| format!("only playing up to it can make the `{name}` that it was handed"));
        process.send(Order::GoOn);
        let _earlier = self.process.replace(process);
        self.build = Some(build.clone());
        self.history = History { scene: Some(scene), ..history };
        self.sent.clear();
        status("Playing", format_args!("from frame {}; F12 opens the inspector", self.history.frames()));
        if let Some(difference) = stood.and_then(|stood| stood.difference_to(&standing)) {
            self.history.scene = wanted;
            self.tell("The game has ended up elsewhere.", difference);
        } else if let Some(lost) = lost {
            self.tell("The scene starts without its value.", lost);
        }
        let deadline = Instant::now() + PATIENCE;
        while let Some(Heard::Report(report)) = self.process.as_mut().map(|new| new.listen(deadline)).transpose()? {
            if matches!(report, Report::Shown) {
                break;
            }
            self.note(report);
        }
        Ok(())
    }

    fn tell(&self, title: &str, cause: String) {
        status("Warning", format_args!("{title} {cause}"));
        self.show(Some(Notice::new(NoticeKind::Astray, title, cause)));
    }

    fn note(&mut self, report: Report) {
        match report {
            Report::Played(entries, answers) => {
                self.history.extend(entries);
                self.history.answers.extend(answers);
            }
            Report::Scene(scene) => self.history.scene = Some(scene),
            _ => {}
        }
    }
}
