//! Rigid bodies in Box2D, through its C interface.

use boxdd_sys::ffi::*;
use workloads::rigs;
use workloads::stack::{GRAVITY, Joint, JointKind, Stack};
use workloads::worker::{Contender, Work};
use workloads::{Outline, STEP, Vec2};

struct Falling {
    world: b2WorldId,
    substeps: i32,
    stack: Stack,
    bodies: Vec<b2BodyId>,
}

impl Contender for Falling {
    fn frame(&mut self) {
        // SAFETY: the world is never destroyed.
        unsafe { b2World_Step(self.world, STEP, self.substeps) }
    }

    fn work(&mut self) -> Work {
        self.stack.clone().judge(|| {
            self.frame();
            // SAFETY: no body is ever destroyed.
            let transforms = self.bodies.iter().map(|&body| unsafe { b2Body_GetTransform(body) });
            transforms.map(|at| (Vec2::new(at.p.x, at.p.y), at.q.s.atan2(at.q.c))).collect()
        })
    }
}

/// Contacts are as stiff as Box2D allows for the substeps: its default of 30 Hz with 4, and 60 Hz with 8.
pub fn bodies(stack: Stack, substeps: i32) -> Box<dyn Contender> {
    // SAFETY: the definition starts from Box2D's default, after the unit of length is set.
    let world = unsafe {
        b2SetLengthUnitsPerMeter(30.0);
        b2CreateWorld(&b2WorldDef {
            gravity: b2Vec2 { x: 0.0, y: GRAVITY },
            contactHertz: 7.5 * substeps as f32,
            enableSleep: false,
            ..b2DefaultWorldDef()
        })
    };
    for &(center, half) in &stack.walls {
        add(world, &stack, b2BodyType_b2_staticBody, Outline::Box { half }, center);
    }
    let dynamic = |&(outline, position)| add(world, &stack, b2BodyType_b2_dynamicBody, outline, position);
    let bodies: Vec<b2BodyId> = stack.bodies.iter().map(dynamic).collect();
    stack.joints.iter().for_each(|joint| join(world, &stack, joint, &bodies));
    Box::new(Falling { world, substeps, stack, bodies })
}

fn add(world: b2WorldId, stack: &Stack, kind: b2BodyType, outline: Outline, position: Vec2) -> b2BodyId {
    // SAFETY: the world is alive, and each definition starts from Box2D's default.
    unsafe {
        let mut body =
            b2BodyDef { type_: kind, position: b2Pos { x: position.x, y: position.y }, ..b2DefaultBodyDef() };
        body.motionLocks.angularZ = !stack.can_spin;
        let body = b2CreateBody(world, &body);
        let mut shape = b2DefaultShapeDef();
        shape.material.friction = stack.friction;
        match outline {
            Outline::Circle { radius } => {
                shape.density = 1.0 / (std::f32::consts::PI * radius * radius);
                b2CreateCircleShape(body, &shape, &b2Circle { center: b2Vec2 { x: 0.0, y: 0.0 }, radius });
            }
            Outline::Box { half } => {
                shape.density = 0.25 / half.element_product();
                b2CreatePolygonShape(body, &shape, &b2MakeBox(half.x, half.y));
            }
        }
        body
    }
}

fn join(world: b2WorldId, stack: &Stack, joint: &Joint, bodies: &[b2BodyId]) {
    // A wheel's spring gives along the x axis of its joint's frame.
    let turn = if joint.kind == JointKind::Wheel { b2Rot { c: 0.0, s: 1.0 } } else { b2Rot { c: 1.0, s: 0.0 } };
    let [on_part, on_base] = joint.anchors(stack).map(|at| b2Transform { p: b2Vec2 { x: at.x, y: at.y }, q: turn });
    let [part, base] = joint.bodies.map(|index| bodies[index]);
    let ends = |usual| b2JointDef { bodyIdA: base, bodyIdB: part, localFrameA: on_base, localFrameB: on_part, ..usual };
    // SAFETY: the world and both bodies are alive, and each definition starts from Box2D's default.
    unsafe {
        let (hinge, wheel) = (b2DefaultRevoluteJointDef(), b2DefaultWheelJointDef());
        match joint.kind {
            JointKind::Hinge => b2CreateRevoluteJoint(
                world,
                &b2RevoluteJointDef {
                    base: ends(hinge.base),
                    enableLimit: true,
                    lowerAngle: -rigs::BEND,
                    upperAngle: rigs::BEND,
                    ..hinge
                },
            ),
            JointKind::Wheel => b2CreateWheelJoint(
                world,
                &b2WheelJointDef {
                    base: ends(wheel.base),
                    enableSpring: true,
                    hertz: rigs::SPRING_FREQUENCY,
                    dampingRatio: rigs::SPRING_DAMPING,
                    enableLimit: true,
                    lowerTranslation: -rigs::SPRING_TRAVEL,
                    upperTranslation: rigs::SPRING_TRAVEL,
                    enableMotor: true,
                    maxMotorTorque: rigs::MOTOR_TORQUE,
                    motorSpeed: rigs::MOTOR_SPEED,
                    ..wheel
                },
            ),
        };
    }
}
