//! Rigid bodies.

use oxel::prelude::*;
use workloads::rigs;
use workloads::stack::{GRAVITY, Joint, JointKind, Stack};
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
    let bodies: Vec<RigidBody> = stack.bodies.iter().map(mount).collect();
    game.mount(stack.joints.iter().map(|joint| join(joint, &bodies)).collect::<Element>());
    Box::new(Falling { game, stack, bodies })
}

fn join(joint: &Joint, bodies: &[RigidBody]) -> Element {
    let ([part, base], bend) = (joint.bodies.map(|index| bodies[index]), rigs::BEND.to_degrees());
    match joint.kind {
        JointKind::Hinge => {
            scene! { <hinge-joint position={joint.pin} bodyA={part} bodyB={base} limits={[-bend, bend]} /> }
        }
        JointKind::Wheel => scene! {
            <wheel-joint bodyA={part} bodyB={base} limits={[-rigs::SPRING_TRAVEL, rigs::SPRING_TRAVEL]}
                frequency={rigs::SPRING_FREQUENCY} dampingRatio={rigs::SPRING_DAMPING}
                motorSpeed={rigs::MOTOR_SPEED.to_degrees()} motorTorque={rigs::MOTOR_TORQUE} />
        },
    }
}
