//! The shooter, played by input alone.

use oxel::prelude::*;
use oxel_demos::kit::Phase;
use oxel_demos::shooter::DEMO;

use crate::{begin, children, descendants, hit, round, start, text};

fn ship() -> Node {
    round().child("ship").unwrap()
}

fn lives() -> usize {
    children("hud/ships").len()
}

fn outline_in(node: Node) -> Vec<Vec2> {
    let geometry = node.children()[0].cast::<Geometry>().unwrap();
    let shape = geometry.shape();
    let ShapeKind::Polygon { points, .. } = shape.kind() else { panic!("{shape:?} is no polygon") };
    points.iter().map(|&point| geometry.to_global(point)).collect()
}

/// Lets the bot fly until the sector that has a node of this id begins.
fn reach(id: &str, seed: u64) -> Headless {
    let mut game = start(DEMO.name, seed);
    assert!((DEMO.bot)().play_until(&mut game, 6000, || round().child::<Node>(id).is_some()), "seed {seed}");
    for key in [Key::A, Key::D, Key::W, Key::Space] {
        game.release(key);
    }
    game
}

fn turn_to(game: &mut Headless, heading: Vec2) {
    game.press(Key::D);
    assert!(game.step_until(120, || Vec2::from_angle(ship().rotation().to_radians()).angle_to(heading).abs() < 0.04));
    game.release(Key::D);
}

#[test]
fn a_good_pilot_wins_all_three_sectors_and_can_play_again() {
    for seed in 0..4 {
        let (mut game, mut orders) = (start(DEMO.name, seed), Vec::new());
        let has_won = (DEMO.bot)().play_until(&mut game, 9000, || {
            orders.push(text("hud/order"));
            round().phase() == Phase::Won
        });
        orders.dedup();
        assert!(has_won, "seed {seed}: {:?} at {orders:?}", round().phase());
        assert_eq!(orders, ["Clear the asteroids", "Destroy the core", "Land on the pad"]);
        assert!(ship().position().distance(round().child::<Node>("pad").unwrap().position()) < 32.0);

        hit(&mut game, Key::Enter);
        assert_eq!((text("hud/score").as_str(), lives(), children("hazards").len()), ("00000", 3, 5));
        assert_eq!(game.warnings(), [""; 0]);
    }
}

#[test]
fn flying_blind_loses_the_ships_one_by_one() {
    let (mut game, mut counts) = (begin(DEMO.name, 0), Vec::new());
    game.press(Key::W);
    assert!(game.step_until(30_000, || {
        counts.push(lives());
        round().phase() == Phase::Lost
    }));
    counts.dedup();
    assert_eq!(counts, [3, 2, 1, 0]);

    hit(&mut game, Key::R);
    assert!(round().is_playing() && lives() == 3 && ship().is_active());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn it_needs_no_collider() {
    let _game = reach("fortress", 0);
    assert!(descendants(use_game().into()).into_iter().all(|node| node.cast::<Collider>().is_none()));
}

#[test]
fn asteroids_are_concave_and_a_shot_splits_one_in_two() {
    let mut game = start(DEMO.name, 0);
    for rock in children("hazards") {
        let corners = outline_in(rock);
        let turns: Vec<f32> =
            corners.windows(3).map(|three| (three[1] - three[0]).perp_dot(three[2] - three[1])).collect();
        assert!(turns.iter().any(|&turn| turn > 0.0) && turns.iter().any(|&turn| turn < 0.0), "{corners:?}");
    }

    assert!((DEMO.bot)().play_until(&mut game, 600, || text("hud/score") != "00000"));
    assert_eq!((text("hud/score").as_str(), children("hazards").len()), ("00020", 6));
}

#[test]
fn the_shield_spins_stops_shots_wears_out_and_mends() {
    let mut game = reach("fortress", 0);
    let core = round().child::<Node>("fortress").unwrap().position();
    let plates: Vec<Node> = children("fortress").into_iter().take(3).flat_map(Node::children).collect();
    let (angle, gaps) = (plates[0].global_rotation(), || plates.iter().filter(|plate| !plate.is_visible()).count());
    turn_to(&mut game, core - ship().position());

    game.press(Key::Space);
    assert!(game.step_until(300, || {
        assert!(gaps() > 0 || children("shots").iter().all(|shot| shot.position().distance(core) > 60.0));
        gaps() > 0
    }));
    game.release(Key::Space);
    assert_ne!(plates[0].global_rotation(), angle);
    assert!(game.step_until(700, || gaps() == 0));
}

#[test]
fn the_ship_bounces_off_the_shield() {
    let mut game = reach("fortress", 0);
    let core = round().child::<Node>("fortress").unwrap().position();
    let distance = || ship().position().distance(core);
    turn_to(&mut game, core - ship().position());

    game.press(Key::W);
    assert!(game.step_until(300, || distance() < 90.0));
    game.release(Key::W);
    assert!(game.step_until(60, || {
        assert!(distance() > 70.0);
        distance() > 100.0
    }));
}

#[test]
fn a_free_fall_is_a_crash() {
    let mut game = reach("pad", 0);
    let (before, ground) = (lives(), outline_in(round().child("ground").unwrap()));
    assert!(game.step_until(600, || lives() < before));
    assert!(hit::dist_to_path(ship().position(), &ground, true) < 10.0 && round().is_playing());
}

#[test]
fn a_soft_touchdown_beside_the_pad_is_neither_a_crash_nor_a_win() {
    let mut game = reach("pad", 0);
    let (before, ground) = (lives(), outline_in(round().child("ground").unwrap()));
    for _ in 0..1200 {
        let from = ship().position().y;
        game.step(1);
        if ship().position().y - from > 0.3 { game.press(Key::W) } else { game.release(Key::W) }
    }
    assert!(hit::dist_to_path(ship().position(), &ground, true) < 10.0);
    assert!(lives() == before && round().is_playing());
}

#[test]
fn no_flying_gets_the_ship_under_the_ground() {
    for seed in 0..3 {
        let mut game = reach("pad", seed);
        let ground = outline_in(round().child("ground").unwrap());
        for _ in 0..3000 {
            let key = [Key::A, Key::D, Key::W][Random::index(3)];
            match Random::index(8) {
                0 => game.press(key),
                1 => game.release(key),
                _ => {}
            }
            game.step(1);
            let at = ship().position();
            assert!(!ship().is_active() || !hit::point_in_polygon(at, &ground), "seed {seed}: at {at}");
        }
    }
}
