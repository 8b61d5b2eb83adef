//! A hero, who walks, dashes, swings a sword and gets hurt.

use oxel::prelude::*;

use super::assets::{DASH, HEROES, HURT, SLASH, SWING};
use super::controls::Controls;
use super::quest::Item;
use super::room::{OBSTACLES, Seat, use_room};
use crate::kit::Burst;
use crate::palette::{MIST, RED};

const WALK_SPEED: f32 = 72.0;
const DASH_SPEED: f32 = 220.0;
const KNOCK_BACK: f32 = 150.0;

/// The first hero has the `index` 0.
#[component]
pub fn Hero(index: usize, player: LocalPlayer, controls: Controls, position: Vec2) -> Element {
    let (room, body) = (use_room(), use_rigid_body());
    let (swing, dash, mercy) = (use_timer(), use_timer(), use_timer());
    let (facing, stride, knock) = (use_signal(Vec2::Y), use_signal(0.0), use_signal(Vec2::ZERO));
    let quest = room.quest;

    room.heroes.update(|heroes| heroes.push(Seat { body, player, controls }));
    use_cleanup(move || room.heroes.update(|heroes| heroes.retain(|hero| hero.body != body)));

    // The rest of the timer is the wait for the next dash.
    let is_dashing = use_computed(move || dash.is_playing() && dash.time() < 0.18);
    use_update(move |delta| {
        let heading = player.vector(controls.left, controls.right, controls.up, controls.down);
        if heading != Vec2::ZERO && !swing.is_playing() && !is_dashing.get() {
            facing.set(heading.normalize());
        }
        if player.just_pressed(controls.sword) && quest.has(Item::Sword) && !swing.is_playing() {
            swing.play();
            SWING.play();
        }
        if player.just_pressed(controls.dash) && quest.has(Item::Boots) && !dash.is_playing() {
            dash.play();
            DASH.play();
        }
        let walk = heading * WALK_SPEED * if swing.is_playing() { 0.4 } else { 1.0 };
        body.set_velocity(if is_dashing.get() { facing.get() * DASH_SPEED } else { walk + knock.get() });
        stride.set(if heading == Vec2::ZERO { 0.0 } else { stride.get() + 8.0 * delta });
    });

    let suffer = move |cause: Collider| {
        if mercy.is_playing() || is_dashing.get() || quest.health.get() == 0 {
            return;
        }
        quest.health.update(|health| *health -= 1);
        mercy.play();
        let away = (body.position() - cause.global_position()).normalize_or_zero();
        tween(away * KNOCK_BACK, Vec2::ZERO, 0.25, move |push| knock.set(push));
        use_game().freeze(0.1);
        room.camera.shake(0.25, 5);
        room.spawn(scene! { <Burst position={body.position()} color={RED} size={2} /> });
        player.rumble(0.2, 0.7);
        HURT.play();
    };

    let frame = move || {
        let Vec2 { x, y } = facing.get();
        let row = if x.abs() > 0.5 { 1 } else { 2 * usize::from(y < 0.0) };
        3 * row + if stride.get() == 0.0 { 0 } else { [1, 0, 2, 0][stride.get() as usize % 4] }
    };
    let blink = move || if (8.0 * mercy.time()).fract() > 0.5 { 0.3 } else { 1.0 };

    scene! {
        <rigid-body ref={body} id={["wren", "pip"][index]} isCharacter useGravity={false} position={position}>
            <collider group="hero" collidesWith={OBSTACLES} shape={shapes::circle(5)} />
            <collider isSensor collidesWith="harm" shape={shapes::circle(4)} onCollide={suffer} />
            <particles rate={move || 120 * u8::from(is_dashing.get())} life={0.3} speed={0..10} color={MIST} />
            <sprite
                position={[-8, -12]}
                sheet={HEROES[index]}
                frame={frame}
                flipX={move || facing.get().x < -0.5}
                opacity={blink}
            />
            <Sword swing={swing} facing={facing} />
            <light radius={move || if quest.has(Item::Lantern) { 110 } else { 40 }} color="#ffe2b0" shadows />
            <timer ref={swing} duration={0.24} />
            <timer ref={dash} duration={0.6} />
            <timer ref={mercy} duration={1.2} />
        </rigid-body>
    }
}

/// The blade is out for the first three quarters of a `swing`.
#[component]
fn Sword(swing: Timer, facing: Prop<Vec2>) -> Element {
    let frame = use_computed(move || if swing.is_playing() { (4.0 * swing.progress()) as u32 } else { 3 });
    scene! {
        <transform
            position={[0, -2]}
            rotation={move || facing.get().to_angle().to_degrees()}
            active={move || frame.get() < 3}
        >
            <sprite centered sheet={SLASH} frame={frame} />
            <collider group="sword" isSensor position={[11, 0]} shape={shapes::circle(13)} />
        </transform>
    }
}
