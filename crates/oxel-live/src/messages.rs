//! The messages.
//!
//! A game is told to [`Start`](Order::Start), plays its history, and has [`Arrived`](Report::Arrived). It opens its
//! window once it is told to [`GoOn`](Order::GoOn). Before another takes its place, it is told to
//! [`Stop`](Order::Stop), and it goes on if that one fails.

use serde::{Deserialize, Serialize};

use crate::edit::Edit;
use crate::history::{Answer, Entry, History, SceneStart};
use crate::standing::Standing;

/// From the tool to a game.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// The first.
    Start(Box<Start>),
    /// Literals have changed.
    Edit(Vec<Edit>),
    /// This is to show over the game, in place of any other.
    Notice(Option<Notice>),
    /// It is to stand still, with its saves written and all of its history sent.
    Stop,
    /// It is to play.
    GoOn,
}

/// From a game to the tool.
#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// The first, with the version of its Oxel.
    Hello(String),
    /// It has played its history, and has come to this scene.
    Arrived(Standing, SceneStart),
    /// Its window shows.
    Shown,
    /// More of its history.
    Played(Vec<Entry>, Vec<Answer>),
    /// The author is now in this scene.
    Scene(SceneStart),
    /// Only a build can make one of the edits.
    NeedsBuild,
    /// It is to be started anew, for the author or for a file that it cannot take in as it runs.
    Wish(Goal),
    /// It stands still. After a panic, where is not known.
    Stopped(Option<Standing>, Desk),
    /// It has panicked, or is ending with this error.
    Trouble(String),
}

/// How a game is to start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Start {
    /// What it plays before it shows.
    pub history: History,
    /// That has been played before, so it writes no save.
    pub is_repeat: bool,
    /// How the author left the game before it.
    pub desk: Desk,
}

/// Where a game that is started anew is to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Where it stood.
    Stood,
    /// So many frames before that.
    Back(u32),
    /// At the start of the scene.
    SceneStart,
    /// At its own start, with the saves as they are now.
    Afresh,
}

/// What the author has arranged around a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    /// The window's corner on the screen, where the system tells that.
    pub position: Option<[i32; 2]>,
    /// The window's size.
    pub size: Option<[u32; 2]>,
    /// The window has the keyboard.
    pub has_focus: bool,
    /// The inspector shows.
    pub is_inspecting: bool,
    /// No frames run.
    pub is_paused: bool,
    /// How often the game's speed is halved.
    pub slowness: u8,
}

/// Words over a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// One sentence.
    pub title: String,
    /// Any number of lines.
    pub details: String,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoticeKind {
    /// The tool is at work.
    Progress,
    /// Something is wrong with what was saved, and the game goes on without it.
    Mistake,
    /// The game is not where the author left it, so keys lead to the start of the scene or of the game.
    Astray,
}

impl Notice {
    /// One from its parts.
    pub fn new(kind: NoticeKind, title: impl Into<String>, details: impl Into<String>) -> Self {
        Self { kind, title: title.into(), details: details.into() }
    }
}
