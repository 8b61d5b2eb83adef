//! Recording, playing back, and GIFs.

mod files;
mod gifs;
mod hash;
#[path = "../support/length.rs"]
mod length;
mod playing;
mod replacing;

use std::path::{Path, PathBuf};

use oxel::prelude::*;

/// A path with nothing at it.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay");
    std::fs::create_dir_all(&folder).unwrap();
    _ = std::fs::remove_file(folder.join(name));
    folder.join(name)
}

fn empty() -> Result<Game, Error> {
    create_game(scene! { <Game width={32} height={32} /> })
}

fn record(game: Result<Game, Error>, name: &str, play: impl FnOnce(&mut Headless)) -> Replay {
    let path = scratch(name);
    let mut game = game.unwrap().record(&path).unwrap().headless();
    play(&mut game);
    game.finish().unwrap();
    Replay::load(path).unwrap()
}

/// Balls that fall by chance, and a paddle that heeds every kind of input. X crashes it.
#[component]
fn Pit() -> Element {
    let (pit, paddle) = (use_group(), use_rigid_body());
    let ball = || {
        scene! {
            <rigid-body position={[Random::range(10..50), Random::range(0..20)]} bounce={0.5} canRotate>
                <geometry shape={shapes::circle(4)} />
                <collider />
            </rigid-body>
        }
    };
    use_update(move |_| {
        assert!(!Input::just_pressed(Key::X), "the bug");
        let lean = Input::axis(Key::A, Key::D) + Input::stick(GamepadAxis::LeftX) + Input::wheel().y;
        paddle.set_velocity((lean * 20.0, Input::pointer().map_or(0.0, |pointer| pointer.y * 0.01)));
        if Input::just_pressed(MouseButton::Left) {
            Random::seed(Random::fresh_seed());
            pit.spawn(ball());
        }
    });
    scene! {
        <group ref={pit}>{(0..5).map(|_| ball())}</group>
        <rigid-body ref={paddle} isKinematic position={[0, 50]}><rectangle size={[64, 8]} /><collider /></rigid-body>
    }
}

fn pit() -> Result<Game, Error> {
    create_game(scene! { <Game width={64} height={64} title="Pit" seed={Random::fresh_seed()}><Pit /></Game> })
}

/// Records some frames of random input, and gives the last state hash.
fn record_pit(path: &Path, frames: u32) -> u64 {
    let (mut game, mut dice) = (pit().unwrap().record(path).unwrap().headless(), fastrand::Rng::with_seed(7));
    for _ in 0..frames {
        for _ in 0..dice.u8(..4) {
            match dice.u8(..9) {
                0 => game.press(Key::A),
                1 => game.release(Key::A),
                2 => game.tap(Key::D),
                3 => game.click([dice.f32() * 64.0, dice.f32() * 64.0]),
                4 => game.scroll([0.0, dice.f32()]),
                5 => game.move_stick(GamepadAxis::LeftX, dice.f32() - 0.5),
                6 => game.set_focus(dice.bool()),
                7 => game.move_pointer([dice.f32() * 64.0, dice.f32() * 64.0]),
                // A window draws at its own pace, which must not matter.
                _ => _ = game.frame(),
            }
        }
        game.step(1);
    }
    let hash = game.state_hash();
    game.finish().unwrap();
    hash
}
