//! What the player wants to touch: coins, the lanterns that are checkpoints, and the flag.

use oxel::prelude::*;

use super::hero::HERO;
use crate::kit::{Burst, Popup, use_round};
use crate::palette::{GOLD, PAPER, RED};

pub const COIN: Sheet = Sheet::new(texture!("assets/platformer/coin.png"), 4, 1);
const LANTERN: Sheet = Sheet::new(texture!("assets/platformer/lantern.png"), 2, 1);
const COIN_SOUND: Sound = sound!("assets/platformer/coin.wav");
const LANTERN_SOUND: Sound = sound!("assets/platformer/lantern.wav");

#[component]
pub fn Coin(object: MapObject) -> Element {
    let (round, hero, coin) = (use_round(), use_context(HERO), use_collider());
    use_event(coin, TriggerEntered, move |_| {
        hero.coins.update(|coins| *coins += 1);
        round.spawn(scene! { <Burst position={coin.position()} color={GOLD} count={6} size={2} reach={12} /> });
        COIN_SOUND.play();
        coin.destroy();
    });

    scene! {
        <collider ref={coin} isSensor position={object.center()} shape={shapes::circle(6)} collidesWith="player">
            {object.picture()}
        </collider>
    }
}

#[component]
pub fn Lantern(position: Vec2) -> Element {
    let (round, hero) = (use_round(), use_context(HERO));
    let is_lit = move || hero.checkpoint.get() == position;
    let light = move || {
        if !is_lit() {
            hero.checkpoint.set(position);
            round.spawn(scene! { <Popup position={position - vec2(0.0, 12.0)} text="Checkpoint" color={GOLD} /> });
            LANTERN_SOUND.play();
        }
    };

    scene! {
        <Tripwire position={position} onCross={light}>
            <geometry
                position={[0, -6]}
                shape={shapes::circle(11)}
                fillColor={PAPER.with_alpha(0.35)}
                visible={is_lit}
            />
            <sprite centered sheet={LANTERN} frame={move || u32::from(is_lit())} />
        </Tripwire>
    }
}

#[component]
pub fn Flag(object: MapObject, on_reach: Callback) -> Element {
    let (round, position) = (use_round(), object.center());
    let celebrate = move || {
        for color in [GOLD, RED, PAPER] {
            round.spawn(scene! { <Burst position={position} color={color} count={14} reach={48} /> });
        }
        on_reach.call(());
    };
    scene! { <Tripwire position={position} onCross={celebrate}>{object.picture()}</Tripwire> }
}

/// A sensor that is too tall to jump over.
#[component]
fn Tripwire(position: Vec2, on_cross: Callback, children: Element) -> Element {
    scene! {
        <collider
            isSensor
            position={position}
            shape={shapes::cuboid(3, 120)}
            collidesWith="player"
            onTriggerEnter={move || on_cross.call(())}
        >
            {children}
        </collider>
    }
}
