//! The state of the game that is current on this thread.
//!
//! It is borrowed only for the length of a closure, and a game's own code never runs inside one.
//! So callbacks may read, write, spawn and destroy as they like.

use std::cell::{Cell, RefCell};

use glam::Vec2;
use oxel_physics::World;

use crate::collision::dispatch::Contacts;
use crate::collision::figures::Figures;
use crate::game::settings::Settings;
use crate::game::stage::Stage;
use crate::hooks::holdings::Holdings;
use crate::hooks::updates::Updates;
use crate::input::state::InputState;
use crate::markup::mount::Mounting;
use crate::random::Generator;
use crate::tree::watch::{self, Watches};
use crate::tree::{NodeId, Tree};
use crate::{Error, ErrorKind};

const EARTH_GRAVITY: Vec2 = Vec2::new(0.0, 980.0);

pub(crate) struct Runtime {
    /// Tells this game's handles from those of earlier ones.
    pub game: u32,
    /// How many steps have begun.
    pub frame: u32,
    pub settings: Settings,
    pub tree: Tree,
    pub physics: World,
    pub figures: Figures,
    pub watches: Watches,
    pub holdings: Holdings,
    pub mounting: Mounting,
    pub updates: Updates,
    pub contacts: Contacts,
    pub input: InputState,
    pub stage: Stage,
    pub random: Generator,
    /// Destroyed nodes that can still be read, until their exit events are delivered.
    pub dead: Vec<NodeId>,
    /// Nothing has changed since the last drawing.
    pub is_drawn: bool,
}

thread_local! {
    static RUNTIME: RefCell<Option<Box<Runtime>>> = const { RefCell::new(None) };
    static GAMES: Cell<u32> = const { Cell::new(0) };
}

/// Makes a new game current.
pub(crate) fn start(settings: Settings) -> Result<(), Error> {
    if try_with_runtime(|_| ()).is_some() {
        let message = "this thread already has a game; drop that one first, or start this one on another thread";
        return Err(Error::new(ErrorKind::SecondGame, message));
    }
    GAMES.set(GAMES.get() + 1);
    RUNTIME.set(Some(Box::new(Runtime {
        game: GAMES.get(),
        frame: 0,
        tree: Tree::new(),
        physics: World::new(EARTH_GRAVITY),
        figures: Figures::default(),
        watches: Watches::default(),
        holdings: Holdings::default(),
        mounting: Mounting::default(),
        updates: Updates::default(),
        contacts: Contacts::default(),
        input: InputState::default(),
        stage: Stage::default(),
        random: Generator::new(settings.seed.unwrap_or_default()),
        dead: Vec::new(),
        is_drawn: false,
        settings,
    })));
    Ok(())
}

/// Frees the current game.
pub(crate) fn stop() {
    drop(RUNTIME.take());
}

/// Uses the current game, if there is one.
#[inline]
pub(crate) fn try_with_runtime<R>(use_runtime: impl FnOnce(&mut Runtime) -> R) -> Option<R> {
    // Unlike `with`, this is inlined into a game's crate.
    RUNTIME.try_with(|runtime| runtime.borrow_mut().as_deref_mut().map(use_runtime)).ok()?
}

/// Uses the current game, where it may be borrowed already: for a message during a panic.
pub(crate) fn peek_runtime<R>(read: impl FnOnce(&Runtime) -> R) -> Option<R> {
    RUNTIME.with(|runtime| runtime.try_borrow().ok()?.as_deref().map(read))
}

/// Uses the current game.
#[inline]
#[track_caller]
pub(crate) fn with_runtime<R>(use_runtime: impl FnOnce(&mut Runtime) -> R) -> R {
    try_with_runtime(use_runtime)
        .expect("this needs a game; call `Headless::new` or `create_game` on this thread first")
}

/// Changes the current game, then tells those who watch what was [touched](Watches::touch).
#[inline]
#[track_caller]
pub(crate) fn change_runtime<R>(change: impl FnOnce(&mut Runtime) -> R) -> R {
    let (result, is_watched) = with_runtime(|runtime| {
        runtime.is_drawn = false;
        (change(runtime), runtime.watches.has_touched())
    });
    if is_watched {
        watch::notify_touched();
    }
    result
}

/// Makes what was done in [`with_runtime`] count as a [change](change_runtime).
pub(crate) fn note_change() {
    change_runtime(|_| ());
}
