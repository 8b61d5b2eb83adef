//! Leaves that lie off the screen are skipped by what earlier pictures learnt of them. None may be lost that way.

use oxel::prelude::*;

use crate::support::*;

/// One node's props at one moment.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
    size: Vec2,
    stroke: f32,
}

fn any_look(rng: &mut fastrand::Rng) -> Look {
    let mut within = |reach: f32| (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
    Look {
        position: within(150.0),
        rotation: within(180.0).x,
        scale: within(2.0),
        size: within(40.0).abs(),
        stroke: within(9.0).x.abs(),
    }
}

fn scene_of(looks: &[Signal<Look>]) -> Element {
    let texture = art(&["RG", "BW"]);
    let leaf = |(index, &look): (usize, &Signal<Look>)| {
        let (position, rotation, scale) =
            (move || look.get().position, move || look.get().rotation, move || look.get().scale);
        if index % 2 == 0 {
            return scene! {
                <sprite
                    texture={texture}
                    displaySize={move || look.get().size}
                    position={position}
                    rotation={rotation}
                    scale={scale}
                />
            };
        }
        scene! {
            <geometry
                shape={move || shapes::regular_polygon(3, 1.0 + look.get().size.x)}
                strokeColor={Color::WHITE}
                strokeWidth={move || look.get().stroke}
                position={position}
                rotation={rotation}
                scale={scale}
            />
        }
    };
    scene! { <transform rotation={30} scale={[1.5, -0.7]}>{looks.iter().enumerate().map(leaf)}</transform> }
}

#[test]
fn a_picture_after_changes_is_that_of_a_new_game() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut history = vec![(0..12).map(|_| any_look(&mut rng)).collect::<Vec<_>>()];
    for _ in 0..150 {
        let change = |&old: &Look| match (any_look(&mut rng), rng.u8(..3)) {
            (new, 0) => Look { size: new.size, stroke: new.stroke, ..old },
            (new, _) => Look { size: old.size, stroke: old.stroke, ..new },
        };
        history.push(history[history.len() - 1].iter().map(change).collect());
    }
    let pictures = |moments: &[Vec<Look>]| -> Vec<Vec<u8>> {
        let mut game = Headless::new(48, 32);
        let looks: Vec<Signal<Look>> = moments[0].iter().copied().map(use_signal).collect();
        game.mount(scene_of(&looks));
        let picture = |moment: &Vec<Look>| {
            looks.iter().zip(moment).for_each(|(look, &new)| look.set(new));
            game.step(1);
            game.frame().to_vec()
        };
        moments.iter().map(picture).collect()
    };
    let film = pictures(&history);
    assert!(film.windows(2).filter(|pair| pair[0] != pair[1]).count() > 75);
    for (number, (moment, picture)) in history.chunks(1).zip(film).enumerate() {
        assert!(pictures(moment)[0] == picture, "picture {number}");
    }
}
