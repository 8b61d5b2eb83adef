//! Maps that are cut short or changed at random. Whatever still loads must also mount, step and draw.

use fastrand::Rng;
use oxel::prelude::*;

use crate::folder;
use crate::length::{rounds, seed};

/// Each file, with the map that needs it. The grotto has most of what the cave lacks.
const FILES: [(&str, &str); 5] = [
    ("cave.tmx", "cave.tmx"),
    ("cave.tmj", "cave.tmj"),
    ("parts/tiles.tsx", "cave.tmx"),
    ("parts/bat.tx", "cave.tmx"),
    ("grotto.tmx", "grotto.tmx"),
];

fn play(map: TiledMap) -> Result<(), Error> {
    map.unload();
    map.load()?;
    let mut game = Headless::new(8, 4);
    game.try_mount(scene! {
        <TiledLevel map={map} spawn={|object: MapObject| object.picture()} />
        <rigid-body position={[2, 0]}><collider shape={shapes::circle(2)} /></rigid-body>
    })?;
    game.step(2);
    game.frame();
    Ok(())
}

/// Plays the maps with each file changed many times, and says what share of those could be played.
fn share_that_plays(change: impl Fn(&str, &mut Rng) -> Vec<u8>) -> f32 {
    let rounds = rounds(1000, 20_000);
    let (folder, mut dice, mut played) = (folder(), Rng::with_seed(seed()), 0);
    for (file, map) in FILES {
        let (path, map) = (folder.join(file), load_tiled_map(folder.join(map)).unwrap());
        let original = std::fs::read_to_string(&path).unwrap();
        for _ in 0..rounds {
            std::fs::write(&path, change(&original, &mut dice)).unwrap();
            match play(map) {
                Ok(()) => played += 1,
                Err(error) => {
                    assert!(error.kind() == ErrorKind::File && error.to_string().contains(map.name()), "{error}")
                }
            }
        }
        std::fs::write(path, original).unwrap();
    }
    played as f32 / (rounds * FILES.len()) as f32
}

#[test]
fn a_file_cut_short_anywhere_is_refused_by_name() {
    let folder = folder();
    for (file, map) in FILES.into_iter().chain([("art/tiles.png", "cave.tmx")]) {
        let (path, map) = (folder.join(file), load_tiled_map(folder.join(map)).unwrap());
        let whole = std::fs::read(&path).unwrap();
        // A PNG ends in 20 bytes of checksums and markers, without which its pixels are still whole.
        let needed = if file.ends_with(".png") { whole.len() - 20 } else { whole.trim_ascii_end().len() };
        for length in 0..needed {
            std::fs::write(&path, &whole[..length]).unwrap();
            let error = play(map).expect_err(&format!("{length} bytes of {file}")).to_string();
            assert!(error.contains(path.file_name().unwrap().to_str().unwrap()), "{error}");
        }
        std::fs::write(path, whole).unwrap();
        play(map).unwrap();
    }
}

#[test]
fn no_change_to_a_value_panics() {
    let words = ["0", "-1", "1", "3", "4294967295", "2147483647", "9999999", "-1e7", "1e-40", "NaN", "", "é", "<", "."];
    let share = share_that_plays(|original, dice| {
        let separator = dice.choice(["\"", "\"", "\"", "\n", ",", " ", " "]).unwrap();
        let mut pieces: Vec<&str> = original.split(separator).collect();
        for _ in 0..dice.u8(1..4) {
            let (index, other) = (dice.usize(..pieces.len()), pieces[dice.usize(..pieces.len())]);
            let index = if separator == "\"" { (index | 1) % pieces.len() } else { index };
            pieces[index] = if dice.u8(..4) == 0 { other } else { dice.choice(words).unwrap() };
        }
        pieces.join(separator).into()
    });
    assert!((0.1..0.9).contains(&share), "{share} played, so the changes miss one of the two outcomes");
}

#[test]
fn no_change_to_a_byte_panics() {
    let share = share_that_plays(|original, dice| {
        let (mut bytes, index) = (original.as_bytes().to_vec(), dice.usize(..original.len()));
        match dice.u8(..3) {
            0 => bytes[index] ^= 1 << dice.u8(..8),
            1 => bytes.insert(index, dice.u8(..)),
            _ => _ = bytes.drain(index..dice.usize(index..original.len()).min(index + 40)),
        }
        bytes
    });
    assert!((0.1..0.9).contains(&share), "{share} played, so the changes miss one of the two outcomes");
}

#[test]
fn no_change_to_a_world_or_its_project_panics() {
    let (folder, mut dice, mut outcomes) = (folder(), Rng::with_seed(seed()), [0; 2]);
    let files = ["land.world", "land.tiled-project", "room-0-0.tmx", "room-1--1.tmx"].map(|name| {
        let text = std::fs::read_to_string(format!("tests/levels/maps/land/{name}")).unwrap();
        (folder.join("land").join(name), text)
    });
    std::fs::create_dir(folder.join("land")).unwrap();
    let words =
        ["0,", "-1,", "1e39,", "4294967296,", "null,", "[],", "{},", "\"\",", "\"(\",", "\"..\",", "\"class\",", ""];
    for _ in 0..rounds(1000, 20_000) {
        files.iter().for_each(|(path, text)| std::fs::write(path, text).unwrap());
        let (path, text) = &files[dice.usize(..2)];
        let mut pieces: Vec<&str> = text.split(' ').collect();
        let index = dice.usize(..pieces.len());
        pieces[index] = dice.choice(words).unwrap();
        std::fs::write(path, pieces.join(" ")).unwrap();

        let outcome = load_tiled_world(&files[0].0).and_then(|world| {
            let rooms = world.maps();
            let played = rooms.iter().try_for_each(|room| play(room.map));
            world.map_at([0, 2]);
            world.unload();
            played
        });
        assert!(outcome.as_ref().is_ok() || outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::File));
        outcomes[usize::from(outcome.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?} were refused and played");
}
