//! What bars the way: doors that take a key, and a gate that a plate opens for a while.

use oxel::prelude::*;

use super::quest::{QUEST, Zone};
use super::{THINGS, color_of};
use crate::kit::{Burst, Popup, use_round};

pub const DOOR: Texture = texture!("assets/maze/door.png");
pub const LOCK: Texture = texture!("assets/maze/lock.png");
const GATE: Texture = texture!("assets/maze/gate.png");
const LOCKED: Sound = sound!("assets/maze/locked.wav");
const RUMBLE: Sound = sound!("assets/maze/door.wav");
const CLICK: Sound = sound!("assets/maze/plate.wav");

#[component]
pub fn Door(object: MapObject) -> Element {
    let (round, quest, is_open) = (use_round(), use_context(QUEST), use_signal(false));
    let (position, color) = (object.center(), color_of(&object));
    let name = object.name().to_owned();

    let try_keys = move || {
        if let Some(index) = quest.keys.with(|keys| keys.iter().position(|key| key.name() == name)) {
            quest.keys.update(|keys| _ = keys.remove(index));
            is_open.set(true);
            round.spawn(scene! { <Burst position={position} color={color} size={3} /> });
            RUMBLE.play();
        } else {
            let hint = format!("Needs the {name} key");
            round.spawn(scene! { <Popup position={position} text={hint} color={color} seconds={1.5} /> });
            LOCKED.play();
        }
    };

    scene! {
        <Barrier object={object.clone()} texture={DOOR} isOpen={is_open}>
            <sprite position={[0, -2]} centered texture={LOCK} tint={color} visible={move || !is_open.get()} />
            <detector active={move || !is_open.get()} onBodyEnter={try_keys}>
                <Zone shape={shapes::cuboid(14, 21)} group={format!("{} lock", object.name())} />
            </detector>
        </Barrier>
    }
}

/// Stays open for its `seconds` after a plate was last held down.
#[component]
pub fn Gate(object: MapObject) -> Element {
    let (quest, clock, doorway) = (use_context(QUEST), use_timer(), use_detector());
    let (name, seconds) = (object.name().to_owned(), object.property("seconds").unwrap_or(5.0));
    let is_open = use_signal(false);

    use_trigger(quest.plate_pressed, move |gate| {
        if gate == name {
            clock.play_from(0);
        }
    });
    use_update(move |_| {
        // It never shuts on the explorer.
        let should_be_open = clock.is_playing() || (is_open.get() && doorway.is_detecting());
        if should_be_open != is_open.get() {
            is_open.set(should_be_open);
            RUMBLE.play();
        }
    });
    let count_down = move |time: f32| quest.notice.set(format!("The gate shuts in {}", (seconds - time).ceil()));

    scene! {
        <Barrier object={object.clone()} texture={GATE} isOpen={is_open}>
            <detector ref={doorway}><Zone shape={object.shape()} /></detector>
            <timer
                ref={clock}
                duration={seconds}
                onTimeChange={count_down}
                onTimeout={move || quest.notice.set(String::new())}
            />
        </Barrier>
    }
}

#[component]
pub fn Plate(object: MapObject) -> Element {
    let (quest, plate) = (use_context(QUEST), use_detector());
    let gate: String = object.property("opens").unwrap_or_default();

    scene! {
        <detector
            ref={plate}
            position={object.center()}
            onBodyEnter={|| CLICK.play()}
            onBodyInside={move || quest.plate_pressed.emit(gate.clone())}
        >
            <Zone shape={shapes::cuboid(5, 5)} group="plate" />
            <sprite centered sheet={THINGS} frame={move || 2 + u32::from(plate.is_detecting())} />
        </detector>
    }
}

/// A piece of wall that sinks into the floor while it is open.
#[component]
fn Barrier(object: MapObject, texture: Texture, is_open: Prop<bool>, children: Element) -> Element {
    const SILL: f32 = 3.0;
    let (size, foot) = (texture.size(), object.size().y / 2.0);
    let height = use_transition(0.35, move || if is_open.get() { SILL } else { size.y });

    scene! {
        <group id={object.name()} position={object.center()} zIndex={move || -i32::from(is_open.get())}>
            <sprite
                position={move || [-size.x / 2.0, foot - height.get().round()]}
                texture={texture}
                source={move || region(0, 0, size.x, height.get().round())}
            />
            <collider isStatic shape={object.shape()} group="door" enabled={move || !is_open.get()} />
            {children}
        </group>
    }
}
