//! What the pointer does: it grabs with the left button, and blasts with the right.

use oxel::prelude::*;

use crate::kit::{Burst, use_round};
use crate::palette::{GOLD, PAPER};

const GRAB: Sound = sound!("assets/kit/tick.wav");
const BLAST: Sound = sound!("assets/playground/blast.wav");

/// A body this many pixels from the pointer can still be grabbed.
const REACH: f32 = 4.0;
const BLAST_RADIUS: f32 = 90.0;
/// What a body at the middle of a blast gains, in px/s.
const BLAST_SPEED: f32 = 700.0;

#[component]
pub fn Hand() -> Element {
    let grip = use_signal(None);
    use_press(MouseButton::Left, move || {
        grip.set(Input::pointer().and_then(|point| Some((*bodies_near(point, REACH).first()?, point))));
    });
    use_update(move |_| {
        if !Input::pressed(MouseButton::Left) {
            grip.set(None);
        }
    });
    use_press(MouseButton::Right, || Input::pointer().into_iter().for_each(blast));

    scene! { <group>{move || grip.get().map(|(body, point)| scene! { <Tether body={body} point={point} /> })}</group> }
}

/// A stiff spring from a point of a body to the pointer. The body still collides, and keeps its speed when let go.
#[component]
fn Tether(body: RigidBody, point: Vec2) -> Element {
    let spring = use_node::<DistanceJoint>();
    use_update(move |_| spring.set_position(Input::pointer().unwrap_or(spring.position())));
    let draw = move |pen: &mut Pen| {
        let Some(ends) = spring.ends() else { return };
        pen.color(PAPER).width(1.5).path(ends);
        ends.into_iter().for_each(|end| pen.fill_circle(end, 2.5));
    };

    scene! {
        <spring-joint
            ref={spring}
            position={point}
            bodyA={body}
            anchorA={body.to_local(point)}
            length={0}
            frequency={5}
            dampingRatio={0.8}
        />
        <canvas draw={draw} />
        <audio-player sound={GRAB} autoPlay />
    }
}

fn blast(center: Vec2) {
    for body in bodies_near(center, BLAST_RADIUS) {
        let (away, distance) = (body.global_position() - center).normalize_and_length();
        body.apply_impulse(away * BLAST_SPEED * (1.0 - distance / BLAST_RADIUS).max(0.0));
    }
    use_round().spawn(scene! { <Burst position={center} color={GOLD} count={40} reach={BLAST_RADIUS} size={6} /> });
    BLAST.play();
}

fn bodies_near(point: Vec2, radius: f32) -> Vec<RigidBody> {
    let colliders = CollisionSystem::query_shape(&shapes::circle(radius), point, 0, &QueryFilter::all());
    colliders.into_iter().filter_map(Collider::body).collect()
}
