//! The pictures, sounds and strings.

use oxel::prelude::*;

/// The game's words, in English and German.
pub const STRINGS: Translations = translations! {
    "en" => "assets/adventure/en.ftl",
    "de" => "assets/adventure/de.ftl",
};

/// For each player, rows that face down, right and up, with a stand and two steps.
pub const HEROES: [Sheet; 2] =
    [Sheet::new(texture!("assets/adventure/wren.png"), 3, 3), Sheet::new(texture!("assets/adventure/pip.png"), 3, 3)];
pub const FOLK: Sheet = Sheet::new(texture!("assets/adventure/folk.png"), 5, 1);
pub const FOES: Sheet = Sheet::new(texture!("assets/adventure/foes.png"), 4, 2);
pub const ITEMS: Sheet = Sheet::new(texture!("assets/adventure/items.png"), 4, 2);
pub const THINGS: Sheet = Sheet::new(texture!("assets/adventure/things.png"), 6, 3);
pub const SLASH: Sheet = Sheet::new(texture!("assets/adventure/slash.png"), 3, 1);
pub const MOTH_KING: Sheet = Sheet::new(texture!("assets/adventure/moth-king.png"), 2, 1);
pub const BEACON: Texture = texture!("assets/adventure/beacon.png");
pub const HOUSE: Texture = texture!("assets/adventure/house.png");
pub const TREE: Texture = texture!("assets/adventure/tree.png");

/// Frames of [`THINGS`]. Each is the first, where a thing has several.
pub mod thing {
    pub const CHEST: usize = 0;
    pub const PLATE: usize = 8;
    pub const SPORE: usize = 10;
    pub const SPIKES: usize = 12;
    pub const FLAME: usize = 15;
}

pub const VALLEY: Sound = sound!("assets/adventure/valley.wav");
pub const CRYPT: Sound = sound!("assets/adventure/crypt.wav");
pub const BATTLE: Sound = sound!("assets/adventure/battle.wav");

pub const BLIP: Sound = sound!("assets/adventure/blip.wav");
pub const DASH: Sound = sound!("assets/adventure/dash.wav");
pub const FANFARE: Sound = sound!("assets/adventure/fanfare.wav");
pub const GATE: Sound = sound!("assets/adventure/gate.wav");
pub const HIT: Sound = sound!("assets/adventure/hit.wav");
pub const HURT: Sound = sound!("assets/adventure/hurt.wav");
pub const IGNITE: Sound = sound!("assets/adventure/ignite.wav");
pub const PICKUP: Sound = sound!("assets/adventure/pickup.wav");
pub const ROAR: Sound = sound!("assets/adventure/roar.wav");
pub const SMASH: Sound = sound!("assets/adventure/smash.wav");
pub const SPIT: Sound = sound!("assets/adventure/spit.wav");
pub const SWING: Sound = sound!("assets/adventure/swing.wav");
