//! Wickhollow.

mod memory;
mod rules;
mod screens;

use oxel::prelude::*;
use oxel_demos::adventure::{DEMO, Item, Place, use_quest};

use crate::{hit, start};

fn shows(game: &Headless, words: &str) -> bool {
    game.texts().iter().any(|text| text.contains(words))
}

fn has_ended() -> bool {
    use_game().child::<Node>("effects/the-end").is_some()
}

fn room() -> String {
    use_quest().place.get().room
}

fn actor(id: &str) -> Node {
    use_game().child(&format!("level/actors/{id}")).unwrap_or_else(|| panic!("there is no {id}"))
}

fn click(game: &mut Headless, words: &str) {
    game.click_text(words);
    game.step(30);
}

/// From the title into a room, by a save that holds some items.
fn resume(game: &mut Headless, place: Place, items: &[(Item, u32)]) {
    #[derive(serde::Serialize)]
    struct Save {
        shrine: Place,
        items: std::collections::BTreeMap<Item, u32>,
        deeds: [&'static str; 1],
        seconds: f32,
    }
    let save = Save { shrine: place, items: items.iter().copied().collect(), deeds: ["village/theft"], seconds: 0.0 };
    Saves::write("adventure", &save).unwrap();
    game.step(1);
    click(game, "Continue");
}

fn game_at(room: &str, entrance: &str, items: &[(Item, u32)]) -> Headless {
    let mut game = start("adventure", 0);
    resume(&mut game, Place::new(room, entrance), items);
    game
}

/// Stands below something and presses the use key.
fn use_actor(game: &mut Headless, id: &str) {
    actor("wren").teleport(actor(id).position() + vec2(0.0, 15.0));
    game.step(1);
    hit(game, Key::Space);
    game.step(2);
}

#[test]
fn its_script_wins_it_and_the_replay_does_too() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("adventure.replay");
    let create = || oxel_demos::arcade(Some(&DEMO), 1);
    let mut game = create().unwrap().record(&path).unwrap().headless();
    let mut rooms = std::collections::BTreeSet::new();
    let has_won = (DEMO.bot)().play_until(&mut game, 30_000, || {
        rooms.insert(room());
        has_ended()
    });
    assert!(has_won, "it is in {} with {:?}", room(), game.texts());
    assert_eq!((rooms.len(), use_quest().hearts(), game.warnings()), (9, 6, vec![]));
    assert!(shows(&game, "It took you") && use_quest().has_done("flame-shared"));
    game.finish().unwrap();

    let _replayed = Replay::load(&path).unwrap().verify(create).unwrap();
    assert!(has_ended());
}
