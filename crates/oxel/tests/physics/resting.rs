//! Stacks, rest and sleep.

use super::*;

/// The furthest that any body moves in some frames.
fn drift(game: &mut Headless, bodies: &[RigidBody], frames: u32) -> f32 {
    let starts: Vec<Vec2> = bodies.iter().map(|body| body.position()).collect();
    let furthest = |_| {
        game.step(1);
        bodies.iter().zip(&starts).map(|(body, start)| body.position().distance(*start)).fold(0.0, f32::max)
    };
    (0..frames).map(furthest).fold(0.0, f32::max)
}

#[test]
fn a_column_of_twenty_sinks_under_3_px_and_stands_still() {
    for can_sleep in [true, false] {
        let mut game = game();
        floor(400);
        let boxes: Vec<RigidBody> = (0..20).map(|level| square(0, 392 - 16 * level, 16)).collect();
        boxes.iter().for_each(|body| body.set_can_sleep(can_sleep));
        assert!(drift(&mut game, &boxes, 300) < 3.0);
        assert!(drift(&mut game, &boxes, 120) < 0.01);
        assert_eq!(boxes[19].is_asleep(), can_sleep);
    }
}

#[test]
fn a_column_of_twenty_with_spin_stays_upright_and_sleeps() {
    let mut game = game();
    floor(400);
    let boxes: Vec<RigidBody> =
        (0..20).map(|level| square(0, 392 - 16 * level, 16)).inspect(|body| body.set_can_rotate(true)).collect();
    game.step(600);
    assert!(boxes[19].is_asleep() && boxes[19].position().x.abs() < 1.0, "{}", boxes[19].position());
}

#[test]
fn ten_crates_neither_sink_nor_shake() {
    let mut game = game();
    floor(400);
    let crates: Vec<RigidBody> = (0..10).map(|level| square(0, 384 - 32 * level, 32)).collect();
    game.step(540);
    assert!(drift(&mut game, &crates, 60) < 0.1);
    assert_near(crates[9].position().y - 16.0, 80.0, 3.0);
    assert_near(crates[0].position().y + 16.0, 400.0, 0.25);
}

#[test]
fn a_base_40_pyramid_with_spin_stands() {
    let mut game = game();
    floor(0);
    let row = |level: i32| (0..40 - level).map(move |index| square(16 * index + 8 * level, -8 - 16 * level, 16));
    let boxes: Vec<RigidBody> = (0..40).flat_map(row).inspect(|body| body.set_can_rotate(true)).collect();
    let starts: Vec<Vec2> = boxes.iter().map(|body| body.position()).collect();
    game.step(600);
    for (body, start) in boxes.iter().zip(starts) {
        assert!(
            body.position().distance(start) < 4.0 && body.rotation().abs() < 2.0,
            "from {start} to {}",
            body.position()
        );
    }
}

#[test]
fn a_heavy_box_rests_on_a_light_one() {
    let mut game = game();
    floor(100);
    let (light, heavy) = (square(0, 92, 16), square(0, 76, 16));
    heavy.set_mass(100);
    assert!(drift(&mut game, &[light, heavy], 300) < 2.0);
    assert_near(light.position().y, 92.0, 0.25);
    assert_near(heavy.position().y, 76.0, 1.0);
    assert!(heavy.is_asleep());
}

#[test]
fn a_resting_body_stays_grounded_and_in_contact_until_its_ground_goes() {
    for shape in [shapes::cuboid(8, 8), shapes::circle(8), shapes::capsule_half_height(4, 4)] {
        let mut game = game();
        let ledge = floor(100);
        let body = body(scene! { <rigid-body position={[0, 40]}><collider shape={shape} /></rigid-body> });
        let (counts, stays) = (tally(collider_of(body)), use_signal(0));
        use_event(collider_of(body), Collided, move |_| stays.update(|stays| *stays += 1));
        assert!(game.step_until(60, || body.is_grounded()));
        for frame in 1..=300 {
            game.step(1);
            assert!(body.is_grounded() && stays.get() == frame, "frame {frame}");
            assert_near(body.position().y, 92.0, 0.25);
        }
        assert!(body.is_asleep());
        assert_eq!(counts.get(), (1, 0));

        ledge.destroy();
        game.step(30);
        assert_eq!(counts.get(), (1, 1));
        assert!(!body.is_grounded());
        assert_near(body.position().y - 92.0, 123.0, 2.0);
    }
}

#[test]
fn a_box_across_two_blocks_does_not_flicker() {
    let mut game = game();
    block(0, 200, 100, 20);
    block(100, 200, 100, 20);
    let body = square(100, 100, 32);
    let counts = tally(collider_of(body));
    assert!(game.step_until(60, || body.is_grounded()));
    assert!(!game.step_until(600, || !body.is_grounded()));
    assert_eq!(counts.get(), (2, 0));
}

#[test]
fn every_kind_of_disturbance_wakes_a_stack() {
    let disturbances: [fn(Collider, RigidBody); 7] = [
        |ground, _| ground.translate([0, 40]),
        |ground, _| ground.set_enabled(false),
        |ground, _| ground.set_mask(Layers::NONE),
        |ground, _| ground.set_shape(shapes::rectangle(1, 1)),
        |_, bottom| bottom.destroy(),
        |_, bottom| bottom.teleport([500, 92]),
        |_, _| PhysicsSystem::set_gravity([0, -980]),
    ];
    for (index, disturb) in disturbances.into_iter().enumerate() {
        let mut game = game();
        let (ground, bottom, top) = (floor(100), square(0, 92, 16), square(0, 76, 16));
        assert!(game.step_until(120, || top.is_asleep()));
        disturb(ground, bottom);
        assert!(drift(&mut game, &[top], 20) > 10.0, "disturbance {index}");
    }
}

#[test]
fn a_slow_drift_in_empty_space_is_not_put_to_sleep() {
    let mut game = weightless_game();
    let mote = ball(0, 0, 2);
    mote.set_velocity([0.5, 0.0]);
    game.step(600);
    assert_near(mote.position().x, 5.0, 0.01);
}

#[test]
fn bodies_spawned_inside_each_other_part_gently() {
    let mut game = weightless_game();
    let bodies = [square(0, 0, 32), square(4, 1, 32), ball(100, 0, 16), ball(100, 0, 16)];
    assert!(drift(&mut game, &bodies, 1) < 2.0);
    game.step(120);
    for [a, b] in [[bodies[0], bodies[1]], [bodies[2], bodies[3]]] {
        assert_near((a.position() - b.position()).abs().max_element(), 32.0, 0.5);
        assert!(a.velocity().length() < 0.01 && b.velocity().length() < 0.01, "{}", a.velocity());
    }
}
