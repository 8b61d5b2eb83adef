//! Flames, and the braziers that hold them.

use oxel::prelude::*;

use super::assets::{IGNITE, THINGS, thing};
use super::quest::Item;
use super::room::use_room;
use super::usable::Usable;
use crate::kit::wave;
use crate::palette::{GOLD, RED};

#[component]
pub fn Flame(#[prop(default)] position: Vec2, #[prop(default = 84)] reach: f32) -> Element {
    let time = use_time();
    scene! {
        <sprite
            position={position}
            centered
            sheet={THINGS}
            frame={move || thing::FLAME + (9.0 * time.get()) as usize % 3}
        >
            <particles rate={6} life={0.7} direction={250..290} speed={12..26} size={[2, 0]} color={[GOLD, RED]} />
            <light radius={reach} color="#ffb870" intensity={move || 1.1 + 0.06 * wave(2.7 * time.get())} shadows />
        </sprite>
    }
}

/// It may be `lit` from the start, be a `trial` of its room, and go out once it `burns` for some seconds.
#[component]
pub fn Brazier(object: MapObject) -> Element {
    let (room, fuel) = (use_room(), use_timer());
    let (is_trial, burns) = (object.property("trial") == Some(true), object.property::<f32>("burns"));
    let is_lit = use_signal(object.property("lit") == Some(true) || (is_trial && room.is_solved()));
    if is_trial {
        room.add_trial(move || is_lit.get());
    }
    let light = move || {
        if !room.quest.has(Item::Lantern) {
            return room.announce("needs-lantern");
        }
        is_lit.set(true);
        burns.inspect(|_| fuel.play_from(0));
        IGNITE.play();
    };
    let go_out = move || is_lit.set(room.is_solved());

    scene! {
        <Usable
            object={object.clone()}
            verb={move || (!is_lit.get() || fuel.progress() > 0.1).then_some("light")}
            onUse={light}
        >
            {object.picture()}
            <group
                id="flame"
                position={[0, -3]}
                scale={move || if room.is_solved() { 1.0 } else { 1.0 - 0.6 * fuel.progress() }}
                active={is_lit}
            >
                <Flame position={[0, -4]} />
                <collider group="flame" collidesWith="wings" shape={shapes::circle(4)} onColliderEnter={go_out} />
            </group>
            <light radius={20} color="#904030" />
            <timer ref={fuel} duration={burns.unwrap_or(1.0)} onTimeout={go_out} />
        </Usable>
    }
}
