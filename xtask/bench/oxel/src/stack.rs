//! Rigid bodies.

use oxel::prelude::*;
use workloads::stack::{GRAVITY, Stack};
use workloads::worker::{Contender, Work};

use crate::shape_of;

struct Falling {
    game: Headless,
    stack: Stack,
    bodies: Vec<RigidBody>,
}

impl Contender for Falling {
    fn frame(&mut self) {
        self.game.step(1);
    }

    fn work(&mut self) -> Work {
        self.stack.judge(|| {
            self.game.step(1);
            self.bodies.iter().map(|body| (body.position(), body.rotation().to_radians())).collect()
        })
    }
}

pub fn bodies(stack: Stack) -> Box<dyn Contender> {
    let mut game = Headless::new(320, 180);
    PhysicsSystem::set_gravity((0, GRAVITY));
    for &(center, half) in &stack.walls {
        game.mount(scene! { <collider isStatic position={center} shape={shapes::cuboid(half.x, half.y)} friction={stack.friction} /> });
    }
    let mount = |&(outline, position)| {
        let body = use_rigid_body();
        game.mount(scene! {
            <rigid-body ref={body} position={position} friction={stack.friction} canRotate={stack.can_spin} canSleep={false}>
                <collider shape={shape_of(outline)} />
            </rigid-body>
        });
        body
    };
    let bodies = stack.bodies.iter().map(mount).collect();
    Box::new(Falling { game, stack, bodies })
}
