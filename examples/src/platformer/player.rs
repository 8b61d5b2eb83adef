//! The player.

use oxel::prelude::*;

use super::level;

const FRAMES: Sheet = Sheet::new(texture!("assets/platformer/player.png"), 4, 1);
const JUMP_SOUND: Sound = sound!("assets/platformer/jump.wav");

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
const JUMP: Action = Action::new().key(Key::Space).key(Key::W).key(Key::ArrowUp).gamepad(GamepadButton::South);
const DROP: Action = Action::new().key(Key::S).key(Key::ArrowDown).stick(GamepadAxis::LeftY, 1);

const RUN_SPEED: f32 = 105.0;
const JUMP_SPEED: f32 = 330.0;
/// A jump still works this many seconds after running off a ledge.
const LEDGE_GRACE: f32 = 0.08;

#[component]
pub fn Player(start: Vec2, children: Element) -> Element {
    let (body, sprite, hop) = (use_rigid_body(), use_sprite(), use_audio());
    let mut airborne = 0.0;

    use_update(move |delta| {
        let direction = Input::axis(LEFT, RIGHT);
        let mut velocity = body.velocity().with_x(direction * RUN_SPEED);
        airborne = if body.is_grounded() { 0.0 } else { airborne + delta };
        if Input::just_pressed(JUMP) && airborne < LEDGE_GRACE {
            (velocity.y, airborne) = (-JUMP_SPEED, LEDGE_GRACE);
            hop.play();
        } else if Input::just_released(JUMP) && velocity.y < 0.0 {
            // Letting go early makes a lower jump.
            velocity.y *= 0.5;
        }
        body.set_velocity(velocity);

        if Input::just_pressed(DROP) {
            body.drop_through();
        }
        if direction != 0.0 {
            sprite.set_flip_x(direction < 0.0);
        }
        if body.position().y > level::extent().max.y + 60.0 {
            body.teleport(start);
            body.set_velocity([0, 0]);
        }
    });

    let clip = |frames| Animation::new(9, keyframes_from_sheet(sprite, FRAMES, frames)).looping();
    let pose = move || match (body.is_grounded(), body.velocity().x == 0.0) {
        (false, _) => "jump",
        (true, true) => "stand",
        (true, false) => "run",
    };

    scene! {
        <rigid-body ref={body} id="player" isCharacter position={start}>
            <sprite ref={sprite} centered />
            <collider shape={shapes::cuboid(4, 8)} group={["player"]} />
            <animation-player animations={[("stand", clip(0..1)), ("run", clip(1..3)), ("jump", clip(3..4))]} currentAnim={pose} />
            <audio-player ref={hop} sound={JUMP_SOUND} volume={0.6} />
            {children}
        </rigid-body>
    }
}
