//! The explorer: a character body without gravity, which slides along the walls.

use oxel::prelude::*;

use super::quest::QUEST;
use crate::kit::use_round;
use crate::palette::NIGHT;

pub const FRAMES: Sheet = Sheet::new(texture!("assets/maze/explorer.png"), 9, 1);

const LEFT: Action = Action::new().key(Key::A).key(Key::ArrowLeft).stick(GamepadAxis::LeftX, -1);
const RIGHT: Action = Action::new().key(Key::D).key(Key::ArrowRight).stick(GamepadAxis::LeftX, 1);
const UP: Action = Action::new().key(Key::W).key(Key::ArrowUp).stick(GamepadAxis::LeftY, -1);
const DOWN: Action = Action::new().key(Key::S).key(Key::ArrowDown).stick(GamepadAxis::LeftY, 1);

/// In px/s.
const SPEED: f32 = 90.0;

/// The frames in which it stands. Each is followed by two of walking.
const FACING_DOWN: u32 = 0;
const FACING_UP: u32 = 3;
const FACING_SIDEWAYS: u32 = 6;
/// The order of those three in a walk, and how many of them show in a second.
const GAIT: [u32; 4] = [0, 1, 0, 2];
const STEPS_PER_SECOND: f32 = 10.0;

#[component]
pub fn Explorer(start: Vec2) -> Element {
    let (round, quest, sprite) = (use_round(), use_context(QUEST), use_sprite());
    let (facing, steps) = (use_signal(FACING_DOWN), use_signal(0.0));

    use_update(move |delta| {
        let way = if round.is_playing() { Input::vector(LEFT, RIGHT, UP, DOWN) } else { Vec2::ZERO };
        quest.explorer.set_velocity(way * SPEED);
        steps.set(if way == Vec2::ZERO { 0.0 } else { steps.get() + STEPS_PER_SECOND * delta });
        if way.y.abs() > way.x.abs() {
            facing.set(if way.y > 0.0 { FACING_DOWN } else { FACING_UP });
        } else if way.x != 0.0 {
            facing.set(FACING_SIDEWAYS);
            sprite.set_flip_x(way.x < 0.0);
        }
    });
    let frame = move || facing.get() + GAIT[steps.get().ceil() as usize % GAIT.len()];

    scene! {
        <rigid-body ref={quest.explorer} id="explorer" isCharacter useGravity={false} position={start}>
            <geometry position={[0, 2]} scale={[1, 0.5]} shape={shapes::circle(6)} fillColor={NIGHT.with_alpha(0.4)} />
            <sprite
                ref={sprite}
                position={[0, -4]}
                centered
                sheet={FRAMES}
                frame={frame}
                opacity={move || quest.health.opacity()}
            />
            <light radius={96} color="#ffe6c4" shadows />
            <collider shape={shapes::circle(5)} group="explorer" collidesWith={["wall", "door"]} />
        </rigid-body>
    }
}
