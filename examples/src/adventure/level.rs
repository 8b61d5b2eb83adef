//! The scene of a room: its map, a component for each object in that, and the heroes.

use oxel::prelude::*;

use super::assets::{CRYPT, VALLEY};
use super::bag::Bag;
use super::beacon::Beacon;
use super::controls::{use_controls, use_second_seat};
use super::fire::Brazier;
use super::fixtures::{Chest, Exit, Shrine, Sign};
use super::foes::{Foe, Kind};
use super::folk::{Cat, Person};
use super::hero::Hero;
use super::hud::Hud;
use super::king::MothKing;
use super::loot::Breakable;
use super::quest::use_quest;
use super::room::{OBSTACLES, ROOM, Room, use_room};
use super::trials::{Ambush, Crate, Gate, Plate, Spikes};
use crate::kit::Burst;
use crate::palette::{AMBER, GREEN, VIOLET};

/// The second hero is fetched when the two are further apart than the screen can show.
const LEASH: Vec2 = vec2(280.0, 150.0);

#[component]
pub fn Level() -> Element {
    let quest = use_quest();
    let place = quest.place.get();
    let (map, start) = place.find().expect("each exit has an entrance in the room that it leads to");
    let (room, level) = (Room::new(place.room), use_transform());

    quest.music.set(Some(if map.property::<String>("music").as_deref() == Some("crypt") { CRYPT } else { VALLEY }));
    use_update(move |delta| quest.seconds.update(|seconds| *seconds += delta));
    use_effect(move || {
        if room.are_trials_passed() && !room.is_solved() {
            room.mark_done("trials");
            room.announce("solved");
        }
    });
    // In this layer they are sorted by y with all that they can walk behind.
    use_mount(move || _ = level.child::<Node>("actors").map(|actors| actors.spawn(scene! { <Party start={start} /> })));
    let middle = move || {
        let heroes = room.heroes.get();
        heroes.iter().map(|hero| hero.body.position()).reduce(Vec2::midpoint).unwrap_or(start)
    };

    scene! {
        <ROOM.Provider value={room}>
            <nav-grid ref={room.paths} id="paths" bounds={map.bounds()} cellSize={4} radius={6} avoids={OBSTACLES} />
            <transform ref={level} id="level"><TiledLevel map={map} group="wall" spawn={populate} /></transform>
            <group ref={room.effects} id="effects" />
            <lighting ambient={map.property("ambient").unwrap_or(Color::WHITE)} />
            <camera ref={room.camera} position={middle} zoom={2} smoothing={8} limit={map.bounds()} />
            <Hud />
            <Bag />
        </ROOM.Provider>
    }
}

fn populate(object: MapObject) -> Element {
    let position = object.center();
    let foe = |kind| scene! { <Lurker kind={kind} position={position} wave={object.property("wave").unwrap_or(0)} /> };
    match object.class() {
        "Slime" => foe(Kind::Slime),
        "Moth" => foe(Kind::Moth),
        "Husk" => foe(Kind::Husk),
        "Toadstool" => foe(Kind::Toadstool),
        "MothKing" => scene! { <MothKing position={position} /> },
        "Elder" | "Trader" | "Child" | "Hermit" => scene! { <Person object={object} /> },
        "Cat" => scene! { <Cat object={object} /> },
        "Beacon" => scene! { <Beacon object={object} /> },
        "Exit" => scene! { <Exit object={object} /> },
        "Sign" => scene! { <Sign object={object} /> },
        "Chest" => scene! { <Chest object={object} /> },
        "Shrine" => scene! { <Shrine object={object} /> },
        "Bush" => scene! { <Breakable object={object} color={GREEN} /> },
        "Pot" => scene! { <Breakable object={object} color={AMBER} /> },
        "Brazier" => scene! { <Brazier object={object} /> },
        "Gate" => scene! { <Gate object={object} /> },
        "Crate" => scene! { <Crate object={object} /> },
        "Plate" => scene! { <Plate object={object} /> },
        "Spikes" => scene! { <Spikes position={position} /> },
        "Ambush" => scene! { <Ambush object={object} /> },
        _ => Element::default(),
    }
}

/// A foe that comes with a `wave` of an ambush, or for 0, is there from the start.
#[component]
fn Lurker(kind: Kind, position: Vec2, wave: i32) -> Element {
    let room = use_room();
    let has_come = use_computed(move || room.wave.get() >= wave);
    let foe = move || {
        scene! {
            <Foe kind={kind} position={position} />
            {(wave > 0).then(|| scene! { <Burst position={position} color={VIOLET} /> })}
        }
    };
    scene! { {move || has_come.get().then(foe)} }
}

#[component]
fn Party(start: Vec2) -> Element {
    let (room, first) = (use_room(), Players::join(Device::Unclaimed));
    let leader = move || room.heroes.with(|heroes| heroes.first().map_or(start, |hero| hero.body.position()));
    use_update(move |_| {
        for hero in room.heroes.get() {
            if (hero.body.position() - leader()).abs().cmpgt(LEASH).any() {
                hero.body.teleport(leader());
            }
        }
    });
    let second = move || {
        let (player, controls) = use_second_seat()?;
        Some(scene! {
            <Hero index={1} player={player} controls={controls} position={untrack(leader) + vec2(10.0, 0.0)} />
        })
    };
    scene! {
        <Hero index={0} player={first} controls={use_controls(0)} position={start} />
        {second}
    }
}
