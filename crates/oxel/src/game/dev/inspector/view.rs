//! What the inspector shows, as plain data that can go to its thread, and what comes back.

use glam::{UVec2, Vec2};
use oxel_live::{Desk, Goal, Notice};

use crate::systems::debug::timings::FrameTimings;

/// A node of the game, by its key.
pub(super) type NodeKey = u64;

#[derive(Clone, Default, PartialEq)]
pub(super) struct View {
    pub desk: Desk,
    pub notice: Option<Notice>,
    /// A click on the game picks a node, and the game does not hear of it.
    pub is_picking: bool,
    /// Its width and height in its own pixels.
    pub game_size: Vec2,
    pub picture_size: UVec2,
    pub frame: u32,
    pub timings: Vec<FrameTimings>,
    pub rows: Vec<Row>,
    pub picked: Option<Picked>,
    /// The corners of the picked node on the game's screen, or only its origin.
    pub outline: Vec<Vec2>,
    /// Those of the picked node, or else all.
    pub contacts: Vec<ContactRow>,
    pub warnings: Vec<String>,
}

/// One line of the tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row {
    /// `None` for the line that stands for the children that are left out.
    pub node: Option<NodeKey>,
    pub depth: usize,
    pub label: String,
    pub source: String,
    /// `None` if it has no children.
    pub is_open: Option<bool>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Picked {
    pub node: NodeKey,
    pub title: String,
    pub props: Vec<PropRow>,
}

#[derive(Clone, PartialEq)]
pub(super) struct PropRow {
    pub name: &'static str,
    pub value: String,
    pub can_change: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct ContactRow {
    /// On the game's screen.
    pub point: Vec2,
    pub words: String,
}

/// A key or a button that is about the whole game, and not about a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Inspect,
    Pause,
    Step,
    SlowDown(u8),
    Go(Goal),
    Dismiss,
}

/// What the author has asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Control(Control),
    /// Whether a click on the game picks a node.
    Picking(bool),
    Pick(NodeKey),
    /// At a place on the game's screen.
    PickAt(Vec2),
    /// Shows or hides a node's children.
    Fold(NodeKey),
    /// Gives the picked node's prop of this name what has been typed.
    Set(&'static str, String),
}
