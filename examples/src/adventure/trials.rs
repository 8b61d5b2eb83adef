//! Gates, and what stands between the heroes and an open one.

use oxel::prelude::*;

use super::assets::{GATE, ITEMS, THINGS, thing};
use super::quest::Item;
use super::room::{OBSTACLES, use_room};
use super::usable::Usable;

/// It opens once its room is solved. One that is `locked` opens for a key, and a `trap` is shut during a fight.
#[component]
pub fn Gate(object: MapObject) -> Element {
    let (room, name) = (use_room(), use_signal(object.name().to_owned()));
    let [is_locked, is_trap] = ["locked", "trap"].map(|flag| object.property(flag) == Some(true));
    let is_shut = use_computed(move || match (is_locked, is_trap) {
        (true, _) => !room.has_done(&name.get()),
        (_, true) => room.is_fight_on.get(),
        _ => !room.is_solved(),
    });
    let height = use_transition(0.4, move || f32::from(is_shut.get()));
    let mut was_shut = is_shut.get();
    use_effect(move || {
        if std::mem::replace(&mut was_shut, is_shut.get()) != was_shut {
            GATE.play();
        }
    });
    let unlock = move || match room.quest.spend(Item::Key, 1) {
        true => room.mark_done(&name.get()),
        false => room.announce("needs-key"),
    };

    scene! {
        <Usable
            object={object.clone()}
            extent={[16, 6]}
            blocks={is_shut}
            verb={move || (is_locked && is_shut.get()).then_some("unlock")}
            onUse={unlock}
        >
            <group clip={region(-16, -12, 32, 24)}>
                <group position={move || [0, 24.0 * (1.0 - height.get())]}>
                    {object.picture()}
                    <sprite centered visible={is_locked} sheet={ITEMS} frame={Item::Key as usize} />
                </group>
            </group>
        </Usable>
    }
}

#[component]
pub fn Crate(object: MapObject) -> Element {
    scene! {
        <rigid-body
            id={object.name()}
            position={object.center()}
            useGravity={false}
            linearDamping={30}
            friction={0}
            mass={2}
        >
            {object.picture()}
            <collider group={["wall", "crate"]} collidesWith={OBSTACLES} castsShadow shape={shapes::cuboid(7, 7)} />
        </rigid-body>
    }
}

/// A trial of its room, which only a crate is heavy enough for.
#[component]
pub fn Plate(object: MapObject) -> Element {
    let (room, plate) = (use_room(), use_collider());
    let is_down = move || plate.is_colliding() || room.is_solved();
    room.add_trial(is_down);
    scene! {
        <collider
            ref={plate}
            id={object.name()}
            collidesWith="crate"
            position={object.center()}
            shape={shapes::circle(1)}
        >
            <sprite centered sheet={THINGS} frame={move || thing::PLATE + usize::from(is_down())} />
            <light radius={24} color="#a08040" />
        </collider>
    }
}

/// They hide, show their tips as a warning, and strike.
#[component]
pub fn Spikes(position: Vec2) -> Element {
    let time = use_time();
    let frame = use_computed(move || [0, 0, 0, 0, 1, 2, 2][(time.get() / 0.4) as usize % 7]);
    scene! {
        <sprite position={position} centered sheet={THINGS} frame={move || thing::SPIKES + frame.get()}>
            <collider group="harm" enabled={move || frame.get() == 2} shape={shapes::cuboid(6, 6)} />
        </sprite>
    }
}

/// Once a hero comes near, it shuts the room and sends its `waves`, each when the last is beaten.
#[component]
pub fn Ambush(object: MapObject) -> Element {
    let (room, is_over) = (use_room(), use_signal(false));
    let (middle, waves) = (object.center(), object.property("waves").unwrap_or(1));
    room.add_trial(move || is_over.get());
    use_task(async move {
        until(move || !room.is_solved() && room.nearest_hero(middle).distance(middle) < 40.0).await;
        room.is_fight_on.set(true);
        room.announce("ambush");
        for wave in 1..=waves {
            wait(1).await;
            room.wave.set(wave);
            wait(1).await;
            until(move || room.foes.get() == 0).await;
        }
        room.is_fight_on.set(false);
        is_over.set(true);
    });
    scene! { <transform id="ambush" position={middle} /> }
}
