//! What everything in the maze shares.

use oxel::NavGrid;
use oxel::prelude::*;

use crate::kit::{Health, use_health};

pub const QUEST: Context<Quest> = create_context(|| panic!("the quest is provided by the level"));

#[derive(Clone, Copy)]
pub struct Quest {
    pub explorer: RigidBody,
    pub camera: Camera,
    /// Finds the ways round walls and shut doors.
    pub corridors: NavGrid,
    pub health: Health,
    pub gems: Signal<usize>,
    /// The keys in hand.
    pub keys: Signal<Vec<MapObject>>,
    /// A few words for the top of the screen.
    pub notice: Signal<String>,
    /// A plate is held down. Gives the name of the gate that it opens.
    pub plate_pressed: Trigger<String>,
}

impl Quest {
    pub fn new() -> Self {
        Self {
            explorer: use_rigid_body(),
            camera: use_camera(),
            corridors: use_nav_grid(),
            health: use_health(),
            gems: use_signal(0),
            keys: use_signal(Vec::new()),
            notice: use_signal(String::new()),
            plate_pressed: create_trigger(),
        }
    }

    pub fn hurt(self, epitaph: &str) {
        if self.health.hurt(epitaph) {
            self.camera.shake(0.25, 5);
        }
    }
}

/// The shape of the `<detector>` around it, which then notices the explorer and nothing else.
#[component]
pub fn Zone(shape: Shape, #[prop(default = "zone")] group: String) -> Element {
    scene! { <collider shape={shape} group={group} collidesWith="explorer" /> }
}
