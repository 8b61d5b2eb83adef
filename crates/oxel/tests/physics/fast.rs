//! Bodies that go further in one step than they are wide.

use super::*;

#[test]
fn a_2_px_ball_at_20000_px_a_second_stops_at_a_1_px_wall() {
    for start in [0, 7, 160, 333, 995] {
        let mut game = weightless_game();
        block(1000, -100, 1, 200);
        let ball = ball(start, 0, 1);
        ball.set_velocity([20_000, 0]);
        assert!(!game.step_until(60, || ball.position().x > 999.25));
        assert_near(ball.position().x, 999.0, 0.25);
    }
}

#[test]
fn a_ball_at_50_px_a_step_never_enters_a_wall_and_is_reported_once() {
    let mut game = weightless_game();
    block(320, -100, 4, 200);
    let ball = ball(100, 0, 4);
    let counts = tally(collider_of(ball));
    ball.set_velocity([3000, 0]);
    assert!(!game.step_until(60, || ball.position().x > 316.01));
    assert_eq!(counts.get(), (1, 0));
}

#[test]
fn a_fast_body_that_passes_close_by_a_corner_is_left_alone() {
    for shape in [shapes::circle(4), shapes::cuboid(4, 4)] {
        for (start, gap) in [(0.0, 0.05), (3.0, 0.3), (45.9, 0.02), (46.0, 0.9), (17.0, 3.0)] {
            let mut game = weightless_game();
            block(200, 0, 30, 30);
            let body = body(scene! {
                <rigid-body position={[start, -4.0 - gap]} velocity={[3000, 0]}>
                    <collider shape={shape.clone()} />
                </rigid-body>
            });
            let counts = tally(collider_of(body));
            game.step(20);
            assert_eq!((body.velocity(), counts.get()), (vec2(3000.0, 0.0), (0, 0)), "{shape:?} at {gap}");
        }
    }
}

#[test]
fn a_box_that_flies_exactly_at_a_corner_is_stopped() {
    let mut game = weightless_game();
    let wall = block(200, 200, 30, 30);
    let body = square(0, 0, 8);
    body.set_velocity([3000, 3000]);
    let depth = || Narrowphase::contact(collider_of(body), wall).map_or(0.0, |contact| contact.depth);
    assert!(!game.step_until(10, || depth() > 0.5));
    assert_ne!(body.velocity(), vec2(3000.0, 3000.0));
}

#[test]
fn a_ball_that_is_struck_within_a_step_stays_on_its_side_of_a_wall() {
    let mut game = weightless_game();
    block(300, -100, 1, 200);
    let (hammer, struck) = (ball(0, 0, 4), ball(280, 0, 2));
    hammer.set_mass(5);
    hammer.set_velocity([12_000, 0]);
    assert!(!game.step_until(30, || struck.position().x > 300.0 || hammer.position().x > 300.0));
}

#[test]
fn a_bullet_meets_a_moving_body_even_when_knocked_into_it() {
    for is_bullet in [false, true] {
        let mut game = weightless_game();
        body(scene! {
            <rigid-body position={[300, 0]} mass={1000} velocity={[0, 5]}>
                <collider shape={shapes::cuboid(0.5, 100)} />
            </rigid-body>
        });
        let (hammer, shot) = (ball(0, 0, 4), ball(250, 0, 2));
        shot.set_bullet(is_bullet);
        hammer.set_bounce(1);
        hammer.set_velocity([18_000, 0]);
        hammer.set_mass(20);
        hammer.teleport([200, 0]);
        game.step(1);
        assert_eq!(shot.position().x < 300.0, is_bullet, "{}", shot.position());
        assert!(shot.position().x > 290.0, "{}", shot.position());
    }
}

#[test]
fn a_fast_body_meets_a_moving_one_on_its_path() {
    let mut game = weightless_game();
    let (shot, target) = (ball(0, 0, 1), square(500, 0, 4));
    shot.set_velocity([20_000, 0]);
    game.step(3);
    assert!(shot.position().x < target.position().x);
    assert_near(target.velocity().x, 10_000.0, 1.0);
}
