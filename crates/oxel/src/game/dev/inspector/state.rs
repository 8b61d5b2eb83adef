//! The inspector as the game's thread sees it.

use std::mem::take;
use std::time::Duration;

use oxel_live::{Desk, Entry, Literal, Notice};
use oxel_platform::{InputEvent, Picture, TextEntry, Viewport};
use rustc_hash::FxHashSet;

use super::overlay::{Overlay, Shown, Turn};
use super::routing::Router;
use super::survey::{contacts, node_at, outline, picked, rows};
use super::view::{Control, Request, View};
use crate::base::error::{Error, ErrorKind};
use crate::base::warnings::all_warnings;
use crate::game::dev::edits::Setting;
use crate::game::dev::run::Log;
use crate::game::dev::whereabouts::name_of;
use crate::tree::node::NodeId;
use crate::world::node::Node;
use crate::world::runtime::with_runtime;

/// How often the tree and the props are read anew. Numbers that change faster cannot be read.
const SURVEY_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Inspector {
    /// It is started by the first thing that it has to show.
    overlay: Option<Overlay>,
    /// Present while it has anything to show.
    shown: Option<Shown>,
    router: Router,
    view: View,
    open: FxHashSet<NodeId>,
    picked: Option<NodeId>,
    /// Those that are about nodes wait for the next survey, which a game that has panicked never gets.
    waiting: Vec<Request>,
    commands: Vec<Command>,
    until_survey: Duration,
}

/// What the author asks of the game.
pub(crate) enum Command {
    Control(Control),
    Act(Entry),
    /// What was typed is of no use.
    Refuse(Error),
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            overlay: None,
            shown: None,
            router: Router::default(),
            view: View { is_picking: true, ..View::default() },
            open: FxHashSet::default(),
            picked: None,
            waiting: Vec::new(),
            commands: Vec::new(),
            until_survey: Duration::ZERO,
        }
    }
}

impl Inspector {
    /// Gives what the game is to hear of an event.
    pub fn route(&mut self, event: InputEvent) -> Option<InputEvent> {
        self.router.route(event, &self.view, self.shown.as_ref())
    }

    /// Reads the game.
    pub fn survey(&mut self, log: &Log, desk: Desk, elapsed: Duration) {
        self.view.game_size = with_runtime(|runtime| runtime.size.as_vec2());
        if !desk.is_inspecting {
            return;
        }
        self.picked.take_if(|&mut id| with_runtime(|runtime| !runtime.tree.is_alive(id)));
        take(&mut self.waiting).into_iter().for_each(|request| self.take_about_node(request));
        self.view.frame = log.frames;
        self.view.outline = self.picked.map(|id| with_runtime(|runtime| outline(runtime, id))).unwrap_or_default();
        self.until_survey = self.until_survey.saturating_sub(elapsed);
        if self.until_survey.is_zero() {
            self.until_survey = SURVEY_INTERVAL;
            self.view.picked = self.picked_node().map(picked);
            self.view.timings = log.timings.iter().copied().collect();
            self.view.warnings = all_warnings();
            with_runtime(|runtime| {
                self.open.retain(|&id| runtime.tree.is_alive(id));
                self.view.rows = rows(runtime, &self.open, self.picked);
                self.view.contacts = contacts(runtime, self.picked);
            });
        }
    }

    /// Makes the window's picture from the game's, if there is anything to add to that.
    pub fn show(&mut self, game: Picture<'_>, desk: Desk, notice: Option<Notice>, elapsed: Duration) -> Vec<Command> {
        let window = desk.size.filter(|size| !size.contains(&0) && (desk.is_inspecting || notice.is_some()));
        self.view.desk = desk;
        self.view.notice = notice;
        self.view.picture_size = game.size;
        self.shown = window.and_then(|window| {
            let (view, events) = (self.view.clone(), take(&mut self.router.events));
            let turn = Turn { view, game_picture: game.bytes.to_vec(), window: window.into(), events, elapsed };
            self.overlay.get_or_insert_with(Overlay::start).show(turn)
        });
        let of_overlay = self.shown.as_mut().map(|shown| take(&mut shown.requests)).unwrap_or_default();
        take(&mut self.router.requests).into_iter().chain(of_overlay).for_each(|request| self.take(request));
        take(&mut self.commands)
    }

    pub fn picture(&self) -> Option<Picture<'_>> {
        self.shown.as_ref().map(Shown::picture)
    }

    pub fn viewport(&self) -> Option<Viewport> {
        self.shown.as_ref()?.viewport
    }

    pub fn text_entry(&self) -> Option<TextEntry> {
        self.shown.as_ref()?.text_entry.clone()
    }

    fn take(&mut self, request: Request) {
        self.until_survey = Duration::ZERO;
        match request {
            Request::Control(control) => self.commands.push(Command::Control(control)),
            Request::Picking(is_on) => self.view.is_picking = is_on,
            Request::Pick(_) | Request::PickAt(_) | Request::Fold(_) | Request::Set(..) => self.waiting.push(request),
        }
    }

    fn take_about_node(&mut self, request: Request) {
        match request {
            Request::Pick(key) => self.pick(Some(NodeId::from_key(key))),
            Request::PickAt(point) => self.pick(with_runtime(|runtime| node_at(runtime, point))),
            Request::Fold(key) if !self.open.remove(&NodeId::from_key(key)) => {
                _ = self.open.insert(NodeId::from_key(key))
            }
            Request::Set(prop, typed) => self.commands.extend(self.picked_node().map(|node| set(node, prop, typed))),
            _ => {}
        }
    }

    fn pick(&mut self, id: Option<NodeId>) {
        with_runtime(|runtime| {
            self.picked = id.filter(|&id| runtime.tree.is_alive(id));
            self.open.extend(self.picked.into_iter().flat_map(|id| runtime.tree.lineage(id).skip(1)));
        });
    }

    fn picked_node(&self) -> Option<Node> {
        self.picked.map(|id| with_runtime(|runtime| runtime.handle(id)))
    }
}

/// What is no literal is taken for a string without its quotes.
fn set(node: Node, prop: &str, typed: String) -> Command {
    let mut readings = Literal::read(&typed).into_iter().chain([Literal::Text(typed.clone())]);
    match readings.find(|value| Setting::new(node.tag(), prop, value).is_some()) {
        Some(value) => Command::Act(Entry::Set(name_of(node), prop.to_owned(), value)),
        None => {
            let message = format!("`{prop}` cannot be {typed:?}; type its value as markup would, without the braces");
            Command::Refuse(Error::new(ErrorKind::BadValue, message))
        }
    }
}
