//! What is out of view is skipped when drawing.

use super::*;

/// `thing` is given places far off screen.
#[track_caller]
fn is_skipped(thing: impl Fn(Vec2) -> Element) {
    assert_grows_at_most(FLAT, 200, |count| {
        let mut game = game();
        let hero = put(scene! { <rectangle size={4} /> });
        use_update(move |_| hero.translate([1, 0]));
        (0..count).for_each(|index| _ = put(thing(spot(index) + 2000.0)));
        let picture = |game: &mut Headless| {
            game.step(1);
            game.frame();
        };
        (0..5).for_each(|_| picture(&mut game));
        work_of(&mut game, picture)
    });
}

#[test]
fn sprites_in_transforms() {
    is_skipped(|place| scene! { <transform position={place} rotation={20}><sprite texture={white()} /></transform> });
}

#[test]
fn groups_at_the_origin_whose_children_are_far_away() {
    is_skipped(
        |place| scene! { <group><rectangle position={place} size={9} /><text position={place} text="Hi" /></group> },
    );
}

#[test]
fn static_colliders() {
    is_skipped(|place| scene! { <collider isStatic position={place} shape={shapes::rectangle(16, 16)} /> });
}

#[test]
fn idle_particles_and_lights() {
    is_skipped(|place| scene! { <particles position={place} rate={0}><light radius={20} /></particles> });
}

#[test]
fn tile_maps() {
    let tiles = || tileset(white(), [16, 16], [('#', tile([0, 0]))]);
    is_skipped(|place| scene! { <tilemap position={place} tiles={tiles()} map={["##"]} /> });
}

#[test]
fn a_picture_is_the_same_whatever_was_skipped_in_those_before_it() {
    // A game's first picture skips nothing, as no node has bounds yet.
    let last_picture = |seed: u64, frames: u32, draws_each: bool| {
        let (mut game, mut dice) = (Headless::new(64, 48), fastrand::Rng::with_seed(seed));
        let mut nodes = vec![put(scene! { <group /> }), put(scene! { <group ySort /> })];
        let camera = put(scene! { <camera /> });
        for frame in 0..frames {
            for _ in 0..if frame == 0 { 300 } else { dice.usize(..3) } {
                let (node, parent) =
                    (nodes[dice.usize(..nodes.len())], nodes[dice.usize(..nodes.len()) % (2 + dice.usize(..9))]);
                let place = vec2(dice.f32() - 0.5, dice.f32() - 0.5) * 200.0;
                let color = Color::rgb(dice.f32(), dice.f32(), 1.0);
                match if frame == 0 { 0 } else { dice.u8(..9) } {
                    0 => {
                        nodes.extend(parent.spawn(scene! { <rectangle position={place} size={9} fillColor={color} /> }))
                    }
                    1 => node.set_position(place),
                    2 => node.set_visible(!node.is_visible()),
                    3 => node.set_rotation(place.x),
                    4 => node.set_z_index(dice.i32(-1..2)),
                    5 => node.cast::<Geometry>().into_iter().for_each(|shape| shape.set_size(place.abs())),
                    6 if node.children().is_empty() && node != parent => node.set_parent(parent),
                    7 if node.children().is_empty() => node.destroy(),
                    _ => camera.set_position(place / 2.0),
                }
                nodes.retain(|node| node.is_alive());
            }
            game.step(1);
            if draws_each {
                game.frame();
            }
        }
        game.frame().to_vec()
    };
    for (seed, frames) in (0..40).map(|seed| (seed, 3 + 2 * seed as u32)) {
        assert!(last_picture(seed, frames, true) == last_picture(seed, frames, false), "seed {seed}");
    }
}
