//! The state that all menus share, and their part in the frame.

use glam::Vec2;
use oxel_geometry::Aabb;
use slotmap::SecondaryMap;

use crate::systems::input::gate::Gate;
use crate::systems::input::state::Press;
use crate::tree::node::NodeId;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, with_resource};

#[derive(Default)]
pub(super) struct Menus {
    /// The first widget sets these, so that a game without any does not carry them.
    pub phases: Option<Phases>,
    pub focus: Option<NodeId>,
    /// The focus takes the menu's keys even where the game asks about them. One that the pointer gave does not.
    pub is_engaged: bool,
    /// Where the focus was on screen, and in which outermost box, to pass it on if its widget goes.
    pub last_place: Option<(Aabb, NodeId)>,
    /// Those with `autoFocus`, each with whether it could take the focus when last looked at.
    pub auto_focus: Vec<(NodeId, bool)>,
    pub has_new_widgets: bool,
    /// Those that are mounted, each with whether it pauses the game.
    pub modals: SecondaryMap<NodeId, bool>,
    /// Those that show, the top one last.
    pub open: Vec<OpenModal>,
    /// Finds the key bindings that are in conflict, if any has changed.
    pub chore: Option<fn(&mut Runtime)>,
    /// A mount has asked for the focus to be settled when it ends.
    pub is_settling_due: bool,
    /// On screen, as of the event that is being dealt with.
    pub pointer: Option<Vec2>,
    pub is_pointer_a_finger: bool,
    pub hovered: Option<NodeId>,
    /// The version of the layout when that was looked for.
    pub hover_version: u64,
    pub grip: Option<Grip>,
    /// A key that is held, and for how many frames.
    pub repeat: Option<(Press, u32)>,
}

resource!(Menus);

#[derive(Clone, Copy)]
pub(super) struct Phases {
    pub take_input: fn(),
    pub settle: fn(),
}

pub(super) struct OpenModal {
    pub id: NodeId,
    /// Who gets the focus back, and whether that was engaged.
    pub opener: Option<(NodeId, bool)>,
}

/// What the pointer's button went down on.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    /// A widget, or the empty part of a scrolling box, at a place on screen.
    Pressing(NodeId, Vec2),
    /// A scrolling box, by the point of its contents that stays under the pointer.
    Scrolling(NodeId, f32),
    ScrollBar(NodeId),
}

/// Gives menus their share of this frame's input.
pub(crate) fn run_menus() {
    settle_menus();
    with_resource(Gate::begin_frame);
    with_resource(|menus: &mut Menus| menus.phases).inspect(|phases| (phases.take_input)());
}

/// Brings the focus and the modals up to date with what has been mounted, hidden or destroyed.
pub(crate) fn settle_menus() {
    with_resource(|menus: &mut Menus| menus.phases).inspect(|phases| (phases.settle)());
}
