//! What lies over a room: hearts, coins, notices, the controls for a phone, and the end of a life.

use oxel::prelude::*;

use super::assets::ITEMS;
use super::controls::{binding_of, use_controls};
use super::quest::{Item, TITLE};
use super::room::use_room;
use crate::kit::{LARGE, Label};
use crate::palette::{GOLD, RED, VIOLET};

#[component]
pub fn Hud() -> Element {
    let (room, controls) = (use_room(), use_controls(0));
    let quest = room.quest;
    let tally = move |item: Item| {
        scene! {
            <row align="center" visible={move || quest.has(item)}>
                {item.icon()}
                <Label text={move || quest.count(item)} />
            </row>
        }
    };
    let prompt = move || room.verb.get().map(|verb| format!("{}: {}", binding_of(controls.interact), tr!(verb).get()));

    scene! {
        <column anchor="top-left">
            <row>
                <List array={move || Vec::from_iter(0..quest.hearts())} itemKey={|index| *index}>
                    {move |index| scene! { <Heart isLost={move || index >= quest.health.get()} /> }}
                </List>
            </row>
            <row gap={6}>{[Item::Coin, Item::Key].map(tally)}</row>
        </column>
        <Notice />
        <column anchor="bottom" margin={12} gap={6} align="center">
            <row visible={move || !use_game().is_paused()}>
                <Label color={GOLD} text={move || prompt().unwrap_or_default()} />
            </row>
            <progress-bar
                width={300}
                fillColor={VIOLET}
                visible={move || room.boss.get().is_some()}
                value={move || room.boss.get().unwrap_or(0.0)}
            />
        </column>
        <view visible={Input::is_touch_in_use}>
            <touch-stick position={[70, 290]} radius={44} />
            <touch-button position={[590, 260]} radius={28} action={controls.sword} />
            <touch-button position={[530, 310]} radius={28} action={controls.interact} />
            <touch-button position={[600, 326]} radius={22} action={controls.dash} />
        </view>
        <modal id="fallen" visible={move || quest.health.get() == 0} pauses>
            <Label size={LARGE} color={RED} align="center" text={tr!("fallen")} />
            <button text={tr!("rise")} onClick={move || quest.wake_at_shrine()} />
            <button text={tr!("to-title")} onClick={|| use_game().change_scene(TITLE)} />
        </modal>
    }
}

#[component]
fn Heart(is_lost: Prop<bool>) -> Element {
    scene! {
        <sprite sheet={ITEMS} frame={move || Item::Heart as usize + usize::from(is_lost.get())} displaySize={32} />
    }
}

/// At first the room's name, and then whatever it announces.
#[component]
fn Notice() -> Element {
    let (room, timer) = (use_room(), use_timer());
    let words = use_signal(tr!(room.name()));
    use_trigger(room.notices, move |notice| {
        words.set(notice);
        timer.play_from(0);
    });
    let opacity = move || if timer.is_playing() { (4.0 * (1.0 - timer.progress())).min(1.0) } else { 0.0 };
    scene! {
        <row anchor="top" margin={[0, 64]} opacity={opacity}><Label text={words} /></row>
        <timer ref={timer} duration={3} autoPlay />
    }
}
