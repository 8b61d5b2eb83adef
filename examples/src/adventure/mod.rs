//! Wickhollow, an action-adventure of nine rooms: bring back the flame that the Moth King has stolen.
//!
//! The rooms are the maps in `assets/adventure`, for the Tiled editor. `level.rs` says what each object of theirs becomes.

mod assets;
mod bag;
mod beacon;
mod bot;
mod controls;
mod dialogue;
mod fire;
mod fixtures;
mod foes;
mod folk;
mod hero;
mod hud;
mod king;
mod level;
mod loot;
mod options;
mod places;
mod quest;
mod room;
mod title;
mod trials;
mod usable;

use oxel::prelude::*;

pub use self::assets::STRINGS;
use self::assets::{BEACON, HEROES, MOTH_KING, SLASH, TREE};
use self::level::Level;
use self::options::{use_chosen_language, use_music_volume};
pub use self::places::Place;
pub use self::quest::{Item, Quest, use_quest};
use self::title::Title;
use crate::Demo;
use crate::palette::PINE;

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: quest::TITLE,
    title: "Wickhollow",
    blurb: "A whole adventure: bring back the stolen flame.",
    cover,
    scene: || scene! { <Title /> },
    bot: bot::new,
    poster_frame: 9894,
};

/// What stands beside the scene of its title: the scene of its rooms, and the music that goes on from one to the next.
#[component]
pub fn Backstage() -> Element {
    let (quest, language, volume) = (use_quest(), use_chosen_language(), use_music_volume());
    use_effect(move || use_language().set(language.get()));
    use_effect(move || Mixer::set_volume("music", volume.get()));
    let play = |tune: Sound| {
        scene! {
            <audio-player sound={tune} bus="music" loop autoPlay fadeIn={0.5} fadeOut={1} gameMode={GameMode::Always} />
        }
    };
    scene! {
        <Scene name={quest::ROOM} component={Level} />
        {move || quest.music.get().map(play)}
    }
}

fn cover() -> Element {
    scene! {
        <rectangle position={[-148, 22]} size={[296, 14]} fillColor={PINE} />
        {[-148, -122, 90, 116].map(|x| scene! { <sprite position={[x, -10]} texture={TREE} /> })}
        <sprite position={[-84, -16]} texture={BEACON} />
        <sprite position={[-34, 0]} scale={2} sheet={HEROES[0]} frame={3} />
        <sprite position={[-26, -12]} sheet={SLASH} frame={1} />
        <sprite position={[16, -30]} sheet={MOTH_KING} />
    }
}
