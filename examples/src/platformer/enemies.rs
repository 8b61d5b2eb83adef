//! The bugs, which hurt unless the player comes down on them.

use oxel::prelude::*;

use super::hero::HERO;
use super::lift::use_shuttle;
use crate::kit::{Burst, use_round};
use crate::palette::{GOLD, VIOLET};

const STOMP: Sound = sound!("assets/platformer/stomp.wav");

/// In px/s.
const CRAWL_SPEED: f32 = 24.0;
const REBOUND_SPEED: f32 = 260.0;

/// Walks until a wall, a ledge or spikes turn it round.
#[component]
pub fn Beetle(object: MapObject) -> Element {
    let (body, feeler, heading) = (use_rigid_body(), use_ray_cast(), use_signal(-1.0));
    let crawl = move || {
        let has_footing = feeler.get_collider().is_some_and(|ahead| ahead.is_in("ground"));
        let faces_wall = body.wall_normal().is_some_and(|normal| normal.x * heading.get() < 0.0);
        if body.is_grounded() && (faces_wall || !has_footing) {
            heading.set(-heading.get());
        }
        body.set_velocity(body.velocity().with_x(heading.get() * CRAWL_SPEED));
    };

    scene! {
        <rigid-body ref={body} isCharacter position={object.center()} slopeLimit={50} onUpdate={crawl}>
            <collider position={[0, 4]} shape={shapes::cuboid(4, 4)} collidesWith="ground" />
            <group scale={move || [heading.get(), 1]}>
                {object.picture()}
                <ray-cast ref={feeler} position={[9, 0]} direction={[0, 11]} collidesWith={["ground", "spikes"]} />
            </group>
            <Bite position={[0, 3]} color={VIOLET} epitaph="A beetle got you." onStomp={move || body.destroy()} />
        </rigid-body>
    }
}

/// Flies to and fro, as far as its `dx` and `dy`.
#[component]
pub fn Wasp(object: MapObject) -> Element {
    let (wasp, hero) = (use_transform(), use_context(HERO));
    let [dx, dy] = ["dx", "dy"].map(|name| object.property(name).unwrap_or(0.0));
    let place = use_shuttle(object.center(), object.center() + vec2(dx, dy), &object);
    let towards_hero = move || (hero.body.position().x - place.get().x).signum();

    scene! {
        <transform ref={wasp} position={place}>
            <group scale={move || [towards_hero(), 1]}>{object.picture()}</group>
            <Bite color={GOLD} epitaph="A wasp got you." onStomp={move || wasp.destroy()} />
        </transform>
    }
}

/// The part of a bug that meets the player.
#[component]
fn Bite(#[prop(default)] position: Vec2, color: Color, epitaph: &'static str, on_stomp: Callback) -> Element {
    let (round, hero, bite) = (use_round(), use_context(HERO), use_collider());
    use_event(bite, TriggerStayed, move |_| {
        if hero.is_falling_onto(bite.global_position().y) {
            hero.launch(REBOUND_SPEED);
            round.spawn(scene! { <Burst position={bite.global_position()} color={color} size={3} reach={18} /> });
            STOMP.play();
            on_stomp.call(());
        } else {
            hero.hurt(epitaph);
        }
    });

    scene! {
        <collider
            ref={bite}
            isSensor
            position={position}
            shape={shapes::cuboid(6, 4)}
            group="enemy"
            collidesWith="player"
        />
    }
}
