//! Bodies that move and slide.

use super::*;

/// A box and a capsule, both 8 wide and 16 high.
fn figures() -> [Shape; 2] {
    [shapes::cuboid(4, 8), shapes::capsule_half_height(4, 4)]
}

/// A character that has landed, and walks at whatever the signal says.
fn walker(game: &mut Headless, shape: Shape, x: i32, y: i32) -> (RigidBody, Signal<f32>) {
    let body = body(scene! { <rigid-body isCharacter position={[x, y]}><collider shape={shape} /></rigid-body> });
    let speed = use_signal(0.0);
    use_update(move |_| body.set_velocity((speed.get(), body.velocity().y)));
    assert!(game.step_until(120, || body.is_grounded()));
    (body, speed)
}

/// Ground through the origin that falls to the right.
fn slope(degrees: i32) {
    use_game().spawn(
        scene! { <collider isStatic rotation={degrees} offset={[-2000, 0]} shape={shapes::rectangle(4000, 50)} /> },
    );
}

#[test]
fn it_stands_still_on_a_slope_and_walks_it_at_one_speed_without_hopping() {
    for (shape, degrees) in figures().into_iter().flat_map(|shape| [(shape.clone(), 30), (shape, 45)]) {
        let mut game = game();
        slope(degrees);
        let (body, speed) = walker(&mut game, shape, 0, -30);
        let (start, counts) = (body.position(), tally(collider_of(body)));
        assert!(!game.step_until(600, || body.position().distance(start) > 0.1 || !body.is_grounded()));
        for (walk, end) in [(200.0, 200.0), (-200.0, 0.0)] {
            speed.set(walk);
            assert!(!game.step_until(60, || !body.is_grounded() || body.is_on_wall()), "{}", body.position());
            assert_near(body.position().x, end, 0.5);
        }
        assert_eq!(counts.get(), (1, 0));
    }
}

#[test]
fn it_cannot_climb_or_stand_on_a_slope_past_its_limit() {
    for shape in figures() {
        let mut game = game();
        slope(55);
        floor(0);
        let (body, speed) = walker(&mut game, shape, 40, -10);
        speed.set(-100.0);
        game.step(120);
        assert!(body.position().y > -8.5 && body.is_on_wall() && body.is_grounded(), "{}", body.position());

        speed.set(0.0);
        for (x, gravity) in (0..20).map(|index| (-60 - 7 * index, [index % 3, 980])) {
            PhysicsSystem::set_gravity(gravity);
            body.teleport([x, -320]);
            game.step(120);
            assert_near(body.position().y, -8.0, 0.25);
        }
    }
}

#[test]
fn it_climbs_a_step_at_its_limit_and_not_one_above() {
    for shape in figures() {
        for (limit, height, walk) in
            [(4.0, 4.0, 100.0), (4.0, 4.25, 100.0), (10.0, 10.0, 15.0), (10.0, 10.25, 400.0), (0.0, 3.0, 100.0)]
        {
            let mut game = game();
            floor(0);
            block(20, -height, 2000, height);
            let (body, speed) = walker(&mut game, shape.clone(), 0, -10);
            body.set_step_height(limit);
            speed.set(walk);
            assert!(!game.step_until(180, || !body.is_grounded()));
            let climbs = height <= limit;
            assert_eq!(
                (body.position().x > 25.0, body.is_on_wall()),
                (climbs, !climbs),
                "{shape:?} at {height}: {}",
                body.position()
            );
            assert_near(body.position().y, if climbs { -8.0 - height } else { -8.0 }, 0.25);
        }
    }
}

#[test]
fn it_crosses_slopes_and_steps_of_any_kind_of_ground_both_ways() {
    let top = [[-90, 0], [20, 0], [90, -50], [130, -50], [130, -54], [160, -54], [220, 0], [400, 0]];
    let solid = shapes::polygon(top.into_iter().chain([[400, 20], [-90, 20]]));
    for (shape, ground) in
        figures().into_iter().flat_map(|shape| [(shape.clone(), shapes::polyline(top)), (shape, solid.clone())])
    {
        let mut game = game();
        game.mount(scene! { <collider isStatic shape={ground} /> });
        let (body, speed) = walker(&mut game, shape, 0, -10);
        for (walk, end) in [(70.0, 280.0), (-70.0, 0.0)] {
            speed.set(walk);
            assert!(!game.step_until(240, || !body.is_grounded()), "{}", body.position());
            assert!(body.position().abs_diff_eq(vec2(end, -8.0), 2.0), "{}", body.position());
        }
    }
}

#[test]
fn it_follows_small_steps_down_and_falls_off_big_ones() {
    for (drop, falls) in [(3, false), (12, true)] {
        let mut game = game();
        floor(drop);
        block(-50, 0, 70, drop);
        let (body, speed) = walker(&mut game, shapes::cuboid(4, 8), 0, -10);
        speed.set(100.0);
        assert_eq!(game.step_until(60, || !body.is_grounded()), falls);
    }
}

#[test]
fn it_runs_over_tiles_and_slides_down_a_wall_of_them() {
    for shape in figures() {
        let mut game = game();
        for index in 0..40 {
            block(16 * index, 0, 16, 16);
            block(640, -16 * index - 16, 16, 16);
        }
        let (body, speed) = walker(&mut game, shape, 10, -10);
        body.set_step_height(0);
        speed.set(200.0);
        assert!(!game.step_until(180, || !body.is_grounded() || body.is_on_wall()));
        assert_near(body.position().x, 610.0, 0.1);

        body.teleport([635, -600]);
        game.step(1);
        assert!(!game.step_until(59, || body.is_grounded() || body.wall_normal() != Some(vec2(-1.0, 0.0))));
        assert_near(body.position().y, -110.0, 0.5);
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut game = game();
    floor(0);
    block(-50, -50, 100, 10);
    let (body, _) = walker(&mut game, shapes::cuboid(4, 8), 0, -10);
    body.apply_impulse([0, -500]);
    assert!(game.step_until(10, || body.is_on_ceiling()));
    assert!(body.velocity().y == 0.0 && !body.is_grounded());
    assert_near(body.position().y, -32.0, 0.25);
}

#[test]
fn a_rider_keeps_its_place_on_a_moving_platform() {
    for (is_kinematic, is_one_way) in [(true, false), (true, true), (false, false)] {
        let mut game = game();
        let platform = body(scene! {
            <rigid-body isKinematic={is_kinematic} isStatic={!is_kinematic}>
                <collider oneWay={is_one_way} shape={shapes::rectangle(60, 8)} />
            </rigid-body>
        });
        let (rider, _) = walker(&mut game, shapes::cuboid(4, 8), 30, -10);
        for frame in 0..1200 {
            let velocity = vec2(60.0, -120.0) * if frame / 60 % 2 == 0 { 1.0 } else { -1.0 };
            if is_kinematic {
                platform.set_velocity(velocity)
            } else {
                platform.translate(velocity / 60.0)
            }
            game.step(1);
            let offset = rider.position() - platform.position();
            assert!(offset.abs_diff_eq(vec2(30.0, -8.0), 0.5) && rider.is_grounded(), "frame {frame}: {offset}");
        }
    }
}

#[test]
fn a_moving_wall_pushes_it_along() {
    let mut game = game();
    floor(0);
    let (pushed, _) = walker(&mut game, shapes::cuboid(4, 8), 30, -10);
    let wall = body(scene! {
        <rigid-body isKinematic position={[0, -40]} velocity={[90, 0]}>
            <collider shape={shapes::rectangle(10, 40)} />
        </rigid-body>
    });
    game.step(60);
    assert_near(pushed.position().x - wall.position().x, 14.0, 0.25);
}

#[test]
fn it_pushes_a_crate_and_a_heavy_one_slower() {
    let distance_pushed = |mass: f32| {
        let mut game = game();
        floor(0);
        let pushed = square(20, -8, 16);
        pushed.set_mass(mass);
        let (body, speed) = walker(&mut game, shapes::cuboid(4, 8), 0, -10);
        assert!(game.step_until(120, || pushed.is_asleep()));
        speed.set(60.0);
        assert!(!game.step_until(120, || pushed.position().x - body.position().x < 11.9 || !body.is_grounded()));
        pushed.position().x - 20.0
    };
    let (light, heavy) = (distance_pushed(1.0), distance_pushed(25.0));
    assert!(light > 100.0 && (5.0..0.5 * light).contains(&heavy), "{light} and {heavy}");
}

#[test]
fn it_stands_on_a_crate_and_a_crate_on_it() {
    let mut game = game();
    floor(0);
    let under = square(0, -8, 16);
    let (body, speed) = walker(&mut game, shapes::cuboid(4, 8), 0, -30);
    let over = square(0, -60, 8);
    game.step(180);
    [(under, -8.0), (body, -24.0), (over, -36.0)]
        .into_iter()
        .for_each(|(body, y)| assert_near(body.position().y, y, 0.25));
    speed.set(100.0);
    game.step(60);
    assert_near(over.position().y, -20.0, 0.25);
}

#[test]
fn without_gravity_it_slides_along_walls() {
    let mut game = weightless_game();
    block(50, -500, 20, 1000);
    let body = body(scene! { <rigid-body isCharacter><collider shape={shapes::circle(8)} /></rigid-body> });
    use_update(move |_| body.set_velocity([120, 60]));
    game.step(60);
    assert!(body.position().abs_diff_eq(vec2(42.0, 60.0), 0.25) && body.is_on_wall(), "{}", body.position());
}
