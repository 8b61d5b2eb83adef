//! Many small things of one kind in a picture, to compare the kinds. They have no peer.

use oxel::prelude::*;
use workloads::worker::Contender;

use crate::sprites::Drawing;

const SCREEN: Vec2 = vec2(1280.0, 720.0);

fn picture_of(count: usize, thing: impl Fn() -> Element) -> Box<dyn Contender> {
    let mut game = Headless::new(SCREEN.x as u32, SCREEN.y as u32);
    game.mount(std::iter::repeat_with(thing).take(count).collect());
    Box::new(Drawing(game))
}

fn anywhere() -> Vec2 {
    SCREEN * vec2(Random::value(), Random::value())
}

fn square() -> Texture {
    Texture::from_rgba(8, 8, &[200; 8 * 8 * 4]).expect("a whole image")
}

/// 1,000 numbers of five digits or more. If they change, no two frames show the same one.
pub fn numbers(is_changing: bool) -> Box<dyn Contender> {
    picture_of(1, || {
        let added = use_signal(0);
        use_update(move |_| added.set(added.get() + if is_changing { 1000 } else { 0 }));
        let number =
            |first: u32| scene! { <text position={anywhere()} fontSize={12} text={move || first + added.get()} /> };
        (10_000..11_000).map(number).collect()
    })
}

pub fn small_sprites(count: usize) -> Box<dyn Contender> {
    let texture = square();
    picture_of(count, || scene! { <sprite position={anywhere()} texture={texture} /> })
}

pub fn small_circles() -> Box<dyn Contender> {
    picture_of(10_000, || scene! { <geometry position={anywhere()} shape={shapes::circle(4)} /> })
}

pub fn turned_rectangles() -> Box<dyn Contender> {
    picture_of(10_000, || scene! { <rectangle position={anywhere()} size={8} rotation={20} /> })
}

/// 50,000 that drift over the picture, and outlast the run.
pub fn particles() -> Box<dyn Contender> {
    let area = shapes::rectangle(SCREEN.x, SCREEN.y);
    picture_of(1, || {
        scene! { <particles shape={area.clone()} rate={0} burst={50_000} life={1000} speed={1..4} texture={square()} /> }
    })
}
