//! A small platformer: run, jump, and collect every coin.

mod backdrop;
mod level;
mod player;

use oxel::prelude::*;

use self::backdrop::Backdrop;
use self::level::{Coin, Terrain};
use self::player::Player;
use crate::kit::{Cabinet, Controls, Label, SCREEN, play, use_round};
use crate::{Bot, Demo, palette};

/// Its entry in the arcade.
pub const DEMO: Demo = Demo {
    name: "platformer",
    title: "Platformer",
    blurb: "Run, jump and collect every coin.",
    cover: || scene! { <sprite texture={texture!("assets/platformer/player.png")} centered scale={3} /> },
    scene: || scene! { <Cabinet title={DEMO.title} goal="Collect every coin." controls={CONTROLS} level={Level} /> },
    bot,
    poster_frame: 80,
};

const CONTROLS: Controls = &[("A D", "run"), ("Space", "jump")];
const COIN_SOUND: Sound = sound!("assets/platformer/coin.wav");

/// Plays the first seconds: over the first coins and into a jump.
fn bot() -> Bot {
    Bot::new(|game| match use_game().frame_count() {
        0 => game.tap(Key::Enter),
        1 => game.press(Key::D),
        63 => game.press(Key::Space),
        _ => {}
    })
}

#[component]
fn Level() -> Element {
    let (round, camera) = (use_round(), use_camera());
    let score = use_signal(0);
    let total = level::places_of('o').count();
    let collect = move |_| {
        score.update(|score| *score += 1);
        play(COIN_SOUND);
        if score.get() == total {
            round.win("Every coin!");
        }
    };

    scene! {
        <view><rectangle size={SCREEN} fillColor={palette::SKY} /></view>
        <Backdrop camera={camera} />
        <Terrain />
        {level::places_of('o').map(|position| scene! { <Coin position={position} onCollect={collect} /> })}
        <Player start={level::start()}>
            <camera ref={camera} zoom={2} smoothing={8} limit={level::extent()} />
        </Player>
        <view id="hud">
            <Label id="score" position={[10, 8]} text={move || format!("Coins {} / {total}", score.get())} />
        </view>
    }
}
