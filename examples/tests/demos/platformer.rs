//! The platformer, played by input alone.

use oxel::prelude::*;
use oxel_demos::kit::Phase;

use crate::{round, start};

fn score() -> String {
    round().child::<Text>("hud/score").unwrap().text()
}

fn player() -> RigidBody {
    round().child("player").unwrap()
}

/// Walks to a column of the map and waits to stand, having first jumped if asked to.
fn go(game: &mut Headless, jumps: bool, column: f32) {
    let gap = || (column + 0.5) * 16.0 - player().position().x;
    let key = if gap() > 0.0 { Key::D } else { Key::A };
    if jumps {
        game.press(Key::Space);
        game.step(1);
    }
    game.press(key);
    assert!(
        game.step_until(400, || gap().abs() < 2.0),
        "stuck at {} on the way to {column}",
        player().position() / 16.0
    );
    game.release(key);
    assert!(game.step_until(120, || player().is_grounded()));
    game.release(Key::Space);
    game.step(1);
}

#[test]
fn it_can_be_won_and_played_again() {
    let mut game = start("platformer", 0);
    game.tap(Key::Enter);
    game.step(5);
    assert_eq!(score(), "Coins 0 / 10");

    let (walk, jump) = (false, true);
    #[rustfmt::skip]
    let route = [
        (walk, 10.0), (jump, 13.0), (jump, 13.2), (walk, 14.6), (jump, 18.0), (walk, 22.6), (jump, 27.5), (walk, 32.0),
        (jump, 34.0), (walk, 37.4), (jump, 40.0), (walk, 42.0), (jump, 45.0), (jump, 45.2),
    ];
    for (jumps, column) in route {
        go(&mut game, jumps, column);
    }
    assert_eq!(score(), "Coins 10 / 10");
    assert!(game.step_until(120, || round().phase() == Phase::Won));

    game.tap(Key::R);
    game.step(1);
    assert_eq!(score(), "Coins 0 / 10");
    assert_eq!(round().phase(), Phase::Playing);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_fall_into_a_pit_leads_back_to_the_start() {
    let mut game = start("platformer", 0);
    game.tap(Key::Enter);
    let start = player().position();
    player().teleport([400, 150]);
    game.step(60);
    assert!(player().position().distance(start) < 1.0 && player().is_grounded());
}
