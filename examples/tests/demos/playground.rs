//! The playground, played by input alone.

use oxel::prelude::*;
use oxel_demos::kit::FIELD;
use oxel_demos::playground::DEMO;

use crate::{children, descendants, hit, round, start, text};

fn count() -> usize {
    let shown = text("stats/bodies").parse().unwrap();
    assert_eq!(children("bodies").into_iter().filter_map(Node::cast::<RigidBody>).count(), shown);
    shown
}

fn body(id: &str) -> RigidBody {
    round().child(id).unwrap()
}

/// Adds a toy at the pointer.
fn add_toy(game: &mut Headless, position: [i32; 2]) -> RigidBody {
    game.move_pointer(position);
    hit(game, Key::E);
    children("bodies").pop().unwrap().cast().unwrap()
}

#[test]
fn it_shows_every_kind_of_shape_and_four_of_joint() {
    let _game = start(DEMO.name, 0);
    let nodes = descendants(use_game().into());
    let shapes: Vec<String> =
        nodes.iter().filter_map(|node| Some(format!("{:?}", node.cast::<Collider>()?.shape().kind()))).collect();
    for kind in ["Rectangle", "Circle", "Capsule", "Polygon", "Line", "Polyline", "Trimesh"] {
        assert!(shapes.iter().any(|shape| shape.starts_with(kind)), "no {kind}");
    }
    for tag in ["<distance-joint", "<spring-joint", "<hinge-joint", "<wheel-joint"] {
        assert!(nodes.iter().any(|node| node.to_string().starts_with(tag)), "no {tag}");
    }
}

#[test]
fn space_adds_a_thousand_bodies_that_stay_in_the_room_until_a_restart() {
    let mut game = start(DEMO.name, 0);
    let at_first = count();
    (DEMO.bot)().play(&mut game, 480);
    assert_eq!(count(), at_first + 1000);
    let room = region(0, 0, FIELD.x, FIELD.y);
    assert_eq!(children("bodies").into_iter().map(Node::position).find(|&at| !room.contains(at)), None);
    assert!(children("bridge").iter().all(|plank| plank.position().y < 280.0), "the bridge gave way");

    hit(&mut game, Key::R);
    assert_eq!(count(), at_first);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_full_room_takes_no_more() {
    let mut game = start(DEMO.name, 0);
    let at_first = count();
    (0..6).for_each(|_| hit(&mut game, Key::Space));
    assert_eq!(count(), at_first + 4000);
}

#[test]
fn the_pointer_holds_a_body_up_until_it_lets_go() {
    let mut game = start(DEMO.name, 0);
    let (toy, aloft) = (add_toy(&mut game, [420, 300]), vec2(440.0, 230.0));
    game.step(60);
    game.move_pointer(toy.position());
    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer(aloft);
    game.step(120);
    assert!(toy.position().distance(aloft) < 6.0, "{}", toy.position());

    game.release(MouseButton::Left);
    assert!(game.step_until(120, || toy.position().y > 300.0));
}

#[test]
fn the_rod_holds_the_ball_against_the_hand_and_the_motor_turns_the_paddle() {
    let mut game = start(DEMO.name, 0);
    let (ball, anchor) = (body("ball"), vec2(500.0, 130.0));
    let length = ball.position().distance(anchor);
    game.move_pointer(ball.position());
    game.press(MouseButton::Left);
    game.step(1);
    game.move_pointer([380, 290]);
    game.step(60);

    assert!(
        ball.position().x < 430.0 && (ball.position().distance(anchor) - length).abs() < 2.0,
        "{}",
        ball.position()
    );
    assert!((body("paddle").angular_velocity() - 80.0).abs() < 2.0);
}

#[test]
fn the_car_drives_both_ways_and_stops_upright() {
    let mut game = start(DEMO.name, 0);
    let car = body("car");
    for (key, way) in [(Key::A, -1.0), (Key::D, 1.0)] {
        let from = car.position().x;
        game.press(key);
        assert!(game.step_until(60, || way * (car.position().x - from) > 30.0), "{}", car.position());
        game.release(key);
        game.step(60);
        assert!(car.velocity().length() < 2.0 && car.rotation().abs() < 20.0, "{}", car.rotation());
    }
}

#[test]
fn a_blast_throws_what_is_near_and_spares_the_rest() {
    let mut game = start(DEMO.name, 0);
    let [near, far] = [[420, 320], [190, 320]].map(|position| add_toy(&mut game, position));
    game.step(90);
    game.move_pointer(near.position() + vec2(10.0, 10.0));
    hit(&mut game, MouseButton::Right);
    assert!(near.velocity().cmplt(Vec2::splat(-200.0)).all() && far.velocity().length() < 30.0);
}

#[test]
fn gravity_and_slow_motion_change_a_fall_and_a_restart_puts_them_back() {
    let mut game = start(DEMO.name, 0);
    let mut fall_after = |key, x| {
        hit(&mut game, key);
        game.step(1);
        let toy = add_toy(&mut game, [x, 30]);
        game.step(10);
        toy.velocity().y
    };
    let usual = fall_after(Key::X, 600);
    assert!(usual > 100.0);
    assert!((fall_after(Key::T, 540) / usual - 0.25).abs() < 0.01);
    assert_eq!(fall_after(Key::G, 480), 0.0);
    assert_eq!(fall_after(Key::R, 600), usual);
}

#[test]
fn a_figure_shows_for_each_phase_that_has_run() {
    let mut game = start(DEMO.name, 0);
    let is_figure = |line: &str| line.strip_suffix(" ms").is_some_and(|number| number.parse::<f32>().is_ok());
    for has_drawn in [false, true] {
        game.step(40);
        assert_eq!(text("stats/timings").lines().map(is_figure).collect::<Vec<_>>(), [true, true, true, has_drawn]);
        game.frame();
    }
}
