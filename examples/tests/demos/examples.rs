//! The single-file examples each do what they say.

#![expect(dead_code, reason = "their `main` would open a window")]

use oxel::prelude::*;

#[path = "../../examples/bodies.rs"]
mod bodies;
#[path = "../../examples/camera.rs"]
mod camera;
#[path = "../../examples/character.rs"]
mod character;
#[path = "../../examples/collision.rs"]
mod collision;
#[path = "../../examples/components.rs"]
mod components;
#[path = "../../examples/headless.rs"]
mod headless;
#[path = "../../examples/rays.rs"]
mod rays;
#[path = "../../examples/scenes.rs"]
mod scenes;
#[path = "../../examples/signals.rs"]
mod signals;
#[path = "../../examples/sprites.rs"]
mod sprites;

const GOLD: [u8; 4] = [0xff, 0xd4, 0x47, 0xff];

fn play(example: fn() -> Result<Game, Error>, script: impl FnOnce(&mut Headless)) {
    let mut game = example().unwrap().headless();
    game.step(1);
    script(&mut game);
    assert_eq!(game.warnings(), [""; 0]);
}

fn node<H: Handle>(id: &str) -> H {
    crate::descendants(use_game().into())
        .into_iter()
        .find(|node| node.id().as_deref() == Some(id))
        .unwrap()
        .cast()
        .unwrap()
}

#[test]
fn each_is_under_sixty_lines_and_in_the_guide() {
    let guide = include_str!("../../../docs/demos.md");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        let path = file.unwrap().path();
        let (name, source) = (path.file_stem().unwrap().display(), std::fs::read_to_string(&path).unwrap());
        assert!(source.lines().count() < 60, "{name} has {} lines", source.lines().count());
        assert!(guide.contains(&format!("[`{name}`](../examples/examples/{name}.rs)")), "docs/demos.md lacks {name}");
    }
}

#[test]
fn signals_counts_clicks_on_its_button() {
    play(signals::game, |game| {
        for point in [[240, 120], [20, 20], [260, 140]] {
            game.click(point);
            game.step(1);
        }
        assert_eq!(node::<Text>("count").text(), "2");
    });
}

#[test]
fn components_has_a_switch_for_the_light_and_one_for_the_size() {
    play(components::game, |game| {
        assert!(game.pixel(340, 135) == GOLD && game.pixel(400, 135) != GOLD);
        game.click([80, 160]);
        game.step(1);
        assert_eq!(game.pixel(400, 135), GOLD);
        game.click([80, 110]);
        game.step(1);
        assert_ne!(game.pixel(340, 135), GOLD);
    });
}

#[test]
fn sprites_animates_only_while_it_walks() {
    play(sprites::game, |game| {
        let beetle = node::<Sprite>("beetle");
        let standing = beetle.source();
        assert!(!game.step_until(30, || beetle.source() != standing));
        game.press(Key::ArrowRight);
        assert!(game.step_until(30, || beetle.source() != standing));
        assert!(beetle.flip_x() && beetle.position().x > 240.0);
    });
}

#[test]
fn collision_lights_what_is_solid_and_touched() {
    play(collision::game, |game| {
        let mut lit_with_pointer_at = |pointer: [i32; 2]| {
            game.move_pointer(pointer);
            game.step(2);
            [100, 240, 380].map(|x| game.pixel(x, 105) == GOLD)
        };
        assert_eq!(lit_with_pointer_at([100, 150]), [true, false, false]);
        assert_eq!(lit_with_pointer_at([240, 150]), [false; 3], "under the arch");
        assert_eq!(lit_with_pointer_at([215, 150]), [false, true, false]);
        assert_eq!(lit_with_pointer_at([380, 150]), [false; 3]);
    });
}

#[test]
fn bodies_keeps_the_rock_on_the_shelf_and_destroys_the_one_that_missed() {
    play(bodies::game, |game| {
        for x in [240, 20] {
            game.click([x, 150]);
            game.step(1);
        }
        assert_eq!(node::<Node>("rocks").children().len(), 2);
        game.step(120);
        assert_eq!(node::<Node>("rocks").children().len(), 1);
    });
}

#[test]
fn character_jumps_through_the_ledge_and_climbs_the_slope() {
    play(character::game, |game| {
        let hero = node::<RigidBody>("hero");
        let stands_at = |y: f32| hero.is_grounded() && (hero.position().y + 30.0 - y).abs() < 1.0;
        assert!(game.step_until(30, || stands_at(230.0)));
        game.tap(Key::Space);
        assert!(game.step_until(90, || stands_at(170.0)));
        game.press(Key::ArrowRight);
        assert!(game.step_until(240, || hero.position().x > 420.0 && stands_at(170.0)));
    });
}

#[test]
fn rays_casts_shadows_from_the_pointer() {
    play(rays::game, |game| {
        let mut is_lit_with_pointer_at = |pointer: [i32; 2]| {
            game.move_pointer(pointer);
            game.step(1);
            game.pixel(380, 100)[0] > 80
        };
        assert!(!is_lit_with_pointer_at([290, 100]) && is_lit_with_pointer_at([430, 100]));
    });
}

#[test]
fn camera_follows_the_player_and_zooms() {
    play(camera::game, |game| {
        game.press(Key::ArrowRight);
        game.step(60);
        game.release(Key::ArrowRight);
        game.step(90);
        assert!(node::<Node>("player").position().x > 800.0);
        assert!(game.pixel(240, 135) == GOLD && game.pixel(254, 135) != GOLD);
        game.press(Key::Z);
        game.step(30);
        assert_eq!(game.pixel(254, 135), GOLD);
    });
}

#[test]
fn scenes_keeps_the_count_and_forgets_the_time() {
    play(scenes::game, |game| {
        game.step(130);
        assert_eq!(node::<Text>("log").text(), "Visit 1, for 2 s");
        game.tap(Key::Space);
        game.step(1);
        assert_eq!(use_game().scene().unwrap(), "garden");
        assert_eq!(node::<Text>("log").text(), "Visit 2, for 0 s");
    });
}

#[test]
fn headless_passes_its_own_check() {
    headless::main().unwrap();
}
