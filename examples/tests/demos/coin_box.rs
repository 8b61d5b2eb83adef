//! The coin box, played by input alone.

use oxel::prelude::*;
use oxel_demos::coin_box::DEMO;
use oxel_demos::kit::Phase;

use crate::{begin, children, descendants, hit, round, start, text};

fn seconds() -> u32 {
    text("hud/time").trim_end_matches(" s").parse().unwrap()
}

/// What is written on a coin. A button has nothing.
fn value(thing: Node) -> Option<u32> {
    descendants(thing).into_iter().find_map(Node::cast::<Text>)?.text().parse().ok()
}

fn coins() -> Vec<Node> {
    children("coins").into_iter().filter(|&thing| value(thing).is_some()).collect()
}

/// What a box holds, and what it wants.
fn sums(chest: Node) -> (u32, u32) {
    let front = chest.child::<Text>("front/sum").unwrap().text();
    let (paid, price) = front.split_once(" / ").unwrap();
    (paid.parse().unwrap(), price.parse().unwrap())
}

fn front_of(chest: Node) -> Vec2 {
    chest.position() - vec2(0.0, 40.0)
}

/// Drags something to a point, and lets all come to rest in the rest of a second.
fn drag(game: &mut Headless, thing: Node, to: Vec2) {
    game.move_pointer(thing.position());
    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer(to);
    game.step(1);
    game.release(MouseButton::Left);
    game.step(58);
}

#[test]
fn every_deal_can_be_won_and_played_again() {
    for seed in 0..8 {
        let mut game = start(DEMO.name, seed);
        assert!((DEMO.bot)().play_until(&mut game, 7200, || round().phase() == Phase::Won), "seed {seed}");
        assert_eq!(text("hud/table"), "Table 4 / 4");
        assert!(children("chests").into_iter().map(sums).all(|(paid, price)| paid == price));

        hit(&mut game, Key::Enter);
        assert_eq!((text("hud/table").as_str(), seconds(), coins().len()), ("Table 1 / 4", 120, 4));
        assert_eq!(game.warnings(), [""; 0]);
    }
}

#[test]
fn it_is_lost_when_the_clock_runs_out() {
    let mut game = begin(DEMO.name, 0);
    game.step(119 * 60);
    assert!(round().is_playing());
    assert!(game.step_until(180, || round().phase() == Phase::Lost));
    assert_eq!(seconds(), 0);

    hit(&mut game, Key::Enter);
    assert!(round().is_playing() && seconds() == 120);
}

#[test]
fn a_box_takes_a_coin_and_gives_it_back_on_a_click() {
    let mut game = begin(DEMO.name, 0);
    let (chest, coin) = (children("chests")[0], coins().into_iter().min_by_key(|&coin| value(coin)).unwrap());
    let home = coin.position();
    for _ in 0..2 {
        drag(&mut game, coin, front_of(chest));
        assert_eq!(Some(sums(chest).0), value(coin));

        game.click(front_of(chest));
        game.step(60);
        assert_eq!((sums(chest).0, coin.position(), coin.scale()), (0, home, Vec2::ONE));
    }
}

#[test]
fn too_much_is_refused_and_costs_five_seconds_of_what_is_left() {
    let mut game = begin(DEMO.name, 0);
    let chest = children("chests")[0];
    let refused = coins().into_iter().find(|&coin| {
        let (home, (paid, price), before) = (coin.position(), sums(chest), seconds());
        drag(&mut game, coin, front_of(chest));
        let is_too_much = paid + value(coin).unwrap() > price;
        assert_eq!(before - seconds(), if is_too_much { 6 } else { 1 });
        assert_eq!(sums(chest).0 == paid && coin.position() == home, is_too_much);
        is_too_much
    });

    assert!(game.step_until(7200, || round().phase() == Phase::Ending));
    drag(&mut game, refused.expect("all coins together are too much for one box"), front_of(chest));
    assert_eq!(seconds(), 0);
}

#[test]
fn no_box_takes_a_button_and_nothing_leaves_the_table() {
    let mut game = begin(DEMO.name, 0);
    let (chest, button) =
        (children("chests")[0], children("coins").into_iter().find(|&thing| value(thing).is_none()).unwrap());
    drag(&mut game, button, front_of(chest));
    assert_eq!((sums(chest).0, button.position()), (0, front_of(chest)));

    drag(&mut game, button, vec2(1.0, 359.0));
    assert_eq!(button.position(), vec2(22.0, 320.0));
}
