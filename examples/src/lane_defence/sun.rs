//! The resource: suns that fall, wait to be clicked, and fade.

use oxel::prelude::*;

use super::garden::GARDEN;
use super::lawn::CORNER;
use crate::kit::{FIELD, wave};

pub const PICTURE: Texture = texture!("assets/lane-defence/sun.png");
const CHIME: Sound = sound!("assets/lane-defence/sun.wav");

/// Where the player's sun is counted, on screen.
pub const BANK: Vec2 = vec2(32.0, 21.0);
const WORTH: u32 = 25;
const SECONDS_BETWEEN: f32 = 5.0;
const LIFETIME: f32 = 10.0;
const FADE_SECONDS: f32 = 2.0;

/// Holds every sun, above all else, and now and then drops one.
#[component]
pub fn Sky() -> Element {
    let (garden, suns) = (use_context(GARDEN), use_group());
    use_trigger(garden.shone, move |(from, to)| _ = suns.spawn(scene! { <Sun from={from} to={to} /> }));
    let shine = move || {
        let to = vec2(Random::range(CORNER.x..FIELD.x - 80.0), Random::range(CORNER.y + 40.0..FIELD.y - 30.0));
        garden.shone.emit((to.with_y(-20.0), to));
    };

    scene! {
        <group ref={suns} id="suns" />
        <timer duration={SECONDS_BETWEEN} autoPlay loop onTimeout={shine} />
    }
}

#[component]
fn Sun(from: Vec2, to: Vec2) -> Element {
    let (garden, sun, life) = (use_context(GARDEN), use_clickable(), use_timer());
    let fall =
        tween(from, to, 0.3 + from.distance(to) / 120.0, move |at| sun.set_position(at)).easing(easing::ease_out_quad);
    let collect = move || {
        fall.stop();
        life.stop();
        sun.set_disabled(true);
        CHIME.play();
        tween(sun.position(), BANK, 0.35, move |at| sun.set_position(at)).easing(easing::ease_in_quad).on_complete(
            move || {
                garden.sun.update(|sun| *sun += WORTH);
                sun.destroy();
            },
        );
    };

    scene! {
        <clickable ref={sun} position={from} shape={shapes::circle(22)} onPointerPress={collect}>
            <sprite
                texture={PICTURE}
                centered
                scale={move || 2.4 + 0.2 * wave(life.time())}
                opacity={move || ((LIFETIME - life.time()) / FADE_SECONDS).min(1.0)}
            />
            <timer ref={life} duration={LIFETIME} autoPlay onTimeout={move || sun.destroy()} />
        </clickable>
    }
}
