//! All that outlives a room, and what a shrine saves of it.

use std::collections::{BTreeMap, BTreeSet};

use oxel::prelude::*;
use serde::{Deserialize, Serialize};

use super::assets::{FOLK, ITEMS};
use super::places::Place;

/// The name of the scene of the title screen.
pub const TITLE: &str = "adventure";
/// The name of the scene that shows whichever room the heroes are in.
pub const ROOM: &str = "adventure-room";

const SAVE_KEY: &str = "adventure";
const FIRST_HEARTS: u32 = 4;

/// What can be in the bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Item {
    Sword,
    Lantern,
    Boots,
    Key,
    Potion,
    Coin,
    Heart,
    Cat,
}

impl Item {
    const ALL: [Self; 8] =
        [Self::Sword, Self::Lantern, Self::Boots, Self::Key, Self::Potion, Self::Coin, Self::Heart, Self::Cat];

    /// As maps and strings call it.
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|item| item.name() == name)
    }

    pub(super) fn icon(self) -> Element {
        let (sheet, frame) = if self == Self::Cat { (FOLK, 4) } else { (ITEMS, self as usize) };
        scene! { <sprite sheet={sheet} frame={frame} displaySize={32} /> }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Save {
    shrine: Place,
    items: BTreeMap<Item, u32>,
    deeds: BTreeSet<String>,
    seconds: f32,
}

/// How far the heroes have come. They share their bag and their hearts.
#[derive(Clone, Copy)]
pub struct Quest {
    /// Where they came into the room that they are in.
    pub place: Signal<Place>,
    /// How many hearts are left.
    pub health: Signal<u32>,
    /// What plays, from one scene into the next.
    pub(super) music: Signal<Option<Sound>>,
    pub(super) seconds: Signal<f32>,
    shrine: Signal<Place>,
    items: Signal<BTreeMap<Item, u32>>,
    /// The names of all that is done for good, such as a chest that is open.
    deeds: Signal<BTreeSet<String>>,
}

const QUEST: Context<Quest> = create_context(|| Quest {
    place: use_signal(Place::default()),
    health: use_signal(FIRST_HEARTS),
    music: use_signal(None),
    seconds: use_signal(0.0),
    shrine: use_signal(Place::default()),
    items: use_signal(BTreeMap::new()),
    deeds: use_signal(BTreeSet::new()),
});

/// The same quest in every scene.
pub fn use_quest() -> Quest {
    use_context(QUEST)
}

impl Quest {
    /// How many of an item are in the bag.
    pub fn count(self, item: Item) -> u32 {
        self.items.with(|items| items.get(&item).copied().unwrap_or(0))
    }

    /// Whether any of an item is in the bag.
    pub fn has(self, item: Item) -> bool {
        self.count(item) > 0
    }

    /// Whether the deed of this name is done.
    pub fn has_done(self, deed: &str) -> bool {
        self.deeds.with(|deeds| deeds.contains(deed))
    }

    /// How many hearts there are at full health.
    pub fn hearts(self) -> u32 {
        FIRST_HEARTS + self.count(Item::Heart).min(16)
    }

    pub(super) fn bag(self) -> Vec<Item> {
        Item::ALL.into_iter().filter(|&item| self.has(item)).collect()
    }

    pub(super) fn give(self, item: Item, count: u32) {
        let total = self.count(item).saturating_add(count);
        self.items.update(|items| _ = items.insert(item, total));
        if item == Item::Heart {
            self.heal(u32::MAX);
        }
    }

    /// Takes some of an item if there are so many, and says whether it did.
    pub(super) fn spend(self, item: Item, count: u32) -> bool {
        let Some(left) = self.count(item).checked_sub(count) else { return false };
        self.items.update(|items| _ = items.insert(item, left));
        true
    }

    pub(super) fn heal(self, hearts: u32) {
        self.health.set(self.health.get().saturating_add(hearts).min(self.hearts()));
    }

    pub(super) fn mark_done(self, deed: &str) {
        self.deeds.update(|deeds| _ = deeds.insert(deed.to_owned()));
    }

    pub(super) fn travel(self, place: Place) {
        self.place.set(place);
        use_game().change_scene(ROOM);
    }

    pub(super) fn has_save() -> bool {
        Saves::exists(SAVE_KEY)
    }

    /// Heals the heroes, and saves all so far.
    pub(super) fn rest(self) -> Result<(), Error> {
        self.heal(u32::MAX);
        self.shrine.set(Place::new(&self.place.get().room, "shrine"));
        let (shrine, items, deeds) = (self.shrine.get(), self.items.get(), self.deeds.get());
        Saves::write(SAVE_KEY, &Save { shrine, items, deeds, seconds: self.seconds.get() })
    }

    /// After a fall, the heroes keep all that they have found.
    pub(super) fn wake_at_shrine(self) {
        self.heal(u32::MAX);
        self.travel(self.shrine.get());
    }

    pub(super) fn start_anew(self) {
        self.start(Save::default());
    }

    pub(super) fn load(self) -> Result<(), Error> {
        Saves::read(SAVE_KEY).map(|save| self.start(save))
    }

    fn start(self, save: Save) {
        self.shrine.set(if save.shrine.find().is_some() { save.shrine } else { Place::default() });
        self.items.set(save.items);
        self.deeds.set(save.deeds);
        self.seconds.set(save.seconds);
        self.wake_at_shrine();
    }
}
