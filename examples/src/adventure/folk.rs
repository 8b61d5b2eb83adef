//! The people, and what they have to say.

use oxel::prelude::*;

use super::dialogue::{Talk, converse};
use super::quest::{Item, Quest};
use super::room::use_room;
use super::usable::Usable;

#[component]
pub fn Person(object: MapObject) -> Element {
    let (room, name) = (use_room(), object.name().to_owned());
    let story = async move |talk| match name.as_str() {
        "elder" => elder(talk, room.quest).await,
        "trader" => trader(talk, room.quest).await,
        "child" => child(talk, room.quest).await,
        _ => hermit(talk, room.quest).await,
    };
    scene! {
        <Usable object={object.clone()} verb={Some("talk")} onUse={move || room.spawn(converse(story.clone()))}>
            {object.picture()}
            <light radius={40} color="#a08060" />
        </Usable>
    }
}

#[component]
pub fn Cat(object: MapObject) -> Element {
    let room = use_room();
    let take = move || {
        room.mark_done("cat");
        room.spawn(converse(async move |talk| talk.give(room.quest, Item::Cat, 1).await));
    };
    let is_here = move || !room.has_done("cat");
    scene! {
        <Usable object={object.clone()} blocks={is_here} verb={move || is_here().then_some("pick-up")} onUse={take}>
            <group visible={is_here}>{object.picture()}</group>
        </Usable>
    }
}

async fn elder(talk: Talk, quest: Quest) {
    if !quest.has(Item::Sword) {
        if talk.ask("elder-quest", &["will-do", "why-me"]).await == "why-me" {
            talk.say("elder-why").await;
        }
        talk.give(quest, Item::Sword, 1).await;
    }
    talk.say(if quest.has(Item::Lantern) { "elder-onward" } else { "elder-hermit" }).await;
}

async fn trader(talk: Talk, quest: Quest) {
    let mut wares = vec!["buy-potion", "buy-heart", "buy-nothing"];
    wares.retain(|ware| !quest.has_done(ware));
    let (item, price) = match talk.ask("trader-offer", &wares).await {
        "buy-potion" => (Item::Potion, 10),
        "buy-heart" => (Item::Heart, 30),
        _ => return,
    };
    if !quest.spend(Item::Coin, price) {
        return talk.say("trader-poor").await;
    }
    if item == Item::Heart {
        quest.mark_done("buy-heart");
    }
    talk.give(quest, item, 1).await;
}

async fn child(talk: Talk, quest: Quest) {
    if quest.spend(Item::Cat, 1) {
        quest.mark_done("cat-is-home");
        talk.say("child-found").await;
        talk.give(quest, Item::Heart, 1).await;
    } else {
        talk.say(if quest.has_done("cat-is-home") { "child-happy" } else { "child-lost" }).await;
    }
}

async fn hermit(talk: Talk, quest: Quest) {
    if !quest.has(Item::Lantern) {
        talk.say("hermit-greeting").await;
        loop {
            match talk.ask("hermit-riddle", &["a-tree", "a-candle", "a-hermit"]).await {
                "a-tree" => talk.say("hermit-wrong").await,
                "a-hermit" => talk.say("hermit-hurt").await,
                _ => break,
            }
        }
        talk.give(quest, Item::Lantern, 1).await;
    }
    talk.say("hermit-advice").await;
}
