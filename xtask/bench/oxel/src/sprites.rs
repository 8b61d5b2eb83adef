//! Drawing.

use std::hint::black_box;

use oxel::prelude::*;
use workloads::shapes::Drifter;
use workloads::sprites::{self, HEIGHT, SCALE, SIDE, Sprites, WIDTH};
use workloads::worker::{Contender, Work};

use crate::shape_of;

pub struct Drawing(pub Headless);

impl Contender for Drawing {
    fn frame(&mut self) {
        self.0.step(1);
        black_box(self.0.frame());
    }

    fn work(&mut self) -> Work {
        Work::Image(self.0.frame().to_vec())
    }
}

#[component]
fn Disc(texture: Texture, path: sprites::Sprite, is_rotated: bool) -> Element {
    let (sprite, mut path) = (use_sprite(), path);
    use_update(move |_| {
        let (center, angle) = path.advance();
        sprite.set_position(center);
        if is_rotated {
            sprite.set_rotation(angle.to_degrees());
        }
    });
    scene! { <sprite ref={sprite} texture={texture} centered scale={if is_rotated { SCALE } else { 1.0 }} /> }
}

pub fn discs(Sprites { is_rotated, sprites }: Sprites) -> Box<dyn Contender> {
    let mut game = Headless::new(WIDTH as u32, HEIGHT as u32);
    let texture = Texture::from_rgba(SIDE as u32, SIDE as u32, sprites::disc().as_flattened()).expect("a whole image");
    let disc = |path| scene! { <Disc texture={texture} path={path} isRotated={is_rotated} /> };
    game.mount(sprites.into_iter().map(disc).collect());
    Box::new(Drawing(game))
}

#[component]
fn Drifting(drifter: Drifter) -> Element {
    let (geometry, mut moving, [red, green, blue]) = (use_geometry(), drifter, drifter.color);
    use_update(move |_| geometry.set_position(moving.advance()));
    scene! {
        <geometry
            ref={geometry}
            shape={shape_of(drifter.outline)}
            rotation={drifter.angle.to_degrees()}
            fillColor={Color::hex(u32::from_be_bytes([0, red, green, blue]))}
        />
    }
}

pub fn drifting_shapes(drifters: Vec<Drifter>) -> Box<dyn Contender> {
    let mut game = Headless::new(WIDTH as u32, HEIGHT as u32);
    game.mount(drifters.into_iter().map(|drifter| scene! { <Drifting drifter={drifter} /> }).collect());
    Box::new(Drawing(game))
}
