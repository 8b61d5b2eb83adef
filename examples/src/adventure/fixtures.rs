//! Exits, signs, chests and shrines.

use oxel::prelude::*;

use super::assets::{FANFARE, THINGS, thing};
use super::dialogue::{Talk, converse};
use super::places::Place;
use super::quest::Item;
use super::room::use_room;
use super::usable::Usable;
use crate::kit::Burst;
use crate::palette::SKY;

/// It leads to the room of its name.
#[component]
pub fn Exit(object: MapObject) -> Element {
    let room = use_room();
    let (position, shape, id) = (object.center(), object.shape(), object.name().to_owned());
    let leave = move || room.quest.travel(Place::new(object.name(), &room.name()));
    scene! { <collider id={id} position={position} shape={shape} collidesWith="hero" onColliderEnter={leave} /> }
}

/// Its name is the id of its words.
#[component]
pub fn Sign(object: MapObject) -> Element {
    let (room, id) = (use_room(), object.name().to_owned());
    let story = async move |talk: Talk| talk.narrate(&id).await;
    scene! {
        <Usable object={object.clone()} verb={Some("read")} onUse={move || room.spawn(converse(story.clone()))}>
            {object.picture()}
        </Usable>
    }
}

/// It holds its `count` of its `item`.
#[component]
pub fn Chest(object: MapObject) -> Element {
    let (room, name) = (use_room(), use_signal(object.name().to_owned()));
    let item = object.property::<String>("item").and_then(|name| Item::named(&name)).unwrap_or(Item::Coin);
    let count = object.property("count").unwrap_or(1) as u32;
    let is_open = move || room.has_done(&name.get());
    let open = move || {
        room.mark_done(&name.get());
        room.spawn(converse(async move |talk| talk.give(room.quest, item, count).await));
    };
    scene! {
        <Usable object={object} verb={move || (!is_open()).then_some("open")} onUse={open}>
            <sprite centered sheet={THINGS} frame={move || thing::CHEST + usize::from(is_open())} />
        </Usable>
    }
}

/// A save point.
#[component]
pub fn Shrine(object: MapObject) -> Element {
    let (room, position) = (use_room(), object.center());
    let rest = move || {
        room.announce(if room.quest.rest().is_ok() { "saved" } else { "not-saved" });
        room.spawn(scene! { <Burst position={position} color={SKY} count={40} reach={40} size={3} /> });
        FANFARE.play();
    };
    scene! {
        <Usable object={object.clone()} verb={Some("rest")} onUse={rest}>
            {object.picture()}
            <particles position={[0, -5]} rate={5} direction={240..300} speed={6..14} size={[2, 0]} color={SKY} />
            <light radius={56} color={SKY} />
        </Usable>
    }
}
