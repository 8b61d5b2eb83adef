//! Bodies that turn fast, or slowly for long.

use super::*;

#[test]
fn fast_forward_leaves_a_spin_as_it_was() {
    for is_kinematic in [false, true] {
        let mut game = weightless_game();
        let blade = tumbler(0, 0, shapes::cuboid(40, 4));
        blade.set_kinematic(is_kinematic);
        blade.set_angular_velocity(360);
        use_game().set_time_scale(16);
        game.step(1);
        assert_near(blade.rotation(), 96.0, 0.01);
        use_game().set_time_scale(1);
        game.step(60);
        assert_near(blade.angular_velocity(), 360.0, 0.01);
    }
}

#[test]
fn a_small_ball_rolls_down_a_long_slope_at_the_textbook_speed() {
    let mut game = game();
    game.mount(
        scene! { <collider isStatic friction={0.6} shape={shapes::polygon([[0, 0], [4000, 2000], [0, 2000]])} /> },
    );
    let ball = tumbler(10, 0.5, shapes::circle(4));
    game.step(180);
    assert_near(ball.velocity().length(), 877.0, 10.0);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_spinning_blade_does_not_pass_a_thin_post() {
    for (spin, start) in
        [1440, 2600, 10_000, 21_000].into_iter().flat_map(|spin| (0..20).map(move |start| (spin, start)))
    {
        let mut game = weightless_game();
        let blade = tumbler(0, 0, shapes::cuboid(100, 2));
        blade.set_rotation(2 * start);
        blade.set_angular_velocity(spin);
        game.mount(
            scene! { <hinge-joint bodyA={blade} /><collider isStatic position={[0, 90]} shape={shapes::circle(2)} /> },
        );
        // It touches at 87.5 degrees, and may have recoiled a little by the end of that frame.
        let furthest = most(&mut game, 6, || blade.rotation());
        assert!((75.0..88.0).contains(&furthest), "{spin} from {start}: {furthest}");
    }
}

#[test]
fn a_fast_blade_strikes_what_it_reaches_and_nothing_else() {
    for is_by_hand in [false, true] {
        let mut game = weightless_game();
        let (blade, near, far) = (kinematic(0, 0, shapes::rectangle(100, 2)), ball(45, 78, 2), ball(89, 52, 2));
        game.step(1);
        if is_by_hand {
            blade.rotate(80)
        } else {
            blade.set_angular_velocity(80 * 60)
        }
        game.step(1);
        assert!(
            near.velocity().length() > 5000.0 && far.velocity() == Vec2::ZERO,
            "{} {}",
            near.velocity(),
            far.velocity()
        );
    }
}

#[test]
fn a_round_wheel_does_not_sleep_while_it_turns() {
    for (has_motor, speed) in [(true, 60.0), (true, 0.1), (false, 20.0)] {
        let mut game = game();
        let wheel = tumbler(0, 0, shapes::circle(100));
        wheel.set_angular_velocity(speed);
        game.mount(scene! { <hinge-joint bodyA={wheel} motorSpeed={has_motor.then_some(speed)} /> });
        game.step(120);
        assert_near(wheel.rotation(), 2.0 * speed, 0.01 * speed);
    }
}

#[test]
fn a_speed_past_the_limit_is_warned_of() {
    for (velocity, spin, warnings) in [(60_000, 21_500, 0), (100_000, 0, 1), (0, 30_000, 1)] {
        let mut game = weightless_game();
        let shot = tumbler(0, 0, shapes::cuboid(2, 2));
        shot.set_velocity([velocity, 0]);
        shot.set_angular_velocity(spin);
        game.step(2);
        assert_eq!(game.warnings().len(), warnings);
        assert!(game.warnings().iter().all(|warning| warning.contains("<rigid-body>") && warning.contains("60000")));
        assert_near(shot.velocity().x, velocity.min(60_000) as f32, 0.01);
        assert_near(shot.angular_velocity(), spin.min(21_600) as f32, 0.01);
    }
}
