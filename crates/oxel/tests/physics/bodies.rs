//! The two forms of a body, its mass and spin, and what it does under other nodes.

use super::*;

#[test]
fn a_body_under_a_moved_turned_or_scaled_parent_falls_straight_down() {
    for (rotation, scale) in [(0, vec2(1.0, 1.0)), (37, vec2(1.0, 1.0)), (90, vec2(3.0, 3.0)), (200, vec2(-2.0, 0.5))] {
        let mut game = game();
        let (beside, around) = (use_rigid_body(), use_rigid_body());
        game.mount(scene! {
            <transform position={[40, 30]} rotation={rotation} scale={scale}>
                <transform position={[10, 0]}>
                    <collider shape={shapes::cuboid(2, 2)} />
                    <rigid-body ref={beside} />
                </transform>
                <rigid-body ref={around} position={[-90, 5]} canRotate>
                    <collider shape={shapes::cuboid(2, 2)} />
                </rigid-body>
            </transform>
        });
        let starts = [beside, around].map(|body| body.global_position());
        game.step(60);
        for (body, start) in [beside, around].into_iter().zip(starts) {
            assert!(
                (body.global_position() - start).abs_diff_eq(vec2(0.0, 491.0), 0.1),
                "{}",
                body.global_position() - start
            );
            assert_near(body.rotation(), 0.0, 1e-3);
        }
    }
}

#[test]
fn a_body_that_falls_for_ever_stays_finite_and_warns_once() {
    let mut game = game();
    let bodies = [square(0, 0, 8), ball(100, 0, 4)];
    game.step(20_000);
    let last = bodies.map(|body| body.position());
    game.step(100);
    assert!(last.iter().all(|position| position.is_finite()));
    assert_eq!(bodies.map(|body| body.position()), last, "they are no longer simulated");
    assert_eq!(game.warnings().len(), 1);
}

#[test]
fn a_body_beside_its_colliders_reads_and_moves_its_parent() {
    let mut game = game();
    let (parent, body) = (use_transform(), use_rigid_body());
    floor(100);
    game.mount(scene! {
        <transform ref={parent} position={[5, 0]}>
            <rigid-body ref={body} />
            <transform position={[0, 20]}><collider shape={shapes::rectangle(10, 10)} /></transform>
        </transform>
    });
    game.step(60);
    assert!(parent.position().abs_diff_eq(vec2(5.0, 70.0), 0.1) && body.position() == parent.position());
    body.set_position([50, 0]);
    assert_eq!(parent.position(), vec2(50.0, 0.0));

    body.destroy();
    game.step(30);
    assert_eq!(parent.position(), vec2(50.0, 0.0));
    parent.spawn(scene! { <rigid-body /> });
    game.step(60);
    assert_near(parent.position().y, 70.0, 0.1);
    assert!(
        game.try_mount(scene! { <transform><rigid-body /><rigid-body /></transform> })
            .unwrap_err()
            .to_string()
            .contains("already has a body")
    );
}

#[test]
fn only_bodies_and_static_colliders_block() {
    let mut game = game();
    game.mount(scene! {
        <collider position={[0, 30]} shape={shapes::cuboid(50, 2)} />
        <collider position={[0, 60]} shape={shapes::cuboid(50, 2)} isStatic isSensor />
        <rigid-body position={[0, 100]} mass={0}><collider shape={shapes::cuboid(50, 2)} /></rigid-body>
    });
    let body = square(0, 0, 16);
    let counts = tally(collider_of(body));
    game.step(90);
    assert_near(body.position().y, 90.0, 0.1);
    assert_eq!(counts.get(), (3, 2));
}

#[test]
fn plain_impulses_ignore_mass_and_mass_aware_ones_do_not() {
    let mut game = weightless_game();
    let body = square(0, 0, 10);
    body.set_mass(4);
    body.apply_impulse([8, 0]);
    body.apply_mass_impulse([0, 8]);
    assert_eq!(body.velocity(), vec2(8.0, 2.0));
    body.apply_force([60, 0]);
    body.apply_mass_force([0, 240]);
    game.step(5);
    assert!(body.velocity().abs_diff_eq(vec2(9.0, 3.0), 1e-3), "a force lasts one frame");
}

#[test]
fn density_gives_the_mass_and_the_centre_of_several_colliders() {
    let mut game = weightless_game();
    let hammer = body(scene! {
        <rigid-body canRotate density={0.01}>
            <collider shape={shapes::cuboid(5, 5)} />
            <collider position={[40, 0]} shape={shapes::cuboid(5, 5)} density={0.03} />
            <collider shape={shapes::circle(90)} isSensor />
        </rigid-body>
    });
    assert_near(hammer.mass(), 4.0, 1e-4);
    hammer.set_angular_velocity(180);
    game.step(60);
    assert!(hammer.to_global([30, 0]).abs_diff_eq(vec2(30.0, 0.0), 0.01), "it turns about its centre of mass");
    assert!(hammer.position().abs_diff_eq(vec2(60.0, 0.0), 0.05));
    hammer.set_mass(7);
    assert_eq!(hammer.mass(), 7.0);
}

#[test]
fn spin_is_opt_in_and_follows_the_inertia() {
    let mut game = weightless_game();
    let (locked, free) = (square(0, 0, 12), square(100, 0, 12));
    free.set_can_rotate(true);
    let inertia = (12.0 * 12.0 + 12.0 * 12.0) / 12.0;
    for body in [locked, free] {
        body.apply_mass_impulse_at([10, 0], body.position() - vec2(0.0, 6.0));
        body.apply_torque(60.0 * inertia);
    }
    game.step(1);
    assert_eq!((locked.angular_velocity(), locked.rotation()), (0.0, 0.0));
    assert_near(free.angular_velocity().to_radians(), 60.0 / inertia + 1.0, 1e-3);
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_sliding() {
    let mut game = game();
    game.mount(scene! {
        <collider isStatic rotation={20} offset={[-50, 0]} friction={1} shape={shapes::rectangle(2000, 20)} />
    });
    let start = -Vec2::from_angle(20f32.to_radians()).perp() * 10.0;
    let disc = body(scene! {
        <rigid-body position={start} canRotate friction={1}><collider shape={shapes::circle(10)} /></rigid-body>
    });
    game.step(120);
    let expected = 2.0 * 980.0 * 20f32.to_radians().sin() * 2.0 / 3.0;
    assert_near(disc.velocity().length(), expected, 0.01 * expected);
    assert_near(disc.angular_velocity().to_radians() * 10.0, expected, 0.01 * expected);
}

#[test]
fn damping_and_gravity_scale_apply() {
    let mut game = game();
    let damped = body(scene! {
        <rigid-body
            useGravity={false}
            canRotate
            linearDamping={1}
            angularDamping={2}
            velocity={[100, 0]}
            angularVelocity={100}
        />
    });
    let light = body(scene! { <rigid-body gravityScale={-0.5} /> });
    game.step(60);
    assert_near(damped.velocity().x, 36.8, 0.1);
    assert_near(damped.angular_velocity(), 13.5, 0.1);
    assert_near(light.velocity().y, -490.0, 0.1);
}

#[test]
fn an_inactive_body_waits_and_then_goes_on() {
    let mut game = game();
    let body = square(0, 0, 8);
    game.step(30);
    let before = (body.position(), body.velocity());
    body.set_active(false);
    game.step(30);
    assert_eq!((body.position(), body.velocity()), before);
    body.set_active(true);
    game.step(30);
    assert_near(body.velocity().y, 980.0, 0.1);
}
