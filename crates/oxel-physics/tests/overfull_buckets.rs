//! Many colliders on one spot: the work must grow with the pairs that can meet, and the results must not change.

use fastrand::Rng;
use glam::{Affine2, Mat2, Vec2, vec2};
use oxel_geometry::{Form, shapes};
use oxel_physics::{BodyDef, ColliderDef, ColliderId, Filter, Movement, World};

const ENEMIES: usize = 3;

fn circle(radius: f32) -> Form {
    Form::new(&shapes::circle(radius), Vec2::ZERO, Mat2::IDENTITY)
}

fn groups(group: &str, collides_with: &str) -> Filter {
    let names = |name| Some([name].into_iter().collect());
    Filter { group: names(group), collides_with: names(collides_with), ..Filter::default() }
}

fn layers(layer: u32, mask: u32) -> Filter {
    Filter { layer, mask, ..Filter::default() }
}

fn add(world: &mut World, filter: Filter, position: Vec2) -> ColliderId {
    world.add_collider(ColliderDef { filter, ..ColliderDef::default() }, circle(3.0), position)
}

/// Fires bullets from one muzzle, with a few enemies among them, and removes them again. Returns the work that took.
fn volley(mut world: World, bullets: usize, bullet: &Filter, enemy: Option<&Filter>) -> u64 {
    let mut ids = Vec::new();
    for index in 0..bullets {
        ids.push(add(&mut world, bullet.clone(), Vec2::ZERO));
        if let Some(enemy) = enemy.filter(|_| index % bullets.div_ceil(ENEMIES) == 0) {
            add(&mut world, enemy.clone(), Vec2::ZERO);
        }
    }
    let mut began = Vec::new();
    world.detect(&mut began);
    assert_eq!(began.len(), enemy.map_or(0, |_| ENEMIES * bullets));
    for frame in 1..4 {
        world.translate_colliders(ids.iter().map(|&id| (id, vec2(20.0 * frame as f32, 0.0))));
        world.detect(&mut began);
    }
    ids.into_iter().rev().for_each(|id| world.remove_collider(id));
    world.work_count()
}

#[track_caller]
fn assert_linear(new_world: impl Fn() -> World, bullet: &Filter, enemy: &Filter) {
    for enemy in [None, Some(enemy)] {
        let [few, many] = [200, 2000].map(|bullets| volley(new_world(), bullets, bullet, enemy));
        assert!(few > 0 && many <= 11 * few, "{few} for 200 bullets and {many} for 2,000, with the enemy {enemy:?}");
    }
}

#[test]
fn bullets_whose_groups_exclude_each_other_cost_linear_work() {
    assert_linear(World::default, &groups("bullet", "enemy"), &groups("enemy", "player"));
}

#[test]
fn bullets_whose_layers_exclude_each_other_cost_linear_work() {
    assert_linear(World::default, &layers(1, 2), &layers(2, 1));
}

#[test]
fn bullets_cost_linear_work_in_a_game_with_more_group_names_than_bits() {
    let new_world = || {
        let mut world = World::default();
        for index in 0..40 {
            add(&mut world, groups(&format!("team {index}"), "wall"), vec2(100.0 * index as f32, 5000.0));
        }
        world
    };
    assert_linear(new_world, &groups("bullet", "enemy"), &groups("enemy", "player"));
}

/// Pair ids are handed out in the order in which pairs are found, and the solver takes contacts in that order.
/// The hash is that of a broadphase which walks every bucket from end to end.
#[test]
fn overfull_buckets_keep_the_order_of_pairs_and_the_paths_of_bodies() {
    let mut rng = Rng::with_seed(5);
    let mut world = World::new(vec2(0.0, 100.0));
    let any_filter = |rng: &mut Rng| match rng.u8(..60) {
        0 => groups("enemy", "enemy"),
        1 => groups("enemy", "spark"),
        2 => Filter { layer: 2, ..groups("enemy", "bullet") },
        3..20 => Filter { mask: 1, ..groups("spark", "enemy") },
        _ => groups("bullet", "enemy"),
    };
    let any_place = |rng: &mut Rng| vec2(40.0 * f32::from(rng.u8(..3)), 0.0) + vec2(rng.f32(), rng.f32()) * 12.0;
    let mut hash = 0_u64;
    let mut note = |text: String| text.bytes().for_each(|byte| hash = hash.wrapping_mul(31).wrapping_add(byte.into()));

    let floor = ColliderDef { is_static: true, filter: groups("enemy", "bullet"), ..ColliderDef::default() };
    for tile in 0..8 {
        let form = Form::new(&shapes::rectangle(16, 16), Vec2::ZERO, Mat2::IDENTITY);
        world.add_collider(floor.clone(), form, vec2(16.0 * tile as f32 - 16.0, 14.0));
    }
    let mut bodies = Vec::new();
    for _ in 0..150 {
        let position = any_place(&mut rng);
        let body = world.add_body(BodyDef { is_bullet: rng.bool(), ..BodyDef::default() }, position, 0.0);
        let def = ColliderDef { body: Some(body), filter: any_filter(&mut rng), ..ColliderDef::default() };
        world.add_collider(def, circle(2.0), position);
        bodies.push(body);
    }

    let mut ids = Vec::new();
    let mut began = Vec::new();
    for frame in 0..60 {
        // The buckets fill, empty and fill again.
        let adds = if frame / 20 == 1 { 0 } else { 5 };
        for _ in 0..150 {
            let index = rng.usize(..ids.len().max(1));
            match rng.u8(..10) {
                choice if choice < adds || ids.is_empty() => {
                    ids.push(add(&mut world, any_filter(&mut rng), any_place(&mut rng)));
                }
                0..6 => world.remove_collider(ids.swap_remove(index)),
                6 => {
                    let def = ColliderDef { filter: any_filter(&mut rng), ..ColliderDef::default() };
                    world.configure_collider(ids[index], def);
                }
                7 => world.set_form(ids[index], circle(if rng.bool() { 3.0 } else { 20.0 })),
                _ => world.place_collider(ids[index], Affine2::from_translation(any_place(&mut rng)), Movement::Travel),
            }
        }
        world.detect(&mut began);
        world.step(1.0 / 60.0);
        note(format!("{began:?} {:?}", ids.first().map(|&id| world.meeting(id))));
        bodies.iter().for_each(|&body| note(world.body(body).position().to_string()));
    }
    assert_eq!(hash, 16_811_702_152_395_847_048);
}
