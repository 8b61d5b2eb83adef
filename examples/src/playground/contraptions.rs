//! Bodies that are held by joints.

use oxel::prelude::*;

use super::toys::{DENSITY, Knocker};
use crate::palette::{DUSK, LIME, MIST, NIGHT, PAPER, SKY, SLATE, SOIL, TAN, WOOD};

/// Planks that are hinged to each other, and at both ends to the world.
#[component]
pub fn Bridge(from: Vec2, to: Vec2) -> Element {
    const PLANKS: usize = 10;
    /// How far its middle hangs at first, in pixels. Without slack it would be as stiff as a beam.
    const SAG: f32 = 14.0;
    let pin = |index: usize| {
        let t = index as f32 / PLANKS as f32;
        from.lerp(to, t) + vec2(0.0, 4.0 * SAG * t * (1.0 - t))
    };

    let planks: [RigidBody; PLANKS] = std::array::from_fn(|_| use_rigid_body());
    let bodies = planks.iter().enumerate().map(|(index, &plank)| {
        let span = pin(index + 1) - pin(index);
        scene! {
            <rigid-body
                ref={plank}
                position={pin(index) + span / 2.0}
                rotation={span.to_angle().to_degrees()}
                canRotate
                mass={8}
                friction={0.6}
            >
                <geometry
                    shape={shapes::horizontal_capsule(span.length() + 4.0, 3.5).centered()}
                    fillColor={TAN}
                    strokeColor={SOIL}
                />
                <collider />
            </rigid-body>
        }
    });
    let hinges = (0..=PLANKS).map(|index| {
        let (plank, other) = match index {
            0 => (planks[0], None),
            _ => (planks[index - 1], planks.get(index).copied()),
        };
        scene! { <hinge-joint position={pin(index)} bodyA={plank} bodyB={other} /> }
    });
    scene! { <group id="bridge">{bodies}</group>{hinges} }
}

/// A cross of two colliders, turned by a hinge's motor.
#[component]
pub fn Paddle(position: Vec2) -> Element {
    let paddle = use_rigid_body();
    let blades = [shapes::capsule(84, 4), shapes::horizontal_capsule(84, 4)].map(|blade| {
        scene! { <group><geometry shape={blade.centered()} fillColor={SKY} /><collider /></group> }
    });
    scene! {
        <rigid-body ref={paddle} id="paddle" position={position} canRotate mass={40}>{blades}</rigid-body>
        <hinge-joint position={position} bodyA={paddle} motorSpeed={80} motorTorque={2e7}><Pin /></hinge-joint>
    }
}

/// A plank on a hinge with limits.
#[component]
pub fn Seesaw(position: Vec2) -> Element {
    let plank = use_rigid_body();
    scene! {
        <geometry position={position} shape={shapes::polygon([[0, 0], [12, 22], [-12, 22]])} fillColor={DUSK} />
        <rigid-body ref={plank} position={position} canRotate mass={10} friction={0.7} angularDamping={0.5}>
            <geometry shape={shapes::cuboid(64, 3)} fillColor={WOOD} strokeColor={TAN} />
            <collider />
        </rigid-body>
        <hinge-joint position={position} bodyA={plank} limits={[-14, 14]}><Pin /></hinge-joint>
    }
}

/// A heavy ball on a rod, let go from the side.
#[component]
pub fn WreckingBall(anchor: Vec2) -> Element {
    let (ball, rod) = (use_rigid_body(), use_node::<DistanceJoint>());
    let draw_rod = move |pen: &mut Pen| pen.color(SLATE).width(2).path(rod.ends().into_iter().flatten());
    scene! {
        <canvas draw={draw_rod} />
        <rigid-body
            ref={ball}
            id="ball"
            position={anchor + vec2(-46.0, 136.0)}
            density={4.0 * DENSITY}
            linearDamping={0.1}
        >
            <geometry shape={shapes::circle(15)} fillColor={SLATE} strokeColor={MIST} strokeWidth={1.5} />
            <Knocker />
        </rigid-body>
        <distance-joint ref={rod} position={anchor} bodyA={ball}><Pin /></distance-joint>
    }
}

/// A box that bobs on a spring.
#[component]
pub fn SpringBox(anchor: Vec2) -> Element {
    const BENDS: usize = 14;
    let (weight, spring) = (use_rigid_body(), use_node::<DistanceJoint>());
    let draw_coil = move |pen: &mut Pen| {
        let Some([a, b]) = spring.ends() else { return };
        let side = (b - a).normalize_or_zero().perp() * 5.0;
        let bends =
            (1..BENDS).map(|bend| a.lerp(b, bend as f32 / BENDS as f32) + if bend % 2 == 0 { side } else { -side });
        pen.color(MIST).width(1.5).path([a].into_iter().chain(bends).chain([b]));
    };
    scene! {
        <canvas draw={draw_coil} />
        <rigid-body ref={weight} position={anchor + vec2(8.0, 44.0)} canRotate density={DENSITY} angularDamping={1}>
            <geometry shape={shapes::cuboid(11, 11)} fillColor={LIME} strokeColor={PAPER} strokeWidth={1.5} />
            <Knocker />
        </rigid-body>
        <spring-joint
            ref={spring}
            position={anchor}
            bodyA={weight}
            anchorA={[0, -11]}
            length={44}
            frequency={1}
            dampingRatio={0.03}
        >
            <Pin />
        </spring-joint>
    }
}

/// Marks where a joint holds on to the world.
#[component]
fn Pin() -> Element {
    scene! { <geometry shape={shapes::circle(3.5)} fillColor={NIGHT} strokeColor={PAPER} strokeWidth={1.5} /> }
}
