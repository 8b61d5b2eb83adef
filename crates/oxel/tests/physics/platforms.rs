//! Kinematic and one-way platforms.

use super::*;

#[test]
fn a_kinematic_body_keeps_its_velocity_and_pushes_others() {
    let mut game = game();
    floor(100);
    let pusher = body(scene! {
        <rigid-body isKinematic position={[0, 90]} velocity={[60, 0]}>
            <collider shape={shapes::cuboid(8, 20)} />
        </rigid-body>
    });
    let pushed = square(80, 92, 16);
    assert!(game.step_until(60, || pushed.is_asleep()));
    assert!(game.step_until(200, || pusher.position().x >= 120.0));
    assert_eq!((pusher.position().y, pusher.velocity()), (90.0, vec2(60.0, 0.0)));
    assert_near(pushed.position().x - pusher.position().x, 16.0, 0.25);
}

#[test]
fn a_crate_rides_a_platform_that_is_driven_or_moved_by_hand() {
    for is_driven in [true, false] {
        let mut game = game();
        let platform = body(
            scene! { <rigid-body isKinematic friction={1}><collider shape={shapes::rectangle(100, 8)} /></rigid-body> },
        );
        let rider = square(50, -8, 16);
        rider.set_friction(1);
        let mut time = 0.0f32;
        use_update(move |delta| {
            time += delta;
            let velocity = vec2(80.0, -60.0) * time.min(1.0);
            if is_driven { platform.set_velocity(velocity) } else { platform.translate(velocity * delta) }
        });
        for _ in 0..600 {
            game.step(1);
            let offset = rider.position() - platform.position();
            assert!(offset.abs_diff_eq(vec2(50.0, -8.0), 0.5) && rider.is_grounded(), "{offset}");
        }
    }
}

#[test]
fn a_one_way_platform_blocks_from_above_only_and_can_be_dropped_through() {
    for is_character in [false, true] {
        let mut game = game();
        floor(100);
        (-3..3).for_each(|index| block(16 * index, 50, 16, 4).set_one_way(true));
        let body = square(0, 92, 16);
        body.set_character(is_character);
        game.step(5);

        body.set_velocity([0, -280]);
        game.step(60);
        assert_near(body.position().y, 92.0, 0.25);

        body.set_velocity([0, -400]);
        game.step(1);
        assert!(!game.step_until(20, || body.is_grounded() || body.is_on_ceiling()));
        game.step(90);
        assert_near(body.position().y, 42.0, 0.25);
        assert!(body.is_grounded());

        body.drop_through();
        game.step(60);
        assert_near(body.position().y, 92.0, 0.25);

        body.set_use_gravity(false);
        body.teleport([-100, 52]);
        body.set_velocity([200, 0]);
        game.step(60);
        assert!(body.position().abs_diff_eq(vec2(100.0, 52.0), 0.01), "from the side: {}", body.position());

        body.teleport([0, -2000]);
        body.set_velocity([0, 9000]);
        game.step(30);
        assert_near(body.position().y, 42.0, 0.25);
    }
}

#[test]
fn a_drop_goes_through_one_platform_whichever_way_that_moves() {
    for (is_character, speed) in
        [false, true].into_iter().flat_map(|kind| [-200, 0, 30, 200].map(|speed| (kind, speed)))
    {
        let mut game = game();
        let slabs = scene! {
            <collider oneWay shape={shapes::rectangle(80, 4)} />
            <collider oneWay position={[0, 16]} shape={shapes::rectangle(80, 4)} />
        };
        let lift = body(scene! { <rigid-body isKinematic>{slabs}</rigid-body> });
        let rider = hero(40, 0);
        rider.set_character(is_character);
        game.step(3);
        lift.set_velocity([0, speed]);
        game.step(40);
        rider.drop_through();
        game.step(60);
        let height = rider.position().y - lift.position().y;
        assert!((height - 4.0).abs() < 0.25, "character: {is_character}, at {speed}: {height}");
    }
}

#[test]
fn a_character_drops_through_a_slope_that_it_runs_along() {
    for speed in [120, -120] {
        let mut game = game();
        game.mount(scene! {
            <collider isStatic oneWay shape={shapes::polygon([[-300, -150], [300, 150], [300, 154], [-300, -146]])} />
        });
        let hero = hero(0, -4);
        walk(&mut game, hero, speed, 30);
        assert!(hero.is_grounded());
        hero.drop_through();
        walk(&mut game, hero, speed, 60);
        assert!(hero.position().y > 0.5 * hero.position().x + 100.0, "{}", hero.position());
    }
}
