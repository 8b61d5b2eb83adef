//! A small platformer: run, jump, and collect every coin.

mod backdrop;
mod level;
mod player;

use oxel::prelude::*;

use self::backdrop::Backdrop;
use self::level::{Coin, Terrain};
use self::player::Player;

const INK: Color = Color::hex(0x2b2440);
const PAPER: Color = Color::hex(0xfff6e0);
const COIN_SOUND: Sound = sound!("assets/coin.wav");
const WIN_SOUND: Sound = sound!("assets/win.wav");

/// The game, ready to play.
pub fn game() -> Result<Game, Error> {
    create_game(scene! {
        <Game width={320} height={180} title="Oxel platformer" background="#8fd3f4" defaultScene="level">
            <Scene name="level" component={Level} />
        </Game>
    })
}

/// Plays the first seconds by script: over the first coins and into a jump.
pub fn play_opening(game: &mut Headless) {
    game.press(Key::D);
    game.step(62);
    game.press(Key::Space);
    game.step(16);
}

#[component]
fn Level() -> Element {
    let (game, camera, chime) = (use_game(), use_camera(), use_audio());
    let score = use_signal(0);
    let total = level::places_of('o').count();
    let coins = level::places_of('o').map(|position| {
        scene! {
            <Coin position={position} onCollect={move |_| {
                score.update(|score| *score += 1);
                chime.play();
            }} />
        }
    });

    use_update(move |_| {
        if Input::just_pressed(Key::R) {
            game.change_scene("level");
        }
        if Input::just_pressed(Key::Escape) {
            game.quit();
        }
    });

    scene! {
        <Backdrop camera={camera} />
        <Terrain />
        {coins}
        <Player start={level::start()}>
            <camera ref={camera} smoothing={8} limit={level::extent()} />
        </Player>
        <audio-player ref={chime} sound={COIN_SOUND} />
        <view id="hud">
            <text id="score" position={[6, 5]} fontSize={10} fontWeight="bold" fillColor={INK}
                text={move || format!("Coins {} / {total}", score.get())} />
            <text position={[314, 6]} fontSize={9} textAlign="end" fillColor={INK} text="A D run   Space jump" />
            {move || (score.get() == total).then(|| scene! { <Victory /> })}
        </view>
    }
}

#[component]
fn Victory() -> Element {
    scene! {
        <rectangle id="victory" position={[90, 56]} size={[140, 46]} fillColor={INK} strokeColor={PAPER}>
            <text position={[70, 9]} fontSize={14} fontWeight="bold" textAlign="center" fillColor="#ffd447" text="Every coin!" />
            <text position={[70, 28]} fontSize={9} textAlign="center" fillColor={PAPER} text="Press R to play again" />
            <audio-player sound={WIN_SOUND} autoPlay />
        </rectangle>
    }
}
