//! Characters that push, are pushed and are held.

use super::*;

#[test]
fn a_jump_pushes_a_light_body_up_and_is_ended_by_a_heavy_one() {
    let jump_under = |mass: f32| {
        let mut game = game();
        floor(0);
        let (hero, above) = (hero(0, 0), ball(0, -50, 4));
        above.set_mass(mass);
        above.set_use_gravity(false);
        game.step(10);
        hero.apply_impulse([0, -350]);
        (most(&mut game, 40, || -12.0 - hero.position().y), -50.0 - above.position().y)
    };
    let (light, heavy) = (jump_under(0.01), jump_under(1000.0));
    assert!(light.0 > 60.0 && light.1 > 100.0, "{light:?}");
    assert!(heavy.0 < 22.5 && heavy.1 < 1.0, "{heavy:?}");
}

#[test]
fn a_kinematic_wall_of_any_speed_pushes_a_character() {
    for (half, speed, walks) in [(2, 600, 0), (8, 900, 0), (1, 6000, 0), (2, 600, -200), (2, 600, 590)] {
        let mut game = game();
        floor(0);
        let (hero, wall) = (hero(0, 0), kinematic(-9 - half, -41, shapes::cuboid(half, 40)));
        game.step(3);
        wall.set_velocity([speed, 0]);
        walk(&mut game, hero, walks, 30);
        assert_near(hero.position().x - wall.position().x, 6.0 + half as f32, 0.25);
        assert!(hero.is_grounded() && !hero.is_crushed());

        // It keeps none of that speed.
        wall.set_velocity([0, 0]);
        let stopped = hero.position();
        walk(&mut game, hero, 0, 10);
        assert!(hero.position().abs_diff_eq(stopped, 0.1));
    }
}

#[test]
fn a_pushed_character_goes_up_slopes_and_steps() {
    let mut game = game();
    let ground = [[-90, 0], [20, 0], [20, -3], [60, -3], [120, -33], [400, -33]];
    game.mount(scene! { <collider isStatic shape={shapes::polyline(ground)} /> });
    let (hero, wall) = (hero(0, 0), kinematic(-20, -40, shapes::cuboid(4, 80)));
    wall.set_velocity([90, 0]);
    assert!(
        !game.step_until(120, || hero.is_crushed() || hero.position().x - wall.position().x < 9.0),
        "{}",
        hero.position()
    );
    assert!(hero.position().abs_diff_eq(vec2(170.0, -45.0), 0.25), "{}", hero.position());
}

#[test]
fn a_piston_pushes_a_row_of_crates_and_characters() {
    let mut game = game();
    floor(0);
    let row: Vec<_> = (0..14)
        .map(|index| if matches!(index, 0 | 3) { square(14 * index, -6, 12) } else { hero(14 * index, 0) })
        .collect();
    row[3].set_mass(50);
    game.step(60);
    let piston = kinematic(-20, -20, shapes::cuboid(4, 19));
    piston.set_velocity([60, 0]);
    let gaps = || row.windows(2).map(|pair| pair[1].position().x - pair[0].position().x - 12.0);
    assert!(
        !game.step_until(120, || row.iter().any(|body| body.is_crushed()) || gaps().any(|gap| gap < -1.5)),
        "{:?}",
        Vec::from_iter(gaps())
    );
    assert!(!game.step_until(60, || gaps().any(|gap| gap.abs() > 0.25)), "{:?}", Vec::from_iter(gaps()));
    assert_near(row[0].position().x - piston.position().x, 10.0, 0.25);
}

#[test]
fn a_dynamic_body_cannot_push_a_character_and_bounces_off_it() {
    for walks in [0, -60] {
        let mut game = weightless_game();
        let (hero, boulder) = (character(0, 0, shapes::cuboid(6, 12)), ball(-60, 0, 8));
        boulder.set_mass(1000);
        boulder.set_bounce(0.5);
        boulder.set_velocity([400, 0]);
        hero.set_velocity([walks, 0]);
        assert!(!game.step_until(30, || hero.position().x > 0.01), "{}", hero.position());
        assert_near(boulder.velocity().x, -200.0, 1.0);
    }
}

#[test]
fn a_character_cannot_push_a_crate_into_a_wall() {
    let mut game = game();
    floor(0);
    block(50, -100, 1, 100);
    let (hero, pushed) = (hero(0, 0), square(20, -8, 16));
    walk(&mut game, hero, 200, 120);
    assert_near(pushed.position().x, 42.0, 0.25);
    assert_near(hero.position().x, 28.0, 0.5);
    assert_eq!((hero.wall(), hero.is_crushed()), (Some(collider_of(pushed)), false));
}

#[test]
fn a_character_steps_onto_a_plank_and_kicks_a_pebble_aside() {
    let mut game = game();
    floor(0);
    let (hero, pebble) = (hero(0, 0), ball(120, -1.5, 2));
    let plank = tumbler(50, -1.5, shapes::cuboid(20, 1.5));
    walk(&mut game, hero, 60, 50);
    assert_eq!(hero.ground(), Some(collider_of(plank)));
    walk(&mut game, hero, 60, 100);
    assert_near(plank.position().x, 50.0, 0.1);
    assert!(hero.position().x > 145.0 && pebble.position().x > 150.0, "{} {}", hero.position(), pebble.position());
}

#[test]
fn what_lies_against_a_still_character_sleeps_until_that_moves() {
    let mut game = game();
    floor(0);
    let (under, hero, over) = (square(0, -8, 16), hero(0, -16), square(0, -45, 8));
    assert!(game.step_until(120, || under.is_asleep() && over.is_asleep()));
    let counts = tally(collider_of(over));
    assert!(!game.step_until(60, || !under.is_asleep() || !over.is_asleep() || !hero.is_grounded()));
    assert_eq!(counts.get(), (0, 0));
    hero.apply_impulse([0, -300]);
    assert!(most(&mut game, 20, || -over.position().y) > 50.0);
}

#[test]
fn a_character_on_a_rod_swings_as_a_dynamic_body_does() {
    let path = |is_character: bool| {
        let mut game = game();
        let bob = hero(100, 12.1);
        bob.set_character(is_character);
        game.mount(scene! { <distance-joint bodyA={bob} /> });
        [(); 4].map(|()| {
            game.step(30);
            bob.position()
        })
    };
    for (character, dynamic) in path(true).into_iter().zip(path(false)) {
        assert!(character.abs_diff_eq(dynamic, 0.5), "{character}, not {dynamic}");
        assert_near(character.length(), 100.0, 0.25);
    }
}

#[test]
fn a_character_drags_what_is_tied_to_it_up_a_step_and_is_not_dragged() {
    let mut game = game();
    floor(0);
    block(60, -3, 500, 3);
    let hero = hero(0, 0);
    game.step(1);
    let lantern = ball(-20, -20, 2);
    lantern.set_mass(0.2);
    game.mount(scene! { <distance-joint bodyA={lantern} bodyB={hero} anchorB={[0, -12]} /> });
    assert!(!game.step_until(120, || hero.position().x.abs() > 0.25), "{}", hero.position());
    walk(&mut game, hero, 100, 90);
    assert!(hero.position().x > 140.0 && hero.is_grounded(), "{}", hero.position());
    assert_near(lantern.position().distance(hero.to_global([0, -12])), 20.4, 0.5);
}

#[test]
fn a_character_that_pushes_or_is_pushed_uphill_keeps_its_ground() {
    for is_pushed in [false, true] {
        let mut game = game_at(30);
        game.mount(scene! { <collider isStatic shape={shapes::polyline([[-100, 0], [60, 0], [460, -150]])} /> });
        let hero = hero(0, 0);
        if is_pushed {
            kinematic(-60, -200, shapes::rectangle(40, 200)).set_velocity([80, 0]);
        } else {
            body(scene! {
                <rigid-body mass={5} canRotate position={[20, -8]}>
                    <collider shape={shapes::cuboid(8, 8)} />
                </rigid-body>
            });
        }
        game.step(3);
        let counts = tally(collider_of(hero));
        use_update(move |_| hero.set_velocity((if is_pushed { 0 } else { 80 }, hero.velocity().y)));
        assert!(!game.step_until(90, || !hero.is_grounded()), "{}", hero.position());
        assert!(
            hero.position().x > 70.0 && (!is_pushed || counts.get() == (1, 0)),
            "{} {:?}",
            hero.position(),
            counts.get()
        );
    }
}

#[test]
fn a_character_pushes_as_hard_at_any_frame_rate_and_time_scale() {
    let distances = [(60, 1.0), (30, 1.0), (240, 1.0), (60, 0.25), (60, 3.0)].map(|(frame_rate, time_scale)| {
        let mut game = game_at(frame_rate);
        floor(0);
        square(14.1, -8, 16).set_mass(30);
        let hero = hero(0, 0);
        use_game().set_time_scale(time_scale);
        walk(&mut game, hero, 100, (3.0 * frame_rate as f32 / time_scale) as u32);
        hero.position().x
    });
    assert!(distances.iter().all(|distance| (distance / distances[0] - 1.0).abs() < 0.1), "{distances:?}");
}
