//! A swarm of what games really spawn: a transform with a sprite and a collider. Nothing is drawn.

use oxel::prelude::*;
use workloads::swarm::Swarm;
use workloads::worker::{Contender, Work};
use workloads::{Mover, Outline};

use crate::shape_of;

#[component]
fn Entity(outline: Outline, mover: Mover, area: Vec2, texture: Texture, enters: Signal<u64>) -> Element {
    let (transform, mut moving) = (use_transform(), mover);
    use_update(move |_| transform.set_position(moving.advance(area)));
    scene! {
        <transform ref={transform} position={mover.position}>
            <sprite texture={texture} centered />
            <collider shape={shape_of(outline)} onColliderEnter={move |_| enters.set(enters.get() + 1)} />
        </transform>
    }
}

struct Counted {
    game: Headless,
    enters: Signal<u64>,
}

impl Contender for Counted {
    fn frame(&mut self) {
        self.game.step(1);
    }

    fn work(&mut self) -> Work {
        // Both sides hear of a pair.
        Work::Enters(self.enters.get() / 2)
    }
}

pub fn swarm(Swarm { area, movers, .. }: Swarm) -> Box<dyn Contender> {
    let (mut game, enters) = (Headless::new(320, 180), use_signal(0));
    let texture = Texture::from_rgba(8, 8, &[255; 8 * 8 * 4]).expect("a whole image");
    let entity = |(outline, mover)| scene! { <Entity outline={outline} mover={mover} area={area} texture={texture} enters={enters} /> };
    game.mount(movers.into_iter().map(entity).collect());
    Box::new(Counted { game, enters })
}
