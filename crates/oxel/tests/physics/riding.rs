//! Bodies on what moves.

use super::*;

fn lift(is_one_way: bool) -> RigidBody {
    body(scene! { <rigid-body isKinematic><collider oneWay={is_one_way} shape={shapes::cuboid(60, 2)} /></rigid-body> })
}

#[test]
fn a_character_with_a_load_on_its_head_stays_on_a_lift() {
    for (mass, velocity) in [(0.01, [0, -60]), (100.0, [0, -60]), (1.0, [0, 60]), (1.0, [10, -200])] {
        let mut game = game();
        let (lift, hero, load) = (lift(false), hero(0, -2), square(0, -31, 8));
        load.set_mass(mass);
        game.step(60);
        lift.set_velocity(velocity);
        game.step(120);
        let (stands, lies) = (hero.position() - lift.position(), load.position() - hero.position());
        assert!(stands.abs_diff_eq(vec2(0.0, -14.0), 0.25), "{mass} at {velocity:?}: {stands}");
        assert!(lies.abs_diff_eq(vec2(0.0, -16.0), 0.5), "{mass} at {velocity:?}: {lies}");
    }
}

#[test]
fn a_character_that_hops_on_a_rising_one_way_lift_lands_on_it() {
    for (speed, jump, time_scale) in [(120, 200, 1), (200, 350, 1), (900, 100, 1), (200, 350, 8)] {
        let mut game = game();
        let (lift, hero) = (lift(true), hero(0, -2));
        game.step(5);
        use_game().set_time_scale(time_scale);
        lift.set_velocity([0, -speed]);
        game.step(5);
        hero.apply_impulse([0, -jump]);
        game.step(90);
        assert_near(hero.position().y - lift.position().y, -14.0, 0.25);
        assert_eq!(hero.ground(), Some(collider_of(lift)));
    }
}

#[test]
fn a_rising_one_way_lift_takes_up_a_character_that_it_meets() {
    for (speed, is_standing) in [(30, true), (600, true), (30, false), (2000, false)] {
        let mut game = game();
        let (lift, hero) = (lift(true), hero(0, -50));
        if is_standing {
            block(-20, -50, 40, 4);
        }
        lift.set_velocity([0, -speed]);
        game.step(150);
        assert_near(hero.position().y - lift.position().y, -14.0, 0.25);
    }
}

#[test]
fn a_jump_from_a_rising_lift_clears_it_as_from_the_ground() {
    for (is_character, speed) in [false, true].into_iter().flat_map(|kind| [0, 60, 120, 360].map(|speed| (kind, speed)))
    {
        let mut game = game();
        let (lift, hero) = (lift(false), hero(0, -2));
        hero.set_character(is_character);
        game.step(10);
        lift.set_velocity([0, -speed]);
        game.step(30);
        assert!(hero.is_grounded());
        hero.apply_impulse([0, -350]);
        assert_near(most(&mut game, 60, || lift.position().y - hero.position().y - 14.0), 62.5, 1.5);
    }
}

#[test]
fn a_rider_keeps_its_place_in_fast_forward_and_through_a_pause() {
    let mut game = game();
    let (lift, hero) = (lift(false), hero(20, -2));
    game.step(5);
    lift.set_velocity([500, 300]);
    use_game().set_time_scale(16);
    game.step(5);
    use_game().pause();
    game.step(5);
    use_game().resume();
    game.step(5);
    assert!(lift.position().x > 1000.0);
    assert!((hero.position() - lift.position()).abs_diff_eq(vec2(20.0, -14.0), 0.25), "{}", hero.position());
}

#[test]
fn a_stack_of_characters_rides_on_the_lowest() {
    let mut game = game();
    floor(0);
    // The top one is the oldest, so their order cannot help.
    let [top, middle, lowest] = [-50, -25, 0].map(|ground| hero(0, ground));
    game.step(30);
    walk(&mut game, lowest, 300, 30);
    for (rider, y) in [(middle, -36.0), (top, -60.0)] {
        assert!(rider.position().abs_diff_eq(vec2(150.0, y), 0.25), "{}", rider.position());
    }
}

#[test]
fn a_character_walks_onto_a_low_platform_that_moves() {
    let mut game = game();
    floor(0);
    let (hero, raft) = (hero(0, 0), kinematic(130, -1.5, shapes::cuboid(100, 1.5)));
    raft.set_velocity([-20, 0]);
    walk(&mut game, hero, 60, 60);
    assert_eq!(hero.ground(), Some(collider_of(raft)));
    assert!(hero.position().x > 40.0, "{}", hero.position());
}

#[test]
fn a_kinematic_platform_turned_by_hand_lifts_what_is_on_it() {
    for is_character in [false, true] {
        let mut game = game();
        let (plank, load) = (kinematic(0, 0, shapes::cuboid(100, 4)), tumbler(80, -12, shapes::circle(8)));
        load.set_character(is_character);
        game.step(40);
        for _ in 0..12 {
            plank.rotate(-2);
            game.step(1);
        }
        assert_near(plank.rotation(), -24.0, 0.001);
        assert_near(plank.to_local(load.position()).y, -12.0, 0.5);
    }
}

#[test]
fn a_kinematic_body_that_is_moved_by_hand_tells_its_speed() {
    let mut game = game();
    let platform = lift(false);
    game.step(1);
    platform.translate([2, -1]);
    platform.rotate(0.5);
    game.step(1);
    assert!(platform.velocity().abs_diff_eq(vec2(120.0, -60.0), 0.01), "{}", platform.velocity());
    assert_near(platform.angular_velocity(), 30.0, 0.01);
    // It has no speed of its own from that.
    platform.apply_impulse([0, 0]);
    game.step(2);
    assert_eq!((platform.velocity(), platform.position()), (Vec2::ZERO, vec2(2.0, -1.0)));
}

#[test]
fn what_is_moved_along_with_its_platform_is_not_carried_twice() {
    for (is_character, has_static, shift) in [
        (false, false, [1, 0]),
        (false, true, [1, 0]),
        (true, false, [3, -2]),
        (true, true, [3, 2]),
        (false, false, [-2, -5]),
    ] {
        let mut game = game();
        let load = use_rigid_body();
        let ship = game.mount(scene! {
            <group>
                <rigid-body isKinematic friction={1}><collider shape={shapes::cuboid(100, 4)} /></rigid-body>
                <rigid-body ref={load} isCharacter={is_character} friction={1} position={[0, -12.1]}>
                    <collider shape={shapes::cuboid(8, 8)} />
                </rigid-body>
                <collider isStatic={has_static} position={[90, -50]} shape={shapes::cuboid(4, 4)} />
            </group>
        });
        game.step(60);
        for _ in 0..60 {
            ship.unwrap().translate(shift);
            game.step(1);
        }
        game.step(30);
        assert!(
            load.position().abs_diff_eq(vec2(0.0, -12.0), 0.25),
            "{is_character}, {has_static}: {}",
            load.position()
        );
    }
}

#[test]
fn a_ship_with_a_passenger_of_its_own_still_carries_a_stranger() {
    let mut game = game();
    let ship = game.mount(scene! {
        <group>
            <rigid-body isKinematic friction={1}><collider shape={shapes::cuboid(100, 4)} /></rigid-body>
            <rigid-body position={[50, -12]}><collider shape={shapes::cuboid(8, 8)} /></rigid-body>
        </group>
    });
    let stranger = tumbler(0, -12, shapes::cuboid(8, 8));
    game.step(60);
    for _ in 0..60 {
        ship.unwrap().translate([1, 0]);
        game.step(1);
    }
    assert_near(stranger.position().x, 60.0, 3.0);
}
