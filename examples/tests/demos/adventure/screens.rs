//! The title, cut-scenes, dialogue, the bag, the options and saves.

use std::path::Path;

use super::*;

#[test]
fn the_opening_ends_the_same_whether_it_is_watched_or_skipped() {
    let after = |key| {
        let mut game = start("adventure", 0);
        click(&mut game, "New game");
        game.press(Key::ArrowDown);
        let start = actor("wren").position();
        while shows(&game, "Esc: skip") {
            assert_eq!(actor("wren").position(), start);
            game.release(Key::ArrowDown);
            game.step(30);
            hit(&mut game, key);
            game.step(1);
        }
        let frames = use_game().frame_count();
        game.step(600);
        (frames < 100, use_quest().has_done("village/theft"), game.texts(), game.pixel(320, 60))
    };
    let (watched, skipped) = (after(Key::Enter), after(Key::Escape));
    assert_eq!([watched.0, skipped.0, skipped.1], [false, true, true]);
    assert_eq!((watched.1, watched.2, watched.3), (skipped.1, skipped.2, skipped.3));
}

fn answer(game: &mut Headless, words: &str) {
    game.step(150);
    click(game, words);
}

#[test]
fn the_hermit_gives_his_lantern_only_for_the_right_answer() {
    let mut game = game_at("marsh", "shrine", &[]);
    use_actor(&mut game, "hermit");
    ["→", "A hermit"].into_iter().for_each(|words| answer(&mut game, words));
    assert!(shows(&game, "very rude") && use_game().is_paused() && !use_quest().has(Item::Lantern));
    ["→", "A candle", "→", "→"].into_iter().for_each(|words| answer(&mut game, words));
    assert!(use_quest().has(Item::Lantern) && !use_game().is_paused());
}

#[test]
fn a_potion_costs_ten_coins_and_is_drunk_from_the_bag_only_by_the_wounded() {
    let mut game = game_at("village", "start", &[(Item::Coin, 15)]);
    for _ in 0..2 {
        use_actor(&mut game, "trader");
        ["A potion, for 10 coins", "→"].into_iter().for_each(|words| answer(&mut game, words));
    }
    let quest = use_quest();
    assert_eq!([Item::Coin, Item::Potion].map(|item| quest.count(item)), [5, 1]);

    [Key::Escape, Key::Enter].into_iter().for_each(|key| hit(&mut game, key));
    assert!(shows(&game, "A potion!") && use_game().is_paused() && quest.has(Item::Potion));
    quest.health.set(1);
    hit(&mut game, Key::Enter);
    assert_eq!((quest.health.get(), quest.count(Item::Potion)), (4, 0));
}

#[test]
fn a_shrine_the_language_and_a_rebound_key_hold_in_the_next_run() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("adventure-saves");
    _ = std::fs::remove_dir_all(&folder);
    let run = || oxel_demos::arcade(Some(&DEMO), 0).unwrap().save_dir(&folder).headless();

    let mut game = run();
    assert!(!shows(&game, "Continue"));
    resume(&mut game, Place::new("marsh", "meadow"), &[]);
    use_actor(&mut game, "chest");
    answer(&mut game, "→");
    use_actor(&mut game, "shrine");
    hit(&mut game, Key::Escape);
    ["Options", "Keys"].into_iter().for_each(|words| click(&mut game, words));
    [Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::J, Key::Escape].into_iter().for_each(|key| hit(&mut game, key));
    hit(&mut game, Key::Escape);
    [Key::Enter, Key::ArrowRight].into_iter().for_each(|key| hit(&mut game, key));
    game.finish().unwrap();

    let mut game = run();
    game.step(1);
    click(&mut game, "Fortsetzen");
    assert!(
        shows(&game, "Das Schmollmoor") && use_quest().has_done("marsh/chest") && use_quest().count(Item::Coin) == 15
    );
    let before = actor("wren").position();
    game.press(Key::J);
    game.step(5);
    assert!(actor("wren").position().x < before.x - 4.0);
}

#[test]
fn a_save_that_names_no_room_starts_in_the_village_and_one_of_another_kind_says_so() {
    let mut game = game_at("atlantis", "shrine", &[(Item::Coin, u32::MAX), (Item::Heart, u32::MAX)]);
    assert_eq!((room().as_str(), use_quest().hearts()), ("village", 20));
    use_game().change_scene("adventure");
    Saves::write("adventure", "nonsense").unwrap();
    game.step(30);
    click(&mut game, "Continue");
    assert!(shows(&game, "The save cannot be read"));
}

#[test]
fn a_second_player_has_keys_or_a_gamepad_of_their_own() {
    let mut game = game_at("village", "start", &[]);
    let moves = |game: &mut Headless| {
        let places = || ["wren", "pip"].map(|id| actor(id).position());
        let before = places();
        game.step(5);
        [0, 1].map(|index| places()[index] != before[index])
    };
    let choice = use_saved("adventure-second-player", || 0_usize);
    choice.set(1);
    game.press(Key::S);
    assert_eq!(moves(&mut game), [false, true]);

    choice.set(2);
    game.gamepad(3).press(GamepadButton::Down);
    game.step(1);
    assert_eq!(moves(&mut game), [false, true]);
    game.gamepad(3).release(GamepadButton::Down);
    game.press(Key::ArrowDown);
    assert_eq!(moves(&mut game), [true, false]);

    choice.set(0);
    game.release(Key::ArrowDown);
    game.step(1);
    let before = actor("wren").position();
    game.gamepad(3).press(GamepadButton::Right);
    game.step(5);
    assert!(actor("wren").position().x > before.x && use_game().child::<Node>("level/actors/pip").is_none());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn music_goes_on_from_room_to_room_and_ends_with_the_demo() {
    let mut game = game_at("village", "start", &[]);
    let player = || use_game().children().into_iter().find_map(Node::cast::<AudioPlayer>);
    let first = player().unwrap();
    actor("wren").teleport([412, 128]);
    assert!(game.step_and_listen(60).iter().any(|[left, _]| left.abs() > 0.02));
    assert!(room() == "meadow" && player() == Some(first) && first.time() > 1.4);

    hit(&mut game, Key::Escape);
    ["To the title", "Leave"].into_iter().for_each(|words| click(&mut game, words));
    assert_eq!((use_game().scene().unwrap().as_str(), player(), use_game().transition()), ("menu", None, None));
    assert_eq!(Players::all(), []);
}

#[test]
fn mashing_keys_in_every_room_warns_of_nothing() {
    use Key::*;
    const KEYS: [Key; 15] = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, W, A, S, D, X, Q, Space, E, C, R, Enter];
    let items = [(Item::Sword, 1), (Item::Lantern, 1), (Item::Boots, 1), (Item::Potion, 2), (Item::Coin, 50)];
    let rooms = ["village", "meadow", "ruins", "hall", "vault", "lair"];
    let sides = [["meadow", "marsh"], ["hall", "chapel"], ["hall", "cistern"], ["meadow", "village"]];
    for [from, room] in rooms.array_windows().copied().chain(sides) {
        let mut game = game_at(room, from, &items);
        use_saved("adventure-second-player", || 0_usize).set(1);
        for _ in 0..900 {
            let key = KEYS[Random::index(KEYS.len())];
            if Random::chance(0.5) {
                game.press(key)
            } else {
                game.release(key)
            }
            if Random::chance(0.005) {
                game.tap(Escape);
            }
            game.step(1);
        }
        assert_eq!(game.warnings(), [""; 0], "{room}");
    }
}
