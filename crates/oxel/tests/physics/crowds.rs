//! Characters among characters.

use super::*;

fn deepest_overlap(all: &[RigidBody]) -> f32 {
    let at: Vec<Vec2> = all.iter().map(|one| one.position()).collect();
    let pairs = (0..at.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| 16.0 - at[a].distance(at[b])).fold(0.0, f32::max)
}

fn crowd(count: i32) -> Vec<RigidBody> {
    let one = |index| {
        character((index % 10 - 5) as f32 * 20.0 + Random::range(0..3), -30 - index / 10 * 20, shapes::circle(8))
    };
    (0..count).map(one).collect()
}

fn steer_to_origin(all: Vec<RigidBody>) {
    use_update(move |_| all.iter().for_each(|one| one.set_velocity(-one.position().normalize_or_zero() * 100.0)));
}

#[test]
fn a_crowd_that_presses_against_a_wall_does_not_merge() {
    let mut game = weightless_game();
    floor(8);
    let all = crowd(100);
    steer_to_origin(all.clone());
    let deepest = most(&mut game, 600, || deepest_overlap(&all));
    assert!(deepest < 1.0, "{deepest} px of 16");
    for one in all {
        assert!(one.position().y < 0.01 && one.position().length() < 170.0 && !one.is_crushed(), "{}", one.position());
    }
}

#[test]
fn a_crowd_does_not_shove_one_that_stands() {
    let mut game = weightless_game();
    let player = character(0, 0, shapes::circle(8));
    steer_to_origin(crowd(40));
    game.step(300);
    assert!(player.position().length() < 1.0, "{}", player.position());
}

#[test]
fn a_character_is_a_wall_to_one_that_walks_into_it() {
    let mut game = game();
    floor(0);
    let (walker, standing) = (hero(0, 0), hero(40, 0));
    walk(&mut game, walker, 200, 60);
    assert_near(standing.position().x, 40.0, 0.001);
    assert_near(walker.position().x, 28.0, 0.25);
    assert_eq!((walker.wall(), walker.velocity().x.round()), (Some(collider_of(standing)), 0.0));
}

#[test]
fn a_queue_walks_at_one_speed_in_any_order() {
    for direction in [1, -1] {
        let mut game = game();
        floor(0);
        let queue: Vec<_> = (0..5).map(|index| hero(12.1 * index as f32, 0)).collect();
        queue.iter().for_each(|one| one.set_velocity([300 * direction, 0]));
        game.step(60);
        for (index, one) in queue.iter().enumerate() {
            assert_near(one.position().x, 12.1 * index as f32 + 300.0 * direction as f32, 0.1);
        }
    }
}

#[test]
fn bodies_that_start_on_one_spot_part_and_come_to_rest() {
    for (count, is_character) in [(2, false), (10, false), (30, false), (10, true)] {
        let mut game = weightless_game();
        let all: Vec<_> = (0..count).map(|_| ball(0, 0, 8)).collect();
        all.iter().for_each(|one| one.set_character(is_character));
        game.step(600);
        let fastest = all.iter().map(|one| one.velocity().length()).fold(0.0, f32::max);
        assert!(fastest < 1.0 && deepest_overlap(&all) < 0.25, "{count}: {fastest} px/s, {} px", deepest_overlap(&all));
        assert!(!all.iter().any(|one| one.is_crushed()));
    }
}

#[test]
fn a_queue_of_any_length_stands_still_at_a_wall() {
    for (count, frame_rate) in [(5, 60), (9, 60), (9, 30), (60, 60)] {
        let mut game = game_at(frame_rate);
        floor(0);
        block(20, -50, 20, 50);
        let mut places: Vec<i32> = (0..count).collect();
        Random::shuffle(&mut places);
        let queue: Vec<_> = places.iter().map(|place| hero(-14 * place, 0)).collect();
        let walkers = queue.clone();
        use_update(move |_| walkers.iter().for_each(|one| one.set_velocity((100, one.velocity().y))));
        game.step(3 * frame_rate);
        let before: Vec<Vec2> = queue.iter().map(|one| one.position()).collect();
        assert!(
            !game.step_until(60, || queue.iter().zip(&before).any(|(one, &at)| one.position().distance(at) > 0.05))
        );
        for (at, place) in before.into_iter().zip(places) {
            assert_near(at.x, 14.0 - 12.0 * place as f32, 0.05 * (place + 1) as f32);
        }
    }
}

#[test]
fn a_horde_around_its_prey_does_not_shake() {
    let mut game = weightless_game();
    hero(0, 12);
    let horde: Vec<_> =
        (0..20).map(|index| hero(-30 - index / 2 * 20, (index % 2 * 28) as f32 + 0.13 * index as f32)).collect();
    steer_to_origin(horde.clone());
    game.step(600);
    let [first, second, third] = [(); 3].map(|()| {
        game.step(1);
        horde.iter().map(|one| one.position()).collect::<Vec<_>>()
    });
    for index in 0..horde.len() {
        assert!((second[index] - first[index]).dot(third[index] - second[index]) > -0.01, "{}", second[index]);
    }
}

#[test]
fn characters_that_meet_head_on_stop_and_hear_of_it_once() {
    let mut game = game();
    floor(0);
    let (light, heavy) = (hero(0, 0), hero(52, 0));
    heavy.set_mass(50);
    game.step(5);
    let counts = tally(collider_of(light));
    use_update(move |_| heavy.set_velocity((-100, heavy.velocity().y)));
    walk(&mut game, light, 100, 90);
    assert_near(light.position().x, 20.0, 0.25);
    assert_eq!((counts.get(), heavy.wall()), ((1, 0), Some(collider_of(light))));
}

#[test]
fn a_roof_ends_the_jump_of_one_that_carries_others() {
    for shape in [shapes::cuboid(6, 12), shapes::circle(12)] {
        let mut game = game();
        floor(0);
        block(-50, -104, 100, 20);
        let stack = [0, 1, 2].map(|level| character(0, -12.05 - 24.05 * level as f32, shape.clone()));
        game.step(3);
        stack[0].apply_impulse([0, -350]);
        let mut highest = 0.0_f32;
        for _ in 0..60 {
            highest = highest.max(most(&mut game, 1, || -12.0 - stack[0].position().y));
            assert!(stack.iter().all(|one| !one.is_crushed() && one.position().x.abs() < 0.01));
        }
        assert_near(highest, 12.0, 0.25);
    }
}
