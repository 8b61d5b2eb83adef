//! Restitution and friction.

use super::*;

/// The height of each apex of a ball that is dropped 200 px.
fn apexes(bounce: f32, frames: u32) -> (Vec<f32>, u32, bool) {
    let mut game = game();
    floor(208);
    let ball = ball(0, 0, 8);
    ball.set_bounce(bounce);
    let (counts, mut apexes) = (tally(collider_of(ball)), Vec::new());
    for _ in 0..frames {
        let (height, was_rising) = (200.0 - ball.position().y, ball.velocity().y < 0.0);
        game.step(1);
        if was_rising && ball.velocity().y >= 0.0 {
            apexes.push(height.max(200.0 - ball.position().y));
        }
    }
    (apexes, counts.get().0, ball.is_asleep())
}

#[test]
fn with_bounce_1_a_ball_never_gains_height_and_keeps_it() {
    let (apexes, enters, _) = apexes(1.0, 7800);
    assert!(apexes.len() >= 100 && enters as usize >= apexes.len(), "{} bounces, {enters} reported", apexes.len());
    assert!(apexes.iter().all(|apex| (190.0..200.05).contains(apex)), "{apexes:?}");
}

#[test]
fn with_bounce_a_half_a_ball_reaches_a_quarter_and_comes_to_rest() {
    let (apexes, _, is_asleep) = apexes(0.5, 300);
    assert_near(apexes[0], 50.0, 1.0);
    assert!(is_asleep);
}

#[test]
fn equal_balls_swap_velocities() {
    let mut game = weightless_game();
    let (a, b) = (ball(0, 0, 8), ball(100, 0, 8));
    for (ball, speed) in [(a, 200), (b, -50)] {
        ball.set_bounce(1);
        ball.set_velocity([speed, 0]);
    }
    game.step(40);
    assert!(a.velocity().abs_diff_eq(vec2(-50.0, 0.0), 0.01) && b.velocity().abs_diff_eq(vec2(200.0, 0.0), 0.01));
}

#[test]
fn the_bounce_rule_is_a_setting_and_a_collider_overrides_its_body() {
    for (rule, expected) in
        [(BounceRule::Max, 0.8), (BounceRule::Min, 0.4), (BounceRule::Average, 0.6), (BounceRule::Multiply, 0.32)]
    {
        let mut game = weightless_game();
        PhysicsSystem::set_bounce_rule(rule);
        floor(50).set_restitution(0.4);
        let ball = body(scene! {
            <rigid-body bounce={0.1} velocity={[0, 100]}>
                <collider shape={shapes::circle(8)} restitution={0.8} />
            </rigid-body>
        });
        game.step(60);
        assert_near(ball.velocity().y, -100.0 * expected, 0.1);
    }
}

#[test]
fn sliding_distance_is_coulombs() {
    for (of_box, of_ground) in [(0.1f32, 0.1), (0.6, 0.6), (0.9, 0.1)] {
        let mut game = game();
        floor(100).set_friction(of_ground);
        let body = square(0, 92, 16);
        body.set_friction(of_box);
        body.set_velocity([200, 0]);
        game.step(200);
        let expected = 200.0 * 200.0 / (2.0 * (of_box * of_ground).sqrt() * 980.0);
        assert_near(body.position().x, expected, 0.05 * expected);
    }
}

#[test]
fn an_impact_gives_its_strength() {
    let mut game = weightless_game();
    let wall = block(100, -50, 10, 100);
    let impacts = use_signal(Vec::new());
    game.mount(scene! {
        <rigid-body mass={3} bounce={0.5} velocity={[400, 0]}>
            <collider shape={shapes::circle(8)} onImpact={move |contact| impacts.update(|all| all.push(contact))} />
        </rigid-body>
    });
    game.step(60);
    let [impact] = impacts.get()[..] else { panic!("{:?}", impacts.get()) };
    assert_eq!((impact.other, impact.normal), (wall, vec2(-1.0, 0.0)));
    assert!(impact.point.abs_diff_eq(vec2(100.0, 0.0), 0.1), "{impact:?}");
    assert_near(impact.speed, 400.0, 0.1);
    assert_near(impact.impulse, 3.0 * 600.0, 1.0);
}

fn billiard_ball(x: f32, y: f32) -> RigidBody {
    body(scene! {
        <rigid-body position={(x, y)} bounce={1} friction={0}><collider shape={shapes::circle(8)} /></rigid-body>
    })
}

#[test]
fn a_blow_passes_through_a_row_of_touching_balls() {
    for (start, speed) in (0..5).flat_map(|start| [(-50.0 - start as f32, 300.0), (100.0 + start as f32, -300.0)]) {
        let mut game = weightless_game();
        let (row, cue) = ([0.0, 16.0, 32.0, 48.0].map(|x| billiard_ball(x, 0.0)), billiard_ball(start, 0.0));
        cue.set_velocity([speed, 0.0]);
        game.step(30);
        let last = if speed > 0.0 { row[3] } else { row[0] };
        for ball in row.into_iter().chain([cue]) {
            assert_near(ball.velocity().x, if ball == last { speed } else { 0.0 }, 5.0);
        }
    }
}

#[test]
fn a_break_keeps_its_energy_and_its_momentum() {
    let mut game = weightless_game();
    let rack = (0..5)
        .flat_map(|row| (0..=row).map(move |seat| billiard_ball(13.86 * row as f32, (16 * seat - 8 * row) as f32)));
    let all: Vec<_> = rack.chain([billiard_ball(-100.0, 1.0)]).collect();
    all[15].set_velocity([1000, 0]);
    game.step(60);
    assert_near(all.iter().map(|ball| ball.velocity().length_squared()).sum::<f32>() / 1e6, 0.99, 0.011);
    assert!(all.iter().map(|ball| ball.velocity()).sum::<Vec2>().abs_diff_eq(vec2(1000.0, 0.0), 0.1));
}

#[test]
fn a_ball_that_bounces_on_another_gains_no_height() {
    let mut game = game();
    floor(8);
    let (_, upper) = (billiard_ball(0.0, 0.0), billiard_ball(0.0, -116.0));
    game.step(30);
    let highest = most(&mut game, 1200, || -upper.position().y);
    assert!((100.0..116.1).contains(&highest), "{highest}");
}
