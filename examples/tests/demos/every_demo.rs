//! What holds for all demos in a cabinet alike.

use oxel::prelude::*;
use oxel_demos::kit::{Phase, SCREEN};
use oxel_demos::{Demo, arcade};

use crate::{cabinet_demos, descendants, hit, round, start, words_on_screen};

/// A demo that its bot has played for some seconds.
fn under_way(demo: &Demo, seed: u64) -> Headless {
    let mut game = start(demo.name, seed);
    (demo.bot)().play(&mut game, 150);
    assert_eq!(round().phase(), Phase::Playing, "{}", demo.name);
    game
}

fn poses() -> Vec<(Vec2, f32, Vec2)> {
    let nodes = descendants(use_game().child("stage").unwrap());
    nodes.into_iter().map(|node| (node.position(), node.rotation(), node.scale())).collect()
}

#[test]
fn its_controls_are_on_screen_and_do_not_run_into_each_other() {
    for demo in cabinet_demos() {
        let _game = under_way(demo, 0);
        let texts = descendants(use_game().into()).into_iter().filter_map(Node::cast::<Text>);
        let in_view = |text: &Text| {
            std::iter::successors(text.parent(), |up| up.parent()).all(|up| up.id().as_deref() != Some("stage"))
        };
        let hints: Vec<Text> = texts.filter(in_view).collect();

        assert!(hints.len() > 6 && hints.last().unwrap().text() == "menu", "{}: {:?}", demo.name, words_on_screen());
        let mut end = 0.0;
        for hint in hints {
            assert!(hint.global_position().x > end, "{}: {:?} overlaps", demo.name, hint.text());
            end = hint.global_position().x + hint.size().x;
        }
        assert!(end < SCREEN.x);
    }
}

#[test]
fn a_pause_holds_everything_still_until_it_is_lifted() {
    for demo in cabinet_demos() {
        let mut game = under_way(demo, 0);
        hit(&mut game, Key::P);
        game.step(1);
        let held = poses();
        game.step(60);
        assert!(round().phase() == Phase::Paused && poses() == held, "{}", demo.name);

        hit(&mut game, Key::P);
        (demo.bot)().play(&mut game, 60);
        assert!(poses() != held, "{}", demo.name);
    }
}

#[test]
fn the_same_seed_and_input_give_the_same_game() {
    for demo in cabinet_demos() {
        let hash = || under_way(demo, 7).state_hash();
        assert_eq!(hash(), hash(), "{}", demo.name);
    }
}

#[test]
fn mashing_keys_and_buttons_warns_of_nothing_and_leaves_nothing_behind() {
    use Key::*;
    const KEYS: [Key; 14] = [A, D, W, S, E, G, T, Enter, Digit1, Digit2, Digit3, Digit5, ArrowUp, ArrowRight];

    let mut game = arcade(None, 0).unwrap().headless();
    game.step(30);
    let settings = || (PhysicsSystem::gravity(), use_game().time_scale(), use_game().is_paused());
    let at_first = (game.node_count(), game.object_count(), settings());

    for demo in cabinet_demos() {
        game.click_text(demo.title);
        game.step(1);
        assert_eq!(use_game().scene().unwrap(), demo.name);
        // In the playground, each Space is a thousand bodies.
        let space_chance = if demo.name == "playground" { 0.0 } else { 0.1 };
        for _ in 0..3000 {
            // A banner has a button that leads to the menu.
            while use_game().scene().unwrap() != demo.name {
                use_game().change_scene(demo.name);
                game.step(1);
            }
            let key = KEYS[Random::index(KEYS.len())];
            match Random::index(12) {
                0 => game.press(key),
                1 | 2 => game.release(key),
                3 | 4 => game.move_pointer(vec2(Random::range(-0.1..1.1), Random::range(-0.1..1.1)) * SCREEN),
                5 => game.press(MouseButton::Left),
                6 => game.release(MouseButton::Left),
                _ => {}
            }
            for (key, chance) in [(Space, space_chance), (P, 0.002), (R, 0.001)] {
                if Random::chance(chance) {
                    game.tap(key);
                }
            }
            game.step(1);
        }
        game.set_focus(false);
        game.set_focus(true);
        game.move_pointer([0, 0]);
        game.step(1);
        // The mashing may have opened the options, and a key binding in those.
        for _ in 0..3 {
            if game.texts().iter().any(|text| text == "pause" || text == "Volume") {
                hit(&mut game, Escape);
            }
        }
        game.step(30);

        assert_eq!(game.warnings(), [""; 0], "{}", demo.name);
        assert_eq!(use_game().scene().unwrap(), "menu", "{:?}", game.texts());
        assert_eq!((game.node_count(), game.object_count(), settings()), at_first, "{}", demo.name);
    }
}
