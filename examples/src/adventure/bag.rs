//! The pause screen, with all that the heroes carry.

use oxel::prelude::*;

use super::assets::PICKUP;
use super::controls::PAUSE;
use super::dialogue::describe;
use super::options::OptionsButton;
use super::quest::{Item, TITLE, use_quest};
use crate::kit::{LARGE, Label, MEDIUM, SMALL};
use crate::palette::GOLD;

#[component]
pub fn Bag() -> Element {
    let is_open = use_signal(false);
    use_press(PAUSE, move || is_open.set(true));
    scene! {
        <button
            anchor="top-right"
            margin={6}
            visible={Input::is_touch_in_use}
            text={tr!("bag")}
            onClick={move || is_open.set(true)}
        />
        {move || is_open.get().then(|| scene! { <Contents onClose={move || is_open.set(false)} /> })}
    }
}

#[component]
fn Contents(on_close: Callback) -> Element {
    let (quest, chosen, close) = (use_quest(), use_signal(None), move || on_close.call(()));
    let description = move || match chosen.get() {
        Some(item) => describe(item, quest.count(item)),
        None => tr!("bag-empty"),
    };

    scene! {
        <modal id="bag" pauses onBack={close}>
            <column id="panel" panel width={420} padding={14} gap={10}>
                <Label size={LARGE} align="center" color={GOLD} text={tr!("bag")} />
                <row id="items" gap={6} justify="center" minHeight={40}>
                    <List array={move || quest.bag()} itemKey={|item| *item}>
                        {move |item| scene! { <Slot item={item} onFocus={move || chosen.set(Some(item))} /> }}
                    </List>
                </row>
                <column minHeight={72}><text fontSize={MEDIUM} textAlign="center" text={description} /></column>
                <row gap={6} justify="center">
                    <button text={tr!("resume")} onClick={close} />
                    <OptionsButton />
                    <button text={tr!("to-title")} onClick={|| use_game().change_scene(TITLE)} />
                </row>
            </column>
        </modal>
    }
}

#[component]
fn Slot(item: Item, on_focus: Callback) -> Element {
    let quest = use_quest();
    let drink = move || {
        if item == Item::Potion && quest.health.get() < quest.hearts() && quest.spend(Item::Potion, 1) {
            quest.heal(u32::MAX);
            PICKUP.play();
        }
    };
    scene! {
        <button id={item.name()} padding={4} onFocus={on_focus} onClick={drink}>
            {item.icon()}
            <row anchor="bottom-right" visible={move || quest.count(item) > 1}>
                <Label size={SMALL} text={move || quest.count(item)} />
            </row>
        </button>
    }
}
