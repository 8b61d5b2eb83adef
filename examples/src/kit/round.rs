//! The state of play that a [`Cabinet`](super::Cabinet) shares with its level.

use oxel::prelude::*;

/// How many seconds the level runs on after a win or a loss, so that the player sees what happened.
const AFTERMATH: f32 = 1.0;

pub(super) const ROUND: Context<Round> = create_context(|| panic!("`use_round` needs a <Cabinet> above it"));

/// Where a round is. The game is paused in all but `Playing` and `Ending`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The title waits for the player.
    Title,
    /// The round is under way.
    Playing,
    /// The player has paused it.
    Paused,
    /// It is decided, and its banner is about to show.
    Ending,
    /// The banner of a win shows.
    Won,
    /// The banner of a loss shows.
    Lost,
}

/// Lets a level end its round, and a bot or a test see how that stands.
#[derive(Clone, Copy)]
pub struct Round {
    pub(super) phase: Signal<Phase>,
    /// What the last banner says about the win or the loss.
    pub(super) remark: Signal<String>,
    pub(super) best: Signal<u32>,
    /// Holds the level, and nothing else.
    pub(super) stage: Group,
}

impl Script for Round {}

/// The round that the calling component is part of.
pub fn use_round() -> Round {
    use_context(ROUND)
}

impl Round {
    /// The round that is on screen, for bots and tests.
    pub fn current() -> Option<Self> {
        Some(use_game().child::<Node>("stage")?.script::<Self>()?.get())
    }

    /// Where it is.
    pub fn phase(self) -> Phase {
        self.phase.get()
    }

    /// Whether the player is in control.
    pub fn is_playing(self) -> bool {
        self.phase() == Phase::Playing
    }

    /// The node of the level at a path of ids, such as `"hud/score"`.
    pub fn child<H: Handle>(self, path: &str) -> Option<H> {
        self.stage.child(path)
    }

    /// Saves a score if it is the highest so far, unless the round is decided already.
    pub fn keep_score(self, score: u32) {
        if self.is_playing() && score > self.best.get() {
            self.best.set(score);
        }
    }

    /// Ends it with a win, unless it is decided already.
    pub fn win(self, remark: impl Into<String>) {
        self.end(Phase::Won, remark.into());
    }

    /// Ends it with a loss, unless it is decided already.
    pub fn lose(self, remark: impl Into<String>) {
        self.end(Phase::Lost, remark.into());
    }

    /// Mounts something that outlives its caller, such as an explosion. It ends with the level at the latest.
    pub fn spawn(self, element: Element) {
        self.stage.spawn(element);
    }

    fn end(self, verdict: Phase, remark: String) {
        if self.is_playing() {
            self.remark.set(remark);
            self.phase.set(Phase::Ending);
            self.spawn(scene! { <timer duration={AFTERMATH} autoPlay onTimeout={move || self.phase.set(verdict)} /> });
        }
    }
}
