//! A platformer: run and jump to the flag.
//!
//! The level is `assets/platformer/level.tmx`, for the Tiled editor. Its tiles bring their own colliders,
//! and each of its objects becomes the component of its class.

mod bot;
mod bricks;
mod chase;
mod enemies;
mod hero;
mod lift;
mod player;
mod rewards;

use oxel::prelude::*;

use self::chase::Chase;
use self::enemies::{Beetle, Wasp};
use self::hero::{HERO, Hero};
use self::lift::Lift;
use self::player::Player;
use self::rewards::{COIN, Coin, Flag, Lantern};
use crate::Demo;
use crate::kit::{Cabinet, Controls, Hearts, Label, SCREEN, use_round};
use crate::palette::SKY;

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "platformer",
    title: "Platformer",
    blurb: "Run and jump over hills and water to the flag.",
    cover,
    scene: || scene! { <Cabinet name={DEMO.name} title={DEMO.title} goal={GOAL} controls={CONTROLS} level={Level} /> },
    bot: bot::new,
    poster_frame: 972,
};

const GOAL: &str = "Reach the flag. Jump on bugs and under bricks,\nand keep out of the water.";
const CONTROLS: Controls = &[("A D  ← →", "run"), ("Space", "jump"), ("S  ↓", "drop through")];
const MAP: TiledMap = tiled_map!("assets/platformer/level.tmx");

#[component]
fn Level() -> Element {
    let (round, hero) = (use_round(), Hero::new());
    let all_coins = MAP.objects().iter().filter(|object| object.class() == "Coin").count();
    let tally = move || format!("{} / {all_coins}", hero.coins.get());
    let finish = move || {
        round.keep_score(hero.coins.get() as u32);
        round.win(format!("You reached the flag\nwith {} coins.", tally()));
    };

    let spawn = move |object: MapObject| match object.class() {
        "Player" => scene! { <Player start={object.center()} /> },
        "Beetle" => scene! { <Beetle object={object} /> },
        "Wasp" => scene! { <Wasp object={object} /> },
        "Lift" => scene! { <Lift object={object} /> },
        "Coin" => scene! { <Coin object={object} /> },
        "Lantern" => scene! { <Lantern position={object.center()} /> },
        "Flag" => scene! { <Flag object={object} onReach={finish} /> },
        _ => Element::default(),
    };

    scene! {
        <view><rectangle size={SCREEN} fillColor={MAP.background().unwrap_or(SKY)} /></view>
        <HERO.Provider value={hero}>
            <TiledLevel map={MAP} group="ground" spawn={spawn} />
        </HERO.Provider>
        <Chase hero={hero} limit={MAP.bounds()} />
        <view id="hud">
            <Hearts health={hero.health} position={[10, 8]} />
            <sprite position={[76, 9]} scale={2} sheet={COIN} frame={0} />
            <Label id="coins" position={[98, 8]} text={tally} />
        </view>
    }
}

fn cover() -> Element {
    const GROUND: Texture = texture!("assets/platformer/meadow/ground.png");
    const CREATURES: Texture = texture!("assets/platformer/creatures.png");
    let turf = (0..8).map(|index| {
        scene! { <sprite position={[11 * index, 28]} texture={GROUND} source={region(0, 0, 11, 8)} /> }
    });
    let coins = [[44, 5], [56, 3], [68, 5]].map(|position| {
        scene! { <sprite position={position} sheet={COIN} frame={0} /> }
    });
    scene! {
        <rectangle position={[-88, -36]} scale={2} size={[88, 36]} fillColor={SKY}>
            <sprite
                position={[0, 4]}
                texture={texture!("assets/platformer/meadow/woods.png")}
                source={region(120, 8, 88, 32)}
                opacity={0.45}
            />
            {turf}
            {coins}
            <sprite position={[22, 5]} sheet={player::FRAMES} frame={3} />
            <sprite position={[52, 12]} texture={CREATURES} source={region(0, 0, 16, 16)} flipX />
        </rectangle>
    }
}
