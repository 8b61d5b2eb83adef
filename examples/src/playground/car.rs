//! A car on two sprung wheels, each with a motor.

use oxel::prelude::*;

use super::toys::DENSITY;
use crate::palette::{INK, MIST, PAPER, RED, SKY};

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);

const WHEEL_RADIUS: f32 = 8.0;
/// In degrees a second.
const TOP_SPEED: f32 = 1100.0;
/// In mass × px²/s².
const TORQUE: f32 = 3e4;

/// `foot` is on the ground between its wheels.
#[component]
pub fn Car(foot: Vec2) -> Element {
    let (chassis, throttle) = (use_rigid_body(), use_signal(0.0));
    use_update(move |_| throttle.set(Input::axis(LEFT, RIGHT)));

    let wheels = [-16.0, 16.0].map(|x| {
        let wheel = use_rigid_body();
        scene! {
            <rigid-body ref={wheel} position={foot + vec2(x, -WHEEL_RADIUS)} canRotate density={DENSITY} friction={1.5}>
                <geometry shape={shapes::circle(WHEEL_RADIUS)} fillColor={INK} strokeColor={MIST} strokeWidth={1.5}>
                    <rectangle position={[-5, -1]} size={[10, 2]} fillColor={MIST} />
                </geometry>
                <collider />
            </rigid-body>
            <wheel-joint
                bodyA={wheel}
                bodyB={chassis}
                limits={[-4, 3]}
                motorTorque={TORQUE}
                motorSpeed={move || TOP_SPEED * throttle.get()}
            />
        }
    });
    let outline = shapes::polygon([[-25, 5], [-25, -3], [-13, -12], [7, -12], [25, -2], [25, 5]]);
    scene! {
        <rigid-body ref={chassis} id="car" position={foot - vec2(0.0, 17.0)} canRotate density={DENSITY}>
            <geometry shape={outline} fillColor={RED} strokeColor={PAPER} strokeWidth={1.5}>
                <geometry shape={shapes::polygon([[-17, -4], [-11, -9], [6, -9], [14, -4]])} fillColor={SKY} />
            </geometry>
            <collider />
        </rigid-body>
        {wheels}
    }
}
