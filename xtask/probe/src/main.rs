//! A game that tells in its title what reaches it, for `cargo xtask platforms`.
//!
//! It first plays `assets/run.replay`, and then itself. `record FILE` makes such a replay, and `verify FILE` only plays
//! one.

mod status;
mod world;

use std::hash::{DefaultHasher, Hasher};

use oxel::prelude::*;

use self::status::Status;
use self::world::World;

fn game(verdict: String) -> Result<Game, Error> {
    create_game(scene! {
        <Game
            width={320}
            height={180}
            title="Probe"
            seed={Random::fresh_seed()}
            background="#223"
            saveName="oxel-probe"
            translations={translations! { "en" => "strings/en.ftl", "de" => "strings/de.ftl" }}
        >
            <World swatch={load_texture("assets/swatch.png")?} />
            <Status verdict={verdict} />
        </Game>
    })
}

fn record(path: &str) -> Result<(), Error> {
    let mut game = game(String::new())?.record(path)?.headless();
    for frame in 0..600 {
        let angle = frame as f32 * 0.05;
        game.touch(0, vec2(40.0, 140.0) + 15.0 * vec2(math::cos(angle), math::sin(angle)));
        match frame % 40 {
            0 => game.touch(frame + 1, [280, 140]),
            10 => game.lift(frame - 9),
            _ => {}
        }
        game.step(1);
    }
    game.finish()
}

/// A replay holds the state hash of every frame, and fails at the first that differs.
fn verify(replay: &Replay) -> Result<String, Error> {
    check_rooms()?;
    let mut game = replay.verify(|| game(String::new()))?;
    let mut picture = DefaultHasher::new();
    picture.write(game.frame());
    Ok(format!("hash={:016x} picture={:016x}", game.state_hash(), picture.finish()))
}

/// A world's pattern and a map's project file are both found by listing the files that were shipped.
fn check_rooms() -> Result<(), Error> {
    let rooms = load_tiled_world("assets/rooms/all.world")?.maps();
    assert_eq!(Vec::from_iter(rooms.iter().map(|room| room.map.property("lamps"))), [Some(3)]);
    Ok(())
}

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [command, path] if command == "record" => record(path),
        [command, path] if command == "verify" => verify(&Replay::load(path)?).map(|verdict| println!("{verdict}")),
        #[cfg(feature = "play")]
        [] => game(verify(&Replay::from_bytes("run", &load_bytes("assets/run.replay")?)?)?)?.play(),
        _ => panic!("{arguments:?} is no command"),
    }
}
