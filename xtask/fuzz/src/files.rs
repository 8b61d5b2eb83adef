//! What reads a game's files. Whatever still loads must also mount, step and draw.

use std::fs;

use oxel::prelude::*;
use serde::{Deserialize, Serialize};

fn play(markup: impl FnOnce() -> Element) {
    let mut game = Headless::new(8, 8);
    _ = game.try_mount(markup());
    game.step(2);
    game.frame();
}

/// `bytes` become the `file`, which is the `map` or one that it needs.
pub fn map(file: &str, map: &str, bytes: &[u8]) {
    fs::write(file, bytes).unwrap();
    if let Ok(map) = load_tiled_map(map) {
        play(|| scene! { <TiledLevel map={map} spawn={|object: MapObject| object.picture()} /> });
        map.unload();
    }
}

pub fn world(bytes: &[u8]) {
    fs::write("land/land.world", bytes).unwrap();
    if let Ok(world) = load_tiled_world("land/land.world") {
        _ = (world.maps().iter().map(|room| room.bounds()).count(), world.map_at([0, 0]));
        world.unload();
    }
}

pub fn sheet(file: &str, bytes: &[u8], load: fn(&str) -> Result<Sheet, Error>) {
    fs::write(file, bytes).unwrap();
    if let Ok(sheet) = load(file) {
        play(|| {
            let sprite = use_sprite();
            scene! { <sprite ref={sprite} sheet={sheet} /><animation-player animations={sheet.animations(sprite)} /> }
        });
        sheet.texture().unload();
    }
}

/// The count and the checksum are set right, or no change would reach the lines.
pub fn replay(bytes: &[u8]) {
    _ = Replay::from_bytes("raw", bytes);
    let text = String::from_utf8_lossy(bytes);
    let lines: String = text.lines().skip(2).flat_map(|line| [line.trim(), "\n"]).collect();
    let (version, count, crc) =
        (text.lines().next().unwrap_or(""), lines.lines().count(), crc32fast::hash(lines.as_bytes()));
    let file = format!("{version}\nlines {count:010} crc {crc:08x}\n{lines}");
    let game = || {
        let scene = || {
            let name = use_saved("name", String::new);
            scene! { <text-input value={name} autoFocus /><touch-stick /><draggable size={8} /> }
        };
        create_game(
            scene! { <Game width={8} height={8} scaling="expand"><Scene name="one" component={scene} /></Game> },
        )
    };
    if let Ok(replay) = Replay::from_bytes("mended", file.as_bytes())
        && let Ok(game) = replay.start(game)
    {
        game.headless().step(replay.frames());
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Slot {
    name: String,
    numbers: Vec<f64>,
    position: Vec2,
    color: Option<Color>,
    area: Option<Rect>,
    action: Option<Action>,
    new_field: Vec<(bool, u8)>,
}

pub fn save(bytes: &[u8]) {
    _ = fs::remove_dir_all("saves");
    fs::create_dir("saves").and(fs::write("saves/slot.save", bytes)).unwrap();
    let game = create_game(scene! { <Game width={8} height={8} saveName="fuzz" /> });
    let _game = game.unwrap().save_dir("saves").headless();
    _ = (Saves::list(), Saves::read::<Slot>("slot"), use_saved("slot", Slot::default));
}
