//! Characters with no room left.

use super::*;

/// Every collider that the body hears has crushed it.
fn crushers(body: RigidBody) -> Signal<Vec<Collider>> {
    let heard = use_signal(Vec::new());
    use_event(body, Crushed, move |by| heard.update(|heard| heard.push(by)));
    heard
}

#[test]
fn a_piston_crushes_a_character_once_and_never_into_the_level() {
    for (half, speed) in [(20, 30), (20, 600), (1, 3000)] {
        let mut game = game();
        block(-200, 0, 400, 1);
        block(30, -100, 1, 100);
        let (hero, piston) = (hero(0, 0), kinematic(-50, -30, shapes::cuboid(half, 29)));
        let heard = crushers(hero);
        game.step(5);
        piston.set_velocity([speed, 0]);
        assert!(game.step_until(200, || piston.position().x + half as f32 >= 26.0));
        assert!(hero.is_crushed(), "{half} at {speed}");
        piston.set_velocity([0, 0]);
        game.step(30);
        assert!(hero.position().abs_diff_eq(vec2(24.0, -12.0), 0.25), "{half} at {speed}: {}", hero.position());
        assert_eq!(heard.get(), [collider_of(piston)]);

        piston.teleport([-100, -30]);
        game.step(2);
        assert!(!hero.is_crushed() && hero.is_grounded());
    }
}

#[test]
fn a_press_that_stops_at_a_characters_head_does_not_crush_it() {
    let mut game = game();
    floor(0);
    let (hero, press) = (hero(0, 0), kinematic(0, -64, shapes::cuboid(30, 10)));
    let heard = crushers(hero);
    for _ in 0..30 {
        press.translate([0, 1]);
        game.step(1);
    }
    walk(&mut game, hero, 100, 30);
    assert!(heard.get().is_empty());
    assert_near(hero.position().x, 50.0, 0.25);
}

#[test]
fn a_lift_crushes_against_a_ceiling_unless_it_is_one_way() {
    for is_one_way in [false, true] {
        let mut game = game();
        block(-100, -61, 200, 1);
        let (hero, lift) = (hero(0, -4), kinematic(0, 0, shapes::cuboid(30, 4)));
        collider_of(lift).set_one_way(is_one_way);
        let heard = crushers(hero);
        game.step(5);
        lift.set_velocity([0, -60]);
        assert!(most(&mut game, 40, || -hero.position().y) < 48.01);
        assert_eq!(heard.get().len(), usize::from(!is_one_way));
        assert_eq!(hero.velocity().y > 50.0, is_one_way);
    }
}

#[test]
fn two_pistons_crush_what_is_between_them() {
    let mut game = weightless_game();
    let hero = hero(0, 12);
    let heard = crushers(hero);
    for side in [-1, 1] {
        kinematic(40 * side, 0, shapes::cuboid(10, 50)).set_velocity([-60 * side, 0]);
    }
    game.step(23);
    assert!(heard.get().is_empty());
    game.step(4);
    assert_eq!(heard.get().len(), 1);
}

#[test]
fn a_crate_passes_a_crush_on_from_either_side() {
    for (hero_x, crate_x) in [(0, 20), (20, 0)] {
        let mut game = game();
        floor(0);
        block(40, -100, 20, 100);
        let (hero, _) = (hero(hero_x, 0), square(crate_x, -12, 24));
        kinematic(-40, -30, shapes::cuboid(10, 29)).set_velocity([30, 0]);
        // At 68 frames the two just fill the room.
        assert!(!game.step_until(68, || hero.is_crushed()));
        assert!(game.step_until(20, || hero.is_crushed()), "the hero at {hero_x}");
        assert!(hero.position().x < 34.0 && hero.position().y < -11.9, "{}", hero.position());
    }
}

#[test]
fn a_crush_may_destroy_the_character_and_what_crushed_it() {
    let mut game = game();
    floor(0);
    let (press, other) = (kinematic(0, -40, shapes::cuboid(50, 10)), hero(20, 0));
    let (hero, heard) = (use_rigid_body(), crushers(other));
    let destroy_both = move |by: Collider| {
        hero.destroy();
        by.destroy();
    };
    game.mount(scene! {
        <rigid-body ref={hero} isCharacter position={[0, -12.1]} onCrush={destroy_both}>
            <collider shape={shapes::cuboid(6, 12)} />
        </rigid-body>
    });
    press.set_velocity([0, 60]);
    game.step(30);
    assert!(!hero.is_alive() && other.is_grounded() && !other.is_crushed());
    assert_eq!((heard.get().len(), game.warnings().len()), (1, 0));
}

#[test]
fn what_only_clips_a_character_moves_it_aside() {
    let ends_at = |end: Vec2, set_up: fn()| {
        let mut game = game();
        let hero = hero(0, 0);
        let heard = crushers(hero);
        set_up();
        game.step(57);
        assert!(heard.get().is_empty() && hero.position().abs_diff_eq(end, 0.25), "{}", hero.position());
    };
    // A ledge above a lift.
    ends_at(vec2(-0.2, -69.0), || {
        block(5.8, -60, 50, 16);
        kinematic(-20, 4, shapes::cuboid(25, 4)).set_velocity([0, -60]);
    });
    // A press.
    ends_at(vec2(-1.9, -12.0), || {
        floor(0);
        kinematic(4.1, -80, shapes::rectangle(40, 40)).set_velocity([0, 40]);
    });
    // A low slab at a wall.
    ends_at(vec2(0.0, -15.0), || {
        floor(0);
        block(6, -50, 20, 50);
        kinematic(-60, -3, shapes::rectangle(40, 3)).set_velocity([40, 0]);
    });
}
