//! Stairs, corners, and which surface a body touches.

use super::*;

fn figures() -> [Shape; 3] {
    [shapes::cuboid(6, 12), shapes::capsule(24, 6).centered(), shapes::circle(12)]
}

#[test]
fn any_figure_walks_up_and_down_stairs_of_its_step_height() {
    for (shape, (step, speed)) in
        figures().into_iter().flat_map(|shape| [(4, 60), (4, 600), (1, 200), (2, 20)].map(|case| (shape.clone(), case)))
    {
        let mut game = game();
        floor(0);
        (0..130 / step).for_each(|index| _ = block(20 + step * index, -step * (index + 1), 900, step));
        let hero = character(0, -12.1, shape.clone());
        game.step(10);
        for (speed, end) in [(speed, 100.0), (-speed, 0.0)] {
            walk(&mut game, hero, speed, 6000 / i32::unsigned_abs(speed));
            let at = hero.position();
            assert!((at.x - end).abs() < 2.0 && hero.is_grounded(), "{shape:?} on {step} at {speed} px/s: {at}");
        }
    }
}

#[test]
fn a_jump_slips_round_a_corner_that_it_clips() {
    for (shape, half) in figures().into_iter().zip([6.0, 6.0, 12.0]) {
        for (clip, slip, passes) in [(0.5, 2, true), (2.0, 2, true), (3.0, 2, false), (3.0, 4, true), (0.5, 0, false)] {
            let mut game = game();
            floor(0);
            block(half - clip, -50, 100, 10);
            let hero = character(0, -12.1, shape.clone());
            hero.set_corner_slip(slip);
            game.step(5);
            hero.apply_impulse([0, -400]);
            let height = most(&mut game, 25, || -12.0 - hero.position().y);
            // What is round may also glance off.
            assert!(
                if passes { height > 81.0 } else { height < 17.0 || shape != figures()[0] },
                "{shape:?}, {clip}: {height}"
            );
            if passes {
                assert_near(hero.position().x, -clip, 0.1);
            }
        }
    }
}

#[test]
fn a_leap_that_just_misses_a_ledge_ends_on_it() {
    for (short, is_on_top) in [(1.5, true), (3.0, false)] {
        let mut game = game();
        let ledge = block(7, -short, 100, 100);
        let hero = character(0, -12, shapes::cuboid(6, 12));
        walk(&mut game, hero, 120, 20);
        assert_eq!(hero.ground() == Some(ledge), is_on_top, "{}", hero.position());
    }
}

#[test]
fn without_gravity_a_character_slips_into_a_doorway_but_not_along_a_wall() {
    for (y, enters) in [(0.0_f32, true), (1.0, true), (-2.4, true), (3.5, false), (-15.0, false), (24.0, false)] {
        let mut game = weightless_game();
        // The doorway is 16 wide, in a wall of tiles.
        [-40, -24, 8, 24].into_iter().for_each(|top| _ = block(30, top, 16, 16));
        let hero = character(0, y, shapes::cuboid(7.5, 7.5));
        use_update(move |_| hero.set_velocity([120, 0]));
        game.step(30);
        let end = if enters { vec2(60.0, y.clamp(-0.5, 0.5)) } else { vec2(22.5, y) };
        assert!(hero.position().abs_diff_eq(end, 0.1), "from {y}: {}", hero.position());
    }
}

#[test]
fn a_body_says_which_surfaces_it_touches() {
    for is_character in [false, true] {
        let mut game = game();
        let tiles = [0, 16, 32, 48].map(|x| block(x, 0, 16, 16));
        let (wall, bricks) = (block(64, -100, 16, 100), [0, 16].map(|x| block(x, -60, 16, 16)));
        let hero = hero(18, 0);
        hero.set_character(is_character);
        game.step(60);
        assert_eq!((hero.ground(), hero.wall(), hero.ceiling()), (Some(tiles[1]), None, None));

        hero.apply_impulse([0, -400]);
        assert!(game.step_until(20, || hero.is_on_ceiling()));
        assert_eq!((hero.ground(), hero.wall(), hero.ceiling()), (None, None, Some(bricks[1])));

        walk(&mut game, hero, 100, 60);
        assert_eq!((hero.ground(), hero.wall(), hero.ceiling()), (Some(tiles[3]), Some(wall), None));
        wall.destroy();
        assert_eq!(hero.wall(), None);
    }
}

#[test]
fn one_collider_can_be_ground_and_wall_and_a_ledge_is_ground() {
    let mut game = game();
    let level = use_collider();
    game.mount(
        scene! { <collider ref={level} isStatic shape={shapes::polyline([[0, 50], [0, 0], [60, 0], [60, -50]])} /> },
    );
    let hero = character(-5, -20, shapes::circle(6));
    game.step(60);
    assert_eq!(hero.ground(), Some(level));
    walk(&mut game, hero, 100, 60);
    assert_eq!((hero.ground(), hero.wall()), (Some(level), Some(level)));
}

#[test]
fn a_character_fits_a_passage_of_exactly_its_size() {
    for (shape, has_gravity) in figures().into_iter().flat_map(|shape| [(shape.clone(), true), (shape, false)]) {
        for (height, passes) in [(24.0, true), (23.8, false)] {
            let mut game = game();
            floor(0);
            (0..6).for_each(|index| _ = block(20 + 16 * index, -16.0 - height, 16, 16));
            let hero = character(0, -13, shape.clone());
            hero.set_use_gravity(has_gravity);
            use_update(move |_| hero.set_velocity((120.0, if has_gravity { hero.velocity().y } else { 0.0 })));
            assert!(!game.step_until(75, || hero.is_crushed()));
            assert_eq!(hero.position().x > 140.0, passes, "{shape:?}, {has_gravity}: {}", hero.position());
        }
    }
}
