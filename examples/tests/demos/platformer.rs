//! The platformer. Places are in tiles, as Tiled shows them.

use oxel::TileLayer;
use oxel::prelude::*;
use oxel_demos::kit::Phase;
use oxel_demos::platformer::DEMO;

use crate::looking::{count_of, hearts};
use crate::{round, start, text};

fn coins() -> usize {
    text("hud/coins").split(' ').next().unwrap().parse().unwrap()
}

fn player() -> RigidBody {
    round().child("actors/player").unwrap()
}

fn place() -> Vec2 {
    player().position() / 16.0
}

/// Lets the bot play until the player stands somewhere, and takes over with no key down.
#[track_caller]
fn played_to(is_there: impl Fn(Vec2) -> bool) -> Headless {
    let mut game = start(DEMO.name, 0);
    assert!((DEMO.bot)().play_until(&mut game, 4000, || player().is_grounded() && is_there(place())), "{}", place());
    let_go(&mut game);
    game
}

fn let_go(game: &mut Headless) {
    [Key::A, Key::D, Key::Space].into_iter().for_each(|key| game.release(key));
}

#[test]
fn it_can_be_won_and_played_again() {
    let mut game = start(DEMO.name, 0);
    let (enemies, nodes, home) = (count_of("enemy"), game.node_count(), place());
    game.tap(Key::Enter);
    // Each wait puts the lifts and the bugs elsewhere.
    for wait in [1, 100, 200] {
        game.step(wait);
        assert!((DEMO.bot)().play_until(&mut game, 6000, || round().phase() == Phase::Won), "stuck at {}", place());
        assert!(hearts() == 3 && coins() > 10 && count_of("enemy") < enemies && place().x > 128.0);

        let_go(&mut game);
        game.tap(Key::Enter);
        game.step(1);
        assert_eq!((round().phase(), coins(), hearts(), count_of("enemy")), (Phase::Playing, 0, 3, enemies));
        assert!(place().distance(home) < 0.1 && game.node_count() < nodes);
    }
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn running_without_jumping_loses_it() {
    let mut game = start(DEMO.name, 0);
    game.tap(Key::Enter);
    game.press(Key::D);
    assert!(game.step_until(600, || hearts() == 2));
    assert!((16.0..24.0).contains(&place().x), "the first beetle should bite, not something at {}", place());
    assert!(game.step_until(1200, || round().phase() == Phase::Lost));
    assert_eq!(hearts(), 0);

    game.tap(Key::R);
    game.step(1);
    assert_eq!((round().phase(), hearts()), (Phase::Playing, 3));
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn the_player_keeps_to_a_slope_up_and_down() {
    let mut game = played_to(|place| place.x > 12.0);
    for (key, height) in [(Key::D, 9.5), (Key::A, 11.5)] {
        game.press(key);
        let has_arrived = || {
            assert!(player().is_grounded(), "in the air at {}", place());
            (place().y - height).abs() < 0.05
        };
        assert!(game.step_until(90, has_arrived));
        game.release(key);
    }
}

#[test]
fn a_jump_breaks_the_brick_overhead_and_the_next_takes_the_coin_behind_it() {
    let mut game = played_to(|place| place.x > 9.2);
    game.step(20);
    let bricks = || {
        let ground: TileLayer = round().child("ground/tiles").unwrap();
        (7..12).map(|column| if ground.cell(column, 9).is_some() { '#' } else { ' ' }).collect::<String>()
    };
    let before = coins();
    for taken in [0, 1] {
        game.press(Key::Space);
        game.step(50);
        game.release(Key::Space);
        game.step(1);
        assert_eq!((&*bricks(), coins() - before), ("## ##", taken), "at {}", place());
    }
    game.tap(Key::R);
    game.step(1);
    assert_eq!(bricks(), "#####");
}

#[test]
fn a_plank_holds_the_player_until_it_drops_through() {
    let mut game = played_to(|place| place.x > 43.0 && place.y < 9.0);
    game.step(20);
    assert!((place().y - 8.5).abs() < 0.05, "{}", place());
    game.tap(Key::S);
    assert!(game.step_until(60, || place().y > 10.0));
}

#[test]
fn a_lift_carries_the_player_and_the_camera_follows() {
    let mut game = played_to(|place| (60.5..70.0).contains(&place.x));
    let boarded = place();
    assert!(game.step_until(400, || place().x > boarded.x + 4.0));
    assert!(player().is_grounded() && (place().y - boarded.y).abs() < 0.05);

    game.move_pointer([320, 180]);
    game.step(1);
    assert!(Input::pointer().unwrap().distance(player().position()) < 40.0);
}

#[test]
fn the_water_costs_a_heart_and_leads_back_to_the_last_lantern() {
    let mut game = played_to(|place| place.x > 72.8);
    let before = hearts();
    game.press(Key::A);
    assert!(game.step_until(600, || hearts() < before));
    assert!(place().y > 12.5, "{}", place());
    game.release(Key::A);
    assert!(game.step_until(120, || player().is_active() && place().distance(vec2(72.5, 10.5)) < 0.1), "{}", place());
    assert_eq!(hearts(), before - 1);
}

#[test]
fn spikes_hurt_once_in_a_while() {
    let mut game = played_to(|place| place.x > 72.8);
    game.press(Key::D);
    assert!(game.step_until(120, || hearts() == 2));
    game.release(Key::D);
    game.step(60);
    assert!(hearts() == 2 && (75.5..78.0).contains(&place().x), "{}", place());
    assert!(game.step_until(60, || hearts() == 1));
}

#[test]
fn a_pause_holds_a_jump_and_the_picture() {
    let mut game = played_to(|_| true);
    game.press(Key::Space);
    game.step(10);
    game.tap(Key::P);
    game.step(30);
    let (paused_at, picture) = (place(), game.frame().to_vec());
    game.step(25);
    assert!(place() == paused_at && !player().is_grounded() && game.frame() == picture);
    game.tap(Key::P);
    assert!(game.step_until(60, || player().is_grounded()));
}

#[test]
fn a_jump_is_heard() {
    let mut game = played_to(|_| true);
    let is_silent = |samples: Vec<[f32; 2]>| samples.iter().all(|&sample| sample == [0.0; 2]);
    assert!(is_silent(game.step_and_listen(10)));
    game.press(Key::Space);
    assert!(!is_silent(game.step_and_listen(10)));
}
