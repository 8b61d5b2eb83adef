//! Large scenes in which next to nothing happens. They have no peer.

use std::hint::black_box;

use oxel::prelude::*;
use workloads::worker::{Contender, Work};

/// A game that only runs, and has no work to compare.
pub struct Unmatched {
    pub game: Headless,
    pub is_drawn: bool,
}

impl Contender for Unmatched {
    fn frame(&mut self) {
        self.game.step(1);
        if self.is_drawn {
            black_box(self.game.frame());
        }
    }

    fn work(&mut self) -> Work {
        Work::Image(Vec::new())
    }
}

/// One sprite turns in view, and 100,000 siblings stand outside it.
pub fn off_screen() -> Box<dyn Contender> {
    let mut game = Headless::new(320, 180);
    let (texture, shown) = (Texture::from_rgba(16, 16, &[255; 1024]).expect("a whole image"), use_sprite());
    let afar =
        |index: u32| scene! { <sprite texture={texture} position={[400 + index % 400 * 20, index / 400 * 20]} /> };
    game.mount(scene! {
        <sprite ref={shown} texture={texture} position={[160, 90]} onUpdate={move |_| shown.rotate(1)} />
        {(0..100_000).map(afar)}
    });
    Box::new(Unmatched { game, is_drawn: true })
}

/// 10,000 bodies have fallen asleep on a floor.
pub fn asleep() -> Box<dyn Contender> {
    let mut game = Headless::new(320, 180);
    let body = |index: u32| {
        scene! { <rigid-body position={[index / 4 * 10, index % 4 * 8]}><collider shape={shapes::rectangle(8, 8)} /></rigid-body> }
    };
    game.mount(scene! { <collider isStatic position={[0, 32]} shape={shapes::rectangle(25_000, 8)} /> {(0..10_000).map(body)} });
    game.step(120);
    Box::new(Unmatched { game, is_drawn: false })
}
