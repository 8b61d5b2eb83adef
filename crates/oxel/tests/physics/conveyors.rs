//! Surfaces that run.

use super::*;

#[test]
fn a_sleeping_crate_sets_off_when_its_belt_starts_and_sleeps_when_it_stops() {
    let (mut game, speed) = (game(), use_signal(0.0));
    game.mount(
        scene! { <collider isStatic position={[-500, 0]} shape={shapes::rectangle(1000, 9)} surfaceSpeed={speed} /> },
    );
    let load = square(0, -8, 16);
    load.set_friction(0.6);
    assert!(game.step_until(200, || load.is_asleep()));
    speed.set(60.0);
    game.step(2);
    assert!(load.velocity().x > 1.0);
    game.step(200);
    assert_near(load.velocity().x, 60.0, 0.5);
    speed.set(0.0);
    assert!(game.step_until(200, || load.is_asleep()));
}

#[test]
fn a_belt_carries_a_character_besides_its_walk_at_any_time_scale() {
    for scale in [1.0, 0.25] {
        let mut game = game();
        floor(0).set_surface_speed(-40);
        let walker = hero(0, 0);
        game.step(5);
        use_game().set_time_scale(scale);
        for speed in [0.0, 100.0] {
            let before = walker.position().x;
            walk(&mut game, walker, speed, 60);
            assert_near(walker.position().x - before, (speed - 40.0) * scale, 2.0);
        }
    }
}

#[test]
fn the_surface_runs_clockwise_so_its_underside_runs_back() {
    let mut game = game();
    PhysicsSystem::set_gravity([0, -980]);
    floor(-50).set_surface_speed(60);
    let load = tumbler(0, 8, shapes::cuboid(8, 8));
    game.step(90);
    assert_near(load.velocity().x, -60.0, 0.5);
}

#[test]
fn a_body_with_a_running_surface_drives_itself() {
    let mut game = game();
    floor(0);
    let tank = tumbler(0, -8, shapes::cuboid(16, 8));
    collider_of(tank).set_surface_speed(50);
    game.step(90);
    assert_near(tank.velocity().x, 50.0, 0.5);
}
