//! A game that is being edited, as its window sees it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use glam::{IVec2, UVec2};
use oxel_live::{Desk, Edit, Entry, Goal, LOOK_INTERVAL, Notice, NoticeKind, Order, Report};
use oxel_platform::{App, Appearance, InputEvent, Picture, Placement, Rumble, TextEntry, Viewport};

use super::edits::Setting;
use super::inspector::{Command, Control, Inspector};
use super::link::Link;
use super::run::Run;
use super::whereabouts::standing;
use crate::assets::reload::{Change, reload_changed};
use crate::base::error::{Error, ErrorKind};
use crate::game::playing::Playing;
use crate::systems::saves::place::finish_saves;
use crate::systems::saves::snapshot::write_new_saves;
use crate::systems::tiles::reload::reload_levels;
use crate::world::runtime::with_runtime;

pub(crate) struct Editing {
    link: Rc<Link>,
    run: Run,
    inspector: Inspector,
    desk: Desk,
    /// Another build is trying to take its place.
    is_stopped: bool,
    /// Its state is in doubt since, so only its last picture is used.
    has_panicked: bool,
    /// Its window was closed while it could not hear of that.
    is_closed: bool,
    notices: Notices,
    since_look: Duration,
    /// How often its window has let time pass.
    ticks: u64,
}

/// The first that there is shows.
#[derive(Default)]
struct Notices {
    of_tool: Option<Notice>,
    of_panic: Option<Notice>,
    of_value: Option<Notice>,
}

impl Editing {
    /// Comes back to where the game stood, and waits until the tool wants it shown.
    pub fn begin(playing: Playing, link: Rc<Link>) -> Result<Self, Error> {
        let mut run = Run::catch_up(playing, link.clone()).inspect_err(|error| link.report_trouble(error))?;
        run.log.report(Report::Arrived(standing(), run.log.scene.clone()));
        link.orders.recv().map_err(|_| Error::new(ErrorKind::Window, "`cargo oxel dev` has ended; run it again"))?;
        run.release_all();
        Ok(Self {
            desk: link.start.desk,
            link,
            run,
            inspector: Inspector::default(),
            is_stopped: false,
            has_panicked: false,
            is_closed: false,
            notices: Notices::default(),
            since_look: Duration::ZERO,
            ticks: 0,
        })
    }

    /// Uses the game, unless it has panicked. Its window outlasts a panic, to tell of it and to take the next build.
    fn guarded<R>(&mut self, act: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.has_panicked {
            return None;
        }
        let result = catch_unwind(AssertUnwindSafe(|| act(self))).ok();
        if result.is_none() {
            self.has_panicked = true;
            self.notices.of_panic =
                Some(Notice::new(NoticeKind::Astray, "The game has stopped.", self.link.panic.take()));
        }
        result
    }

    /// Says whether the tool is still there.
    fn take_orders(&mut self) -> bool {
        loop {
            match self.link.orders.try_recv() {
                Ok(Order::Edit(edits)) => {
                    if self.guarded(|game| game.edit(edits)) != Some(true) {
                        self.run.log.report(Report::NeedsBuild);
                    }
                }
                Ok(Order::Notice(notice)) => self.notices.of_tool = notice,
                Ok(Order::Stop) => {
                    self.is_stopped = true;
                    _ = catch_unwind(finish_saves);
                    let standing = self.guarded(|_| standing());
                    self.run.log.report(Report::Stopped(standing, self.desk));
                }
                Ok(Order::GoOn | Order::Start(_)) => self.is_stopped = false,
                Err(end) => return end == TryRecvError::Empty,
            }
        }
    }

    /// Says whether all can be made without a build. Otherwise none is.
    fn edit(&mut self, edits: Vec<Edit>) -> bool {
        let is_possible = edits.iter().all(|edit| Setting::of_edit(edit).is_some());
        if is_possible && !edits.is_empty() {
            let outcomes = Vec::from_iter(edits.into_iter().map(|edit| self.run.act(Entry::Edit(edit))));
            self.note_outcome(outcomes.into_iter().collect());
        }
        is_possible
    }

    fn follow_assets(&mut self) {
        let changes = reload_changed();
        if changes.is_empty() {
            return;
        }
        let synced = reload_levels().and(with_runtime(|runtime| {
            runtime.note_change();
            let synced = runtime.refresh(runtime.tree.root);
            synced.map_err(|(id, problem)| problem.in_markup(&runtime.describe(id), runtime.info[id].origin))
        }));
        if changes.iter().any(|change| matches!(change, Ok(Change::NeedsReplay))) {
            self.run.log.report(Report::Wish(Goal::Stood));
        }
        self.note_outcome(changes.into_iter().try_for_each(|change| change.map(drop)).and(synced));
    }

    fn note_outcome(&mut self, outcome: Result<(), Error>) {
        let notice =
            |error: Error| Notice::new(NoticeKind::Mistake, "The game goes on without that change.", error.to_string());
        self.notices.of_value = outcome.inspect_err(|error| eprintln!("oxel: {error}")).err().map(notice);
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Control(control) => self.control(control),
            Command::Act(entry) => {
                _ = self.guarded(|game| {
                    let outcome = game.run.act(entry);
                    game.note_outcome(outcome);
                })
            }
            Command::Refuse(error) => self.note_outcome(Err(error)),
        }
    }

    fn control(&mut self, control: Control) {
        match control {
            Control::Inspect => self.desk.is_inspecting ^= true,
            Control::Pause => self.desk.is_paused ^= true,
            Control::Step => {
                self.desk.is_paused = true;
                self.guarded(|game| (!game.is_stopped).then(|| game.run.step()));
            }
            Control::SlowDown(slowness) => self.desk.slowness = slowness,
            Control::Go(goal) => self.run.log.report(Report::Wish(goal)),
            Control::Dismiss => {
                self.notices.of_tool = None;
                self.notices.of_value = None;
                // The author takes the game as it is.
                self.run.log.report(Report::Scene(self.run.log.scene.clone()));
            }
        }
    }

    fn play(&mut self, elapsed: Duration) {
        self.since_look += elapsed;
        if self.since_look >= LOOK_INTERVAL && !self.is_stopped {
            self.since_look = Duration::ZERO;
            self.follow_assets();
        }
        if !self.is_stopped && !self.desk.is_paused {
            self.run.advance(elapsed / (1 << self.desk.slowness));
        }
        self.run.playing.session.renderer.frame();
    }

    fn notice(&self) -> Option<Notice> {
        let Notices { of_tool, of_panic, of_value } = &self.notices;
        of_tool.as_ref().or(of_panic.as_ref()).or(of_value.as_ref()).cloned()
    }
}

impl App for Editing {
    fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Focus(has_focus) => self.desk.has_focus = has_focus,
            // A game that stands still would never hear of it.
            InputEvent::CloseRequested => self.desk.is_paused = false,
            _ => {}
        }
        if event == InputEvent::CloseRequested && (self.has_panicked || self.is_stopped) {
            self.is_closed = true;
        } else if let Some(event) = self.inspector.route(event) {
            self.guarded(|game| game.run.input(event));
        }
    }

    fn advance(&mut self, elapsed: Duration) -> bool {
        self.ticks += 1;
        // By now the picture of the first has been shown.
        if self.ticks == 2 {
            self.run.log.report(Report::Shown);
        }
        let has_tool = self.take_orders();
        self.guarded(|game| game.play(elapsed));
        let (desk, notice) = (self.desk, self.notice());
        self.guarded(|game| game.inspector.survey(&game.run.log, desk, elapsed));
        let picture = self.run.playing.session.renderer.last_picture();
        for command in self.inspector.show(picture, desk, notice, elapsed) {
            self.obey(command);
        }
        has_tool && !self.is_closed && (self.has_panicked || self.run.playing.session.goes_on())
    }

    fn picture(&mut self) -> Picture<'_> {
        self.inspector.picture().unwrap_or_else(|| self.run.playing.session.renderer.last_picture())
    }

    fn resize(&mut self, window: UVec2) {
        if self.desk.size.replace(window.into()) != Some(window.into()) || self.ticks == 0 {
            self.guarded(|game| game.run.act(Entry::Window(window.into())));
        }
    }

    fn viewport(&self) -> Option<Viewport> {
        self.inspector.viewport().or_else(|| (!self.has_panicked).then(|| self.run.playing.viewport())?)
    }

    fn take_appearance(&mut self) -> Option<Appearance> {
        self.guarded(|game| game.run.playing.take_appearance())?
    }

    fn text_entry(&self) -> Option<TextEntry> {
        self.inspector.text_entry().or_else(|| (!self.has_panicked).then(|| self.run.playing.text_entry())?)
    }

    fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.guarded(|game| game.run.playing.take_rumbles()).unwrap_or_default()
    }

    fn ask_to_close(&mut self) -> bool {
        self.guarded(|game| game.run.playing.ask_to_close()).unwrap_or(false)
    }

    fn placement(&self) -> Option<Placement> {
        let Desk { position, size, has_focus, .. } = self.desk;
        size.map(|size| Placement { position: position.map(IVec2::from), size: size.into(), takes_focus: has_focus })
    }

    fn moved(&mut self, position: IVec2) {
        self.desk.position = Some(position.into());
    }

    fn end(self: Box<Self>) {
        if self.has_panicked {
            _ = catch_unwind(finish_saves);
            // Its cleanups would run on that state.
            std::mem::forget(self.run.playing);
        } else {
            write_new_saves();
            Box::new(self.run.playing).end();
        }
    }
}
