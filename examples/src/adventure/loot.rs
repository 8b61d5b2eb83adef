//! Bushes and pots, and what they and foes leave behind.

use oxel::prelude::*;

use super::assets::{ITEMS, PICKUP, SMASH};
use super::quest::Item;
use super::room::{Room, use_room};
use crate::kit::{Burst, wave};

/// It breaks into pieces of some `color`.
#[component]
pub fn Breakable(object: MapObject, color: Color) -> Element {
    let (room, thing, position) = (use_room(), use_transform(), object.center());
    let smash = move || {
        room.spawn(scene! { <Burst position={position} color={color} count={14} size={3} /> });
        drop_loot(room, position, 0.4);
        SMASH.play();
        thing.destroy();
    };
    scene! {
        <transform ref={thing} position={position}>
            {object.picture()}
            <collider
                isStatic
                group={["wall", "breakable"]}
                collidesWith="sword"
                oneSided
                castsShadow={false}
                shape={shapes::cuboid(7, 7)}
                onColliderEnter={smash}
            />
        </transform>
    }
}

/// With some `chance`, leaves a coin, or a heart for heroes who need one.
pub fn drop_loot(room: Room, position: Vec2, chance: f32) {
    if Random::chance(chance) {
        let is_heart = room.quest.health.get() < room.quest.hearts() && Random::chance(0.5);
        room.spawn(scene! { <Pickup position={position} isHeart={is_heart} /> });
    }
}

#[component]
fn Pickup(position: Vec2, is_heart: bool) -> Element {
    let (quest, pickup, time) = (use_room().quest, use_collider(), use_time());
    let take = move || {
        if is_heart {
            quest.heal(1)
        } else {
            quest.give(Item::Coin, 1)
        }
        PICKUP.play();
        pickup.destroy();
    };
    scene! {
        <collider
            ref={pickup}
            group="pickup"
            collidesWith="hero"
            position={position}
            shape={shapes::circle(7)}
            onColliderEnter={take}
        >
            <sprite
                position={move || [0, 1.5 * wave(time.get())]}
                centered
                sheet={ITEMS}
                frame={if is_heart { Item::Heart } else { Item::Coin } as usize}
            />
            <light radius={16} />
        </collider>
    }
}
