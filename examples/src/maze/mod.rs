//! A maze seen from above: find three keys, and the stairs behind their doors.
//!
//! The level is `assets/maze/level.tmx`, for the Tiled editor. All that happens in it starts with a `<detector>`.

mod bot;
mod doors;
mod explorer;
mod quest;
mod spikes;
mod treasure;
mod watcher;

use oxel::prelude::*;

use self::doors::{DOOR, Door, Gate, LOCK, Plate};
use self::explorer::Explorer;
use self::quest::{QUEST, Quest};
use self::spikes::Spikes;
use self::treasure::{DoorKey, Gem, KEY, Stairs};
use self::watcher::Watcher;
use crate::Demo;
use crate::kit::{Cabinet, Controls, FIELD, Hearts, Label, use_round, wave};
use crate::palette::{GOLD, LIME, NIGHT, PAPER};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "maze",
    title: "Maze",
    blurb: "Find three keys, and slip past the watchers.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} goal={GOAL} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 2420,
};

const GOAL: &str = "Find the keys and reach the stairs.\nStay out of the watchers' light.";
const CONTROLS: Controls = &[("W A S D", "walk"), ("← ↑ → ↓", "walk")];
const MAP: TiledMap = tiled_map!("assets/maze/level.tmx");
/// Two frames of a torch, two of a plate, three of spikes and two of a gem.
const THINGS: Sheet = Sheet::new(texture!("assets/maze/things.png"), 9, 1);

#[component]
fn Level() -> Element {
    let (round, quest) = (use_round(), Quest::new());
    let all_gems = MAP.objects().iter().filter(|object| object.class() == "Gem").count();
    let tally = move || format!("{} / {all_gems}", quest.gems.get());
    let finish = move || {
        round.keep_score(quest.gems.get() as u32);
        round.win(format!("You found the way out\nwith {} gems.", tally()));
    };

    let spawn = move |object: MapObject| match object.class() {
        "Explorer" => scene! { <Explorer start={object.center()} /> },
        "Watcher" => scene! { <Watcher patrol={object.points()} /> },
        "Spikes" => scene! { <Spikes position={object.center()} /> },
        "Door" => scene! { <Door object={object} /> },
        "Gate" => scene! { <Gate object={object} /> },
        "Plate" => scene! { <Plate object={object} /> },
        "Key" => scene! { <DoorKey object={object} /> },
        "Gem" => scene! { <Gem object={object} /> },
        "Stairs" => scene! { <Stairs position={object.center()} onReach={finish} /> },
        "Torch" => scene! { <Torch object={object} /> },
        _ => Element::default(),
    };
    let keys = move || {
        let icon = |(index, key): (i32, MapObject)| {
            scene! {
                <sprite id={key.name()} position={[-32 * index, 0]} scale={2} texture={KEY} tint={color_of(&key)} />
            }
        };
        (1..).zip(quest.keys.get()).map(icon).collect::<Element>()
    };

    scene! {
        <nav-grid ref={quest.corridors} bounds={MAP.bounds()} radius={7} />
        <QUEST.Provider value={quest}>
            <TiledLevel map={MAP} group="wall" spawn={spawn} />
        </QUEST.Provider>
        <lighting ambient="#505078" />
        <camera ref={quest.camera} follow={quest.explorer} zoom={2} smoothing={6} limit={MAP.bounds()} />
        <view id="hud">
            <rectangle size={[FIELD.x, 30]} fillColor={NIGHT.with_alpha(0.85)} />
            <Hearts health={quest.health} position={[10, 6]} />
            <sprite position={[68, 0]} scale={2} sheet={THINGS} frame={7} />
            <Label id="gems" position={[102, 6]} text={tally} />
            <Label id="notice" position={[FIELD.x / 2.0, 6]} align="center" color={LIME} text={quest.notice} />
            <group id="keys" position={[FIELD.x - 6.0, 8]}>{keys}</group>
        </view>
    }
}

#[component]
fn Torch(object: MapObject) -> Element {
    let (time, position) = (use_time(), object.center());
    let flicker = move || 0.9 + 0.08 * wave(2.3 * time.get() + position.x / 37.0);
    scene! {
        <transform position={position}>
            {object.picture()}
            <light radius={52} color="#ffb060" intensity={flicker} shadows />
        </transform>
    }
}

fn cover() -> Element {
    const STONE: Sheet = Sheet::new(texture!("assets/maze/stone.png"), 8, 3);
    // The picture is five and a half tiles wide.
    let strip = |frame, top, from: f32, height: f32| {
        (0..6).map(move |column| {
            let (corner, width) = (STONE.frame(frame).min, if column == 5 { 8 } else { 16 });
            scene! {
                <sprite
                    position={[16 * column, top]}
                    texture={STONE.texture()}
                    source={region(corner.x, corner.y + from, width, height)}
                />
            }
        })
    };
    scene! {
        <group position={[-88, -36]} scale={2}>
            {strip(4, 0, 4.0, 12.0)}
            {strip(17, 12, 6.0, 10.0)}
            {strip(22, 22, 0.0, 14.0)}
            <sprite position={[50, 0]} texture={DOOR}><sprite position={[10, 7]} texture={LOCK} tint={GOLD} /></sprite>
            <sprite position={[10, 19]} sheet={explorer::FRAMES} frame={7} />
            <sprite position={[28, 25]} texture={KEY} tint={GOLD} />
        </group>
    }
}

/// The colour of a key or of a door. Their names tie them together.
fn color_of(object: &MapObject) -> Color {
    object.property("color").unwrap_or(PAPER)
}
