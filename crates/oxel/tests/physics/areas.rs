//! Detectors with their own gravity or wind.

use super::*;

fn area(bounds: Rect) -> Detector {
    let zone = scene! { <collider shape={shapes::rectangle(bounds.size().x, bounds.size().y)} /> };
    use_game().spawn(scene! { <detector position={bounds.min}>{zone}</detector> }).unwrap().cast().unwrap()
}

/// What a body gains in one frame, in px/s².
fn acceleration(game: &mut Headless, body: RigidBody) -> Vec2 {
    let before = body.velocity();
    game.step(1);
    ((body.velocity() - before) * 60.0).round()
}

#[test]
fn a_wind_wakes_a_crate_and_leaves_nothing_behind_when_it_drops() {
    let (mut game, wind) = (game(), use_signal(Vec2::ZERO));
    floor(0);
    game.mount(scene! { <detector wind={wind}><collider shape={shapes::cuboid(200, 50)} /></detector> });
    let load = square(0, -8, 16);
    load.set_friction(0);
    assert!(game.step_until(200, || load.is_asleep()));
    wind.set(vec2(100.0, 0.0));
    game.step(2);
    assert!(load.velocity().x > 1.0);
    game.step(58);
    wind.set(Vec2::ZERO);
    game.step(1);
    let speed = load.velocity().x;
    assert_near(speed, 100.0, 4.0);
    assert!(game.step_until(200, || load.position().x > 250.0));
    assert_near(load.velocity().x, speed, 0.01);
}

#[test]
fn winds_add_up_and_the_last_gravity_counts_until_its_area_ends() {
    let mut game = game();
    let [first, second] = [(); 2].map(|()| area(region(-900, -900, 1800, 1800)));
    first.set_gravity(vec2(0.0, -300.0));
    second.set_gravity(vec2(120.0, 0.0));
    [first, second].into_iter().for_each(|area| area.set_wind([0, 30]));
    let [light, heavy, floating] = [0, 50, 100].map(|x| ball(x, 0, 3));
    heavy.set_mass(50);
    floating.set_use_gravity(false);
    game.step(2);
    assert_eq!(
        [light, heavy, floating].map(|body| acceleration(&mut game, body)),
        [[120.0, 60.0], [120.0, 60.0], [0.0, 60.0]].map(Vec2::from)
    );
    second.destroy();
    game.step(1);
    assert_eq!(acceleration(&mut game, light), vec2(0.0, -270.0));
    first.set_active(false);
    game.step(2);
    assert_eq!(acceleration(&mut game, light), vec2(0.0, 980.0));
}

#[test]
fn a_body_that_leaves_gets_the_world_s_gravity_back_and_one_that_rests_inside_sleeps() {
    let mut game = game();
    area(region(0, 0, 100, 100)).set_gravity(vec2(300.0, 0.0));
    block(90, 60, 10, 40);
    let (leaving, resting) = (ball(50, 20, 3), square(50, 80, 10));
    assert!(game.step_until(90, || leaving.position().x > 120.0));
    assert_eq!(acceleration(&mut game, leaving), vec2(0.0, 980.0));
    assert!(game.step_until(200, || resting.is_asleep()));
}

#[test]
fn a_character_walks_on_the_ceiling_where_gravity_points_up() {
    let mut game = game();
    floor(0);
    floor(-150);
    area(region(0, -100, 200, 100)).set_gravity(vec2(0.0, -980.0));
    let walker = hero(20, 0);
    walk(&mut game, walker, 60, 90);
    assert!(walker.is_grounded() && walker.position().distance(vec2(110.0, -88.0)) < 2.0, "{}", walker.position());
    walk(&mut game, walker, 60, 180);
    assert!(walker.is_grounded() && walker.position().distance(vec2(290.0, -12.0)) < 2.0, "{}", walker.position());
}

#[test]
fn a_body_s_own_sensor_does_not_catch_the_wind() {
    let mut game = weightless_game();
    area(region(50, -50, 100, 100)).set_wind([0, -500]);
    let guard = ball(0, 0, 4);
    guard.spawn(scene! { <collider isSensor shape={shapes::circle(80)} /> });
    game.step(10);
    assert_eq!(guard.velocity(), Vec2::ZERO);
}
