//! The player: a character body that the keys steer.

use oxel::prelude::*;

use super::bricks::break_brick_overhead;
use super::hero::{HALF_HEIGHT, HERO};
use crate::kit::{Burst, use_round};
use crate::palette::PAPER;

pub const FRAMES: Sheet = aseprite!("assets/platformer/player.aseprite");
const JUMP_SOUND: Sound = sound!("assets/platformer/jump.wav");
const SPLASH: Sound = sound!("assets/platformer/splash.wav");

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
const JUMP: Action = Action::new().key(Key::Space).key(Key::W).key(Key::ArrowUp).gamepad(GamepadButton::South);
const DROP: Action = Action::new().key(Key::S).key(Key::ArrowDown).stick(GamepadAxis::LeftY, 1);

/// In px/s.
pub const RUN_SPEED: f32 = 110.0;
pub const JUMP_SPEED: f32 = 335.0;
/// In px/s².
const ACCELERATION: f32 = 1400.0;
/// A jump still works this many seconds after running off a ledge, or before landing.
const JUMP_GRACE: f32 = 0.1;
const SECONDS_UNDER_WATER: f32 = 0.6;

#[component]
pub fn Player(start: Vec2) -> Element {
    let (round, hero, sprite) = (use_round(), use_context(HERO), use_sprite());
    let body = hero.body;
    hero.checkpoint.set(start);

    let (mut since_ground, mut since_press) = (0.0, JUMP_GRACE);
    let steer = move |delta: f32| {
        let direction = if round.is_playing() { Input::axis(LEFT, RIGHT) } else { 0.0 };
        let mut velocity = body.velocity();
        velocity = velocity.move_towards(velocity.with_x(direction * RUN_SPEED), ACCELERATION * delta);

        since_ground = if body.is_grounded() { 0.0 } else { since_ground + delta };
        since_press = if round.is_playing() && Input::just_pressed(JUMP) { 0.0 } else { since_press + delta };
        if since_ground < JUMP_GRACE && since_press < JUMP_GRACE {
            (velocity.y, since_ground, since_press) = (-JUMP_SPEED, JUMP_GRACE, JUMP_GRACE);
            JUMP_SOUND.play();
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
    };

    let rescue = use_timer();
    let sink = move || {
        round.spawn(scene! { <Burst position={body.position()} color={PAPER} count={16} size={3} /> });
        SPLASH.play();
        hero.hurt("You cannot swim.");
        body.set_active(false);
        rescue.play();
    };
    let come_back = move || {
        if round.is_playing() {
            body.teleport(hero.checkpoint.get());
            body.set_velocity([0, 0]);
            body.set_active(true);
        }
    };
    // The map's tiles name these groups.
    let touch = move |other: Collider| {
        if other.is_in("water") {
            sink();
        } else if other.is_in("spikes") {
            hero.hurt("Those spikes were sharp.");
        }
    };

    let pose = move || match (body.is_grounded(), body.velocity().x == 0.0) {
        (false, _) => "jump",
        (true, true) => "stand",
        (true, false) => "run",
    };

    scene! {
        <rigid-body ref={body} id="player" isCharacter position={start} slopeLimit={50} onUpdate={steer}>
            <sprite ref={sprite} centered opacity={move || hero.health.opacity()} />
            <animation-player animations={FRAMES.animations(sprite)} currentAnim={pose} />
            <collider
                shape={shapes::cuboid(4, HALF_HEIGHT)}
                group="player"
                collidesWith={["ground", "water", "spikes"]}
                onTriggerStay={touch}
                onImpact={break_brick_overhead}
            />
        </rigid-body>
        <timer ref={rescue} duration={SECONDS_UNDER_WATER} onTimeout={come_back} />
    }
}
