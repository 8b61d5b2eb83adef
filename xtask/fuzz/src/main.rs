//! Feeds what libFuzzer makes up to the parser that `OXEL_FUZZ` names. It runs in a folder of samples, which it may change.
#![no_main]

mod files;
mod markup;
// The tool is a program, so its readers of source are compiled in.
#[path = "../../../crates/cargo-oxel/src"]
#[allow(dead_code)]
mod tool {
    pub mod fmt {
        pub mod file;
        mod layout;
        pub mod style;
        mod trivia;
    }
    pub mod dev {
        pub mod outline;
    }
    pub mod source;
}

use std::sync::LazyLock;

use self::tool::source;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("OXEL_FUZZ").expect("`cargo xtask fuzz` sets it"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match PARSER.as_str() {
    "markup" => markup::source(&String::from_utf8_lossy(bytes)),
    "literal" => markup::literal(&String::from_utf8_lossy(bytes)),
    "replay" => files::replay(bytes),
    "save" => files::save(bytes),
    "aseprite" => files::sheet("fuzzed.aseprite", bytes, |path| oxel::load_aseprite(path)),
    "atlas" => files::sheet("items.json", bytes, |path| oxel::load_atlas(path)),
    "tmx" => files::map("cave.tmx", "cave.tmx", bytes),
    "tmj" => files::map("cave.tmj", "cave.tmj", bytes),
    "tileset" => files::map("parts/tiles.tsx", "cave.tmx", bytes),
    "project" => files::map("land/land.tiled-project", "land/room-0-0.tmx", bytes),
    "world" => files::world(bytes),
    other => panic!("there is no parser {other:?}"),
});
