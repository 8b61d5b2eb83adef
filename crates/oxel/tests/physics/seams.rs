//! Surfaces made of many pieces behave as one.

use super::*;

/// Each way to make 640 px of ground along +x with its top at y = 0.
fn grounds() -> Vec<(&'static str, Element)> {
    let tile =
        |index: i32| scene! { <collider position={[16 * index, 0]} shape={shapes::rectangle(16, 16)} isStatic /> };
    let top = || (0..=40).map(|index| vec2(16.0 * index as f32, 0.0));
    let jagged = (0..=40).rev().map(|index| vec2(16.0 * index as f32, 4.0 + 12.0 * (index % 2) as f32));
    let mesh = shapes::trimesh(
        top().flat_map(|point| [point, point.with_y(16.0)]),
        (0..80).map(|index| [index, index + 1, index + 2]),
    );
    vec![
        ("colliders", (0..40).map(tile).collect()),
        ("one body", scene! { <rigid-body isStatic>{(0..40).map(tile)}</rigid-body> }),
        ("forty bodies", (0..40).map(|index| scene! { <rigid-body isStatic>{tile(index)}</rigid-body> }).collect()),
        ("polyline", scene! { <collider isStatic shape={shapes::polyline(top())} /> }),
        ("concave polygon", scene! { <collider isStatic shape={shapes::polygon(top().chain(jagged))} /> }),
        ("trimesh", scene! { <collider isStatic shape={mesh} /> }),
    ]
}

fn for_each_ground(turned: f32, check: impl Fn(&mut Headless, &str)) {
    for (name, ground) in grounds() {
        let mut game = game();
        game.mount(scene! { <transform rotation={turned}>{ground}</transform> });
        check(&mut game, name);
    }
}

#[test]
fn a_frictionless_body_keeps_its_speed_with_no_hop() {
    for (shape, speed) in [
        (shapes::cuboid(7, 7), 200.0),
        (shapes::cuboid(7, 7), 23.0),
        (shapes::cuboid(7, 7), 900.0),
        (shapes::circle(7), 200.0),
    ] {
        for_each_ground(0.0, |game, name| {
            let body = body(scene! {
                <rigid-body position={[9, -7]} friction={0} velocity={[speed, 0]}>
                    <collider shape={shape.clone()} />
                </rigid-body>
            });
            while body.position().x < 600.0 {
                game.step(1);
                let is_smooth = (body.velocity().x - speed).abs() < 0.05 && (body.position().y + 7.0).abs() < 0.05;
                assert!(
                    is_smooth && body.is_grounded() && !body.is_on_wall(),
                    "{shape:?} on {name}: {} at {}",
                    body.velocity(),
                    body.position()
                );
            }
        });
    }
}

#[test]
fn a_bouncy_ball_beside_a_seam_gains_no_sideways_speed() {
    for beside in [0.0, 1.0, -1.0, 0.2, 3.0] {
        for_each_ground(0.0, |game, name| {
            let ball = ball(320.0 + beside, -100, 6);
            ball.set_bounce(0.9);
            assert!(
                !game.step_until(300, || ball.velocity().x.abs() > 0.01),
                "{beside} on {name}: {}",
                ball.velocity()
            );
        });
    }
}

#[test]
fn a_box_pressed_against_a_wall_falls_freely_and_is_never_grounded() {
    for_each_ground(90.0, |game, name| {
        let body = square(7, 10, 14);
        body.set_friction(0);
        use_update(move |_| body.set_velocity((-120, body.velocity().y)));
        for frame in 1..=60 {
            game.step(1);
            assert!(!body.is_grounded() && body.is_on_wall(), "{name} at {}", body.position());
            assert_near(body.velocity().y, 980.0 * frame as f32 / 60.0, 0.1);
        }
    });
}

#[test]
fn a_box_slides_down_a_slope_of_tiles_as_down_one_plane() {
    for_each_ground(30.0, |game, name| {
        let down = Vec2::from_angle(30f32.to_radians());
        let body = square(30.0 * down.x, 30.0 * down.y - 7.0 - 7.0 * down.y / down.x, 14);
        body.set_friction(0);
        for frame in 1..=80 {
            game.step(1);
            let expected = down * 490.0 * frame as f32 / 60.0;
            assert!(
                body.velocity().distance(expected) < 1.0 && body.is_grounded(),
                "{name}: {} for {expected}",
                body.velocity()
            );
        }
    });
}

#[test]
fn a_box_that_lands_fast_and_flat_slides_on() {
    for_each_ground(0.0, |game, name| {
        let body = square(20, -60, 14);
        body.set_friction(0);
        body.set_velocity([700, 900]);
        game.step(30);
        assert!((body.velocity().x - 700.0).abs() < 0.1, "{name}: {}", body.velocity());
    });
}

#[test]
fn real_walls_and_ramps_on_tiles_still_block() {
    for_each_ground(0.0, |game, name| {
        block(100, -16, 16, 16);
        use_game().spawn(scene! { <collider isStatic shape={shapes::polygon([[300, 0], [400, -50], [400, 0]])} /> });
        let (blocked, climbing) = (square(50, -7, 14), square(250, -7, 14));
        use_update(move |_| {
            [blocked, climbing].into_iter().for_each(|body| body.set_velocity((120, body.velocity().y)))
        });
        game.step(50);
        assert_near(blocked.position().x, 93.0, 0.1);
        let corner = climbing.position() + 7.0;
        assert!(corner.x > 320.0 && (corner.y + 0.5 * (corner.x - 300.0)).abs() < 0.25, "{name}: {corner}");
    });
}

#[test]
fn a_body_spawned_in_a_seam_comes_out_on_top() {
    let mut game = game();
    (0..4).for_each(|index| _ = block(16 * index, 0, 16, 16));
    let body = square(32, 3, 4);
    game.step(60);
    assert!(body.position().abs_diff_eq(vec2(32.0, -2.0), 0.1), "{}", body.position());
}

#[test]
fn a_body_inside_flush_tiles_comes_out_as_from_one_block() {
    for (start, end) in [([3, 20], [3, -6]), ([8, 38], [8, -6]), ([150, 40], [166, 40]), ([-20, 70], [-20, 86])] {
        for is_character in [false, true] {
            let mut game = weightless_game();
            (0..100).for_each(|index| _ = block((index % 20 - 10) * 16, index / 20 * 16, 16, 16));
            let sunk = square(start[0], start[1], 12);
            sunk.set_character(is_character);
            game.step(if is_character { 1 } else { 60 });
            let (at, end) = (sunk.position(), vec2(end[0] as f32, end[1] as f32));
            assert!(at.abs_diff_eq(end, 0.25), "character: {is_character}, from {start:?}: {at}");
        }
    }
}
