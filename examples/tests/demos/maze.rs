//! The maze. Places are in tiles, as Tiled shows them.

use oxel::prelude::*;
use oxel_demos::kit::Phase;
use oxel_demos::maze::DEMO;

use crate::looking::{count_of, hearts};
use crate::{round, start, text};

const KEYS: [(Key, Vec2); 4] = [(Key::D, Vec2::X), (Key::A, Vec2::NEG_X), (Key::S, Vec2::Y), (Key::W, Vec2::NEG_Y)];

fn place() -> Vec2 {
    round().child::<Node>("actors/explorer").unwrap().position() / 16.0
}

fn keys() -> Vec<String> {
    round().child::<Node>("hud/keys").unwrap().children().into_iter().filter_map(Node::id).collect()
}

fn is_shut(door: &str) -> bool {
    let parts = round().child::<Node>(&format!("actors/{door}")).unwrap().children();
    parts.into_iter().find_map(Node::cast::<Collider>).unwrap().enabled()
}

/// Walks in straight lines from corner to corner.
#[track_caller]
fn walk(game: &mut Headless, corners: &[[u8; 2]]) {
    for corner in corners.iter().map(|&[x, y]| vec2(x.into(), y.into())) {
        let (key, way) = KEYS.into_iter().find(|(_, way)| way.dot(corner - place()) > 0.5).expect("it is elsewhere");
        game.press(key);
        assert!(game.step_until(300, || way.dot(corner - place()) <= 0.0), "at {} on the way to {corner}", place());
        game.release(key);
    }
    game.step(1);
}

/// Lets the bot play until something holds, and takes over with no key down.
#[track_caller]
fn played_until(holds: impl FnMut() -> bool) -> Headless {
    let mut game = start(DEMO.name, 0);
    assert!((DEMO.bot)().play_until(&mut game, 8000, holds), "stuck at {}", place());
    KEYS.into_iter().for_each(|(key, _)| game.release(key));
    game
}

#[test]
fn it_can_be_won_key_by_key_and_played_again() {
    let mut story = vec![(vec![], [true; 3])];
    let mut game = played_until(|| {
        let now = (keys(), ["gold", "blue", "red"].map(is_shut));
        if story.last() != Some(&now) {
            story.push(now);
        }
        round().phase() == Phase::Won
    });
    let told: Vec<_> = story.iter().map(|(keys, doors)| (keys.concat(), doors.map(u8::from))).collect();
    #[rustfmt::skip]
    let expected = [
        ("", [1, 1, 1]), ("gold", [1, 1, 1]), ("", [0, 1, 1]), ("blue", [0, 1, 1]), ("", [0, 0, 1]), ("red", [0, 0, 1]),
        ("", [0, 0, 0]),
    ];
    assert_eq!(told, expected.map(|(keys, doors)| (keys.to_owned(), doors)));

    game.tap(Key::Enter);
    game.step(1);
    assert_eq!((round().phase(), count_of("key"), count_of("door")), (Phase::Playing, 3, 4));
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn standing_on_spikes_loses_it() {
    let mut game = played_until(|| true);
    walk(&mut game, &[[17, 15], [14, 15], [14, 18], [10, 18]]);
    assert!(game.step_until(900, || round().phase() == Phase::Lost));
    assert_eq!(hearts(), 0);

    game.tap(Key::R);
    game.step(1);
    assert_eq!((round().phase(), hearts(), place()), (Phase::Playing, 3, vec2(17.0, 18.0)));
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_gem_is_counted_and_a_door_stays_shut_to_the_wrong_key() {
    let mut game = played_until(|| keys() == ["gold"]);
    walk(&mut game, &[[14, 18], [14, 15], [17, 15], [17, 18], [20, 18], [20, 15]]);
    assert_eq!(text("hud/gems"), "1 / 6");

    walk(&mut game, &[[20, 18], [17, 18], [17, 12], [14, 12], [14, 9], [17, 9]]);
    game.press(Key::W);
    game.step(60);
    assert!(is_shut("red") && keys() == ["gold"] && place().y > 8.0, "{}", place());
}

#[test]
fn a_watcher_burns_an_explorer_in_its_corridor() {
    let mut game = played_until(|| place().distance(vec2(5.0, 9.0)) < 0.1);
    let before = hearts();
    assert!(game.step_until(600, || hearts() < before));
}

#[test]
fn a_watcher_chases_round_a_corner_and_then_goes_back_to_its_patrol() {
    let mut game = played_until(|| place().distance(vec2(5.0, 9.0)) < 0.1);
    assert!(game.step_until(600, || hearts() < 3));
    let eyes =
        CollisionSystem::query_shape(&shapes::circle(60), place() * 16.0, 0, &QueryFilter::all().groups(["watcher"]));
    let watcher = || eyes[0].global_position() / 16.0;
    walk(&mut game, &[[5, 12], [2, 12], [2, 15], [8, 15], [8, 12], [11, 12], [11, 15], [17, 15]]);
    let walls = QueryFilter::all().groups(["wall"]);
    let mut lowest = 0.0_f32;
    let is_back = || {
        assert!(CollisionSystem::query_shape(&shapes::circle(5), watcher() * 16.0, 0, &walls).is_empty());
        lowest = lowest.max(watcher().y);
        watcher().distance(vec2(2.0, 6.0)) < 0.1
    };
    assert!(game.step_until(1500, is_back) && lowest > 11.0, "it came as far as row {lowest}");
}

#[test]
fn a_wall_hides_the_explorer_from_a_watcher() {
    let mut game = played_until(|| true);
    // Beyond this wall is a corner of the first patrol.
    walk(&mut game, &[[17, 15], [11, 15], [11, 12], [8, 12]]);
    game.press(Key::W);
    let is_in_cone = || {
        let contacts = CollisionSystem::active_contacts();
        contacts.iter().any(|contact| contact.collider.is_in("light") || contact.other.is_in("light"))
    };
    assert!(game.step_until(600, is_in_cone));
    game.step(120);
    assert_eq!(hearts(), 3);
}

#[test]
fn the_gate_shuts_again_but_never_on_the_explorer() {
    let mut game = played_until(|| place().distance(vec2(23.0, 7.5)) < 0.1);
    let notice = || text("hud/notice");
    assert!(notice().starts_with("The gate shuts in"));
    game.step(600);
    assert!(!is_shut("gate") && notice().is_empty());

    walk(&mut game, &[[23, 9]]);
    assert!(game.step_until(10, || is_shut("gate")));
}
