//! The menu, by keys and by the pointer.

use oxel::Button;
use oxel::prelude::*;
use oxel_demos::palette::NIGHT;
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
    assert_eq!(chosen(), 4);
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
fn every_card_is_on_screen_with_a_picture() {
    let mut game = menu();
    game.step(30);
    let (width, picture) = (game.picture_size().x as u32, game.frame().as_chunks::<4>().0);
    for (index, demo) in DEMOS.iter().enumerate() {
        let middle = middle_of_card(index);
        assert!(bounds(72, 100, 568, 280).contains(middle), "{} is at {middle}", demo.name);
        let pixels = (-60..60).flat_map(|x| (-44..16).map(move |y| (middle + vec2(x as f32, y as f32)).as_uvec2()));
        let drawn = pixels.filter(|at| picture[(at.y * width + at.x) as usize] != NIGHT.to_bytes()).count();
        assert!(drawn > 300, "{} draws {drawn} pixels", demo.name);
    }
}
