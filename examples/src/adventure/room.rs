//! What the things in a room share.

use oxel::prelude::*;
use oxel::{NavGrid, Words};

use super::controls::Controls;
use super::quest::{Quest, use_quest};

/// The groups that nobody can walk through. Spores and light pass over the second.
pub const OBSTACLES: [&str; 2] = ["wall", "water"];

pub const ROOM: Context<Room> = create_context(|| panic!("`use_room` needs a <Level> above it"));

/// One of the heroes.
#[derive(Clone, Copy)]
pub struct Seat {
    pub body: RigidBody,
    pub player: LocalPlayer,
    pub controls: Controls,
}

#[derive(Clone, Copy)]
pub struct Room {
    pub quest: Quest,
    pub paths: NavGrid,
    pub camera: Camera,
    /// Holds what outlives its cause, such as sparks and coins.
    pub effects: Group,
    pub heroes: Signal<Vec<Seat>>,
    /// How many foes are alive.
    pub foes: Signal<u32>,
    /// Which wave of an ambush has come.
    pub wave: Signal<i32>,
    /// While it is true, the gate behind the heroes is shut.
    pub is_fight_on: Signal<bool>,
    /// What is left of a boss, from 0 to 1.
    pub boss: Signal<Option<f32>>,
    /// The id of the string for what the use key would do now.
    pub verb: Signal<Option<&'static str>>,
    pub notices: Trigger<Words>,
    name: Signal<String>,
    /// The room is solved once all of these hold at once.
    trials: Signal<Vec<Computed<bool>>>,
}

pub fn use_room() -> Room {
    use_context(ROOM)
}

impl Room {
    pub fn new(name: String) -> Self {
        Self {
            quest: use_quest(),
            paths: use_nav_grid(),
            camera: use_camera(),
            effects: use_group(),
            heroes: use_signal(Vec::new()),
            foes: use_signal(0),
            wave: use_signal(0),
            is_fight_on: use_signal(false),
            boss: use_signal(None),
            verb: use_signal(None),
            notices: create_trigger(),
            name: use_signal(name),
            trials: use_signal(Vec::new()),
        }
    }

    pub fn name(self) -> String {
        self.name.get()
    }

    /// Shows a line at the top of the screen for a moment.
    pub fn announce(self, id: &str) {
        self.notices.emit(tr!(id));
    }

    pub fn spawn(self, element: Element) {
        self.effects.spawn(element);
    }

    pub fn nearest_hero(self, point: Vec2) -> Vec2 {
        let places = self.heroes.get().into_iter().map(|hero| hero.body.position());
        places.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    /// Whether the object of this name has been opened, taken or beaten, on this visit or an earlier one.
    pub fn has_done(self, object: &str) -> bool {
        self.quest.has_done(&format!("{}/{object}", self.name()))
    }

    pub fn mark_done(self, object: &str) {
        self.quest.mark_done(&format!("{}/{object}", self.name()));
    }

    pub fn add_trial(self, is_passed: impl FnMut() -> bool + 'static) {
        let trial = use_computed(is_passed);
        self.trials.update(|trials| trials.push(trial));
    }

    pub fn are_trials_passed(self) -> bool {
        self.trials.with(|trials| !trials.is_empty() && trials.iter().all(|trial| trial.get()))
    }

    pub fn is_solved(self) -> bool {
        self.has_done("trials")
    }
}
