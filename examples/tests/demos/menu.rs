//! The menu, by keys and by the pointer.

use oxel::prelude::*;
use oxel_demos::{DEMOS, arcade};

use crate::{hit, words_on_screen};

fn menu() -> Headless {
    arcade(None, 0).unwrap().headless()
}

fn scene() -> String {
    use_game().scene().unwrap()
}

/// The index of the demo whose blurb shows.
fn chosen() -> usize {
    let blurb = use_game().child::<Text>("page/blurb").unwrap().text();
    DEMOS.iter().position(|demo| demo.blurb == blurb).unwrap()
}

fn middle_of_card(index: usize) -> Vec2 {
    let card = use_game().child::<Button>(&format!("page/cards/{}", DEMOS[index].name)).unwrap();
    card.global_position() + card.size() / 2.0
}

#[test]
fn it_names_every_demo() {
    let _game = menu();
    let words = words_on_screen();
    assert!(DEMOS.iter().all(|demo| words.iter().any(|text| text == demo.title)), "{words:?}");
}

#[test]
fn keys_start_each_demo_and_escape_returns_to_its_card() {
    let mut game = menu();
    for (index, demo) in DEMOS.iter().enumerate() {
        hit(&mut game, Key::Enter);
        assert_eq!(scene(), demo.name);
        hit(&mut game, Key::Escape);
        assert_eq!((scene().as_str(), chosen()), ("menu", index));
        hit(&mut game, Key::Tab);
    }
    assert!(!game.has_quit());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn each_arrow_chooses_the_card_on_its_side() {
    let mut game = menu();
    for (key, side) in [
        (Key::ArrowRight, Vec2::X),
        (Key::ArrowDown, Vec2::Y),
        (Key::ArrowLeft, Vec2::NEG_X),
        (Key::ArrowUp, Vec2::NEG_Y),
    ] {
        let before = middle_of_card(chosen());
        hit(&mut game, key);
        assert_eq!((middle_of_card(chosen()) - before).normalize(), side, "{key:?}");
    }
    hit(&mut game, GamepadButton::Down);
    assert_eq!(chosen(), 3);
}

#[test]
fn pointing_chooses_a_card_and_a_click_starts_it() {
    let mut game = menu();
    game.click([5, 5]);
    game.step(1);
    assert_eq!(scene(), "menu");

    for (index, demo) in DEMOS.iter().enumerate().rev() {
        game.move_pointer(middle_of_card(index));
        game.step(1);
        assert_eq!(chosen(), index);
        hit(&mut game, MouseButton::Left);
        assert_eq!(scene(), demo.name);
        hit(&mut game, Key::Escape);
    }
}

#[test]
fn a_resting_pointer_does_not_undo_the_keys() {
    let mut game = menu();
    game.move_pointer(middle_of_card(1));
    game.step(1);
    hit(&mut game, Key::ArrowRight);
    game.step(30);
    assert_eq!(chosen(), 2);
}

#[test]
fn escape_at_the_menu_quits() {
    let mut game = menu();
    hit(&mut game, Key::Escape);
    assert!(game.has_quit());
}

#[test]
fn a_demo_that_was_started_by_name_leads_back_to_its_card() {
    let mut game = crate::start("shooter", 0);
    hit(&mut game, Key::Escape);
    assert_eq!(DEMOS[chosen()].name, "shooter");
}

#[test]
fn every_cover_stays_within_its_card() {
    for demo in DEMOS {
        let mut game = create_game(scene! { <Game width={240} height={120} theme={oxel_demos::kit::THEME} /> })
            .unwrap()
            .headless();
        game.mount(scene! { <group position={[120, 60]}>{(demo.cover)()}</group> });
        game.step(1);
        let pixels = game.frame().as_chunks::<4>().0.iter().zip(0..);
        let drawn: Vec<Vec2> = pixels
            .filter(|(pixel, _)| pixel[..3] != [0; 3])
            .map(|(_, at)| vec2((at % 240) as f32, (at / 240) as f32))
            .collect();
        let astray = drawn.iter().find(|at| (**at + 0.5 - vec2(120.0, 60.0)).abs().cmpgt(vec2(88.0, 36.0)).any());
        assert!(drawn.len() > 500 && astray.is_none(), "{} draws {} pixels, one at {astray:?}", demo.name, drawn.len());
    }
}
