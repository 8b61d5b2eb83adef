//! What the explorer is after: keys, gems and the stairs.

use oxel::prelude::*;

use super::color_of;
use super::quest::{QUEST, Zone};
use crate::kit::{Burst, use_round, wave};
use crate::palette::{GOLD, LIME};

pub const KEY: Texture = texture!("assets/maze/key.png");
const KEY_SOUND: Sound = sound!("assets/maze/key.wav");
const GEM_SOUND: Sound = sound!("assets/maze/gem.wav");

#[component]
pub fn DoorKey(object: MapObject) -> Element {
    let (quest, time, color) = (use_context(QUEST), use_time(), color_of(&object));
    scene! {
        <Pickup
            position={object.center()}
            group="key"
            color={color}
            sound={KEY_SOUND}
            onTake={move || quest.keys.update(|keys| keys.push(object.clone()))}
        >
            <sprite position={move || [0, 1.5 * wave(time.get()) - 3.0]} centered texture={KEY} tint={color} />
        </Pickup>
    }
}

#[component]
pub fn Gem(object: MapObject) -> Element {
    let quest = use_context(QUEST);
    scene! {
        <Pickup
            position={object.center()}
            group="gem"
            color={LIME}
            sound={GEM_SOUND}
            onTake={move || quest.gems.update(|gems| *gems += 1)}
        >
            {object.picture()}
        </Pickup>
    }
}

#[component]
pub fn Stairs(position: Vec2, on_reach: Callback) -> Element {
    let round = use_round();
    let climb = move || {
        round.spawn(scene! { <Burst position={position} color={GOLD} count={24} reach={48} /> });
        on_reach.call(());
    };
    scene! {
        <detector position={position} onBodyEnter={climb}>
            <Zone shape={shapes::cuboid(8, 8)} group="stairs" />
            <sprite centered texture={texture!("assets/maze/stairs.png")} />
            <light radius={40} color={GOLD} shadows />
        </detector>
    }
}

#[component]
fn Pickup(position: Vec2, group: String, color: Color, sound: Sound, on_take: Callback, children: Element) -> Element {
    let (round, pickup) = (use_round(), use_detector());
    use_event(pickup, BodyEntered, move |_| {
        round.spawn(scene! { <Burst position={position} color={color} size={2} reach={16} /> });
        sound.play();
        on_take.call(());
        pickup.destroy();
    });
    scene! {
        <detector ref={pickup} position={position}>
            <Zone shape={shapes::circle(7)} group={group} />
            <light radius={22} color={color.lerp(Color::WHITE, 0.5)} shadows />
            {children}
        </detector>
    }
}
