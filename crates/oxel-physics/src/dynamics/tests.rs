//! A step gives the same result whatever runs it.

use fearless_simd::Level;
use glam::{Mat2, Vec2, vec2};
use oxel_geometry::{Form, shapes};

use crate::tuning::{PARALLEL_PAIRS, PARALLEL_SCAN, PARALLEL_SEARCHES};
use crate::{BodyDef, ColliderDef, JointDef, JointKind, World};

/// Rows of bodies of every sort, packed tight on a floor, under a plank that touches more than there are colours.
fn heap(columns: u8, rows: u8) -> World {
    let (mut world, mut rng) = (World::new(vec2(0.0, 980.0)), fastrand::Rng::with_seed(3));
    let form = |shape| Form::new(&shape, Vec2::ZERO, Mat2::IDENTITY);
    let floor = ColliderDef { is_static: true, ..ColliderDef::default() };
    world.add_collider(floor, form(shapes::rectangle(4000, 20)), vec2(-1000.0, 4.0));
    let mut add = |shape, position, can_rotate, bounce| {
        let body = world.add_body(BodyDef { can_rotate, bounce, friction: 0.4, ..BodyDef::default() }, position, 0.0);
        world.add_collider(ColliderDef { body: Some(body), ..ColliderDef::default() }, form(shape), position);
        body
    };
    let plank = add(shapes::rectangle(8 * u32::from(columns), 4), vec2(0.0, -8.0 * f32::from(rows)), true, 0.0);
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let shape = if rng.bool() { shapes::circle(4) } else { shapes::cuboid(4, 4) };
        add(shape, vec2(column.into(), -f32::from(row)) * 8.0 + 0.3 * rng.f32(), rng.bool(), 0.3 * rng.f32());
    }
    let rod = JointKind::Distance { length: 50.0, spring: None };
    let joint = JointDef {
        key: 0,
        kind: rod,
        collide_connected: false,
        is_disabled: false,
        world_angle: 0.0,
        break_force: None,
    };
    let hook = world.body(plank).position() - vec2(50.0, 0.0);
    world.add_joint(joint, [None, Some(plank)], [hook, Vec2::ZERO]);
    world
}

/// The bits of every body's pose and speed after some steps.
fn outcome(world: &mut World, steps: u32) -> Vec<[u32; 6]> {
    for _ in 0..steps {
        world.detect(&mut Vec::new());
        world.step(1.0 / 60.0);
    }
    let state = |body: &crate::Body| {
        [body.position.x, body.position.y, body.angle, body.velocity.x, body.velocity.y, body.spin]
    };
    world.bodies.values().map(|body| state(body).map(f32::to_bits)).collect()
}

#[test]
fn every_instruction_set_solves_as_the_scalar_code_does() {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    let solved_with = |level| {
        let mut world = heap(50, 6);
        world.solver.level = Some(level);
        outcome(&mut world, 60)
    };
    let scalar = solved_with(Level::fallback());
    assert_ne!(scalar, outcome(&mut heap(50, 6), 0));
    for level in levels {
        assert!(solved_with(level) == scalar, "{level:?}");
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let [one, three] = [1, 3].map(|threads| {
        let mut world = heap(250, 60);
        world.threads.is_forced = true;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(world.unpaired.len() > PARALLEL_SEARCHES);
        let (outcome, mut began) = (pool.install(|| outcome(&mut world, 10)), Vec::new());
        assert!(world.pairs.len() > PARALLEL_PAIRS.max(PARALLEL_SCAN));
        pool.install(|| world.detect(&mut began));
        assert!(began.len() > 10_000);
        (outcome, began)
    });
    assert!(one == three);
}
