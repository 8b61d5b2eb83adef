//! The real program, up to where it would compile a game. `cargo xtask platforms` goes on from there.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Its exit code, and all that it printed.
fn run(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_cargo-oxel")).args(arguments).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_says(folder: &Path, arguments: &str, code: i32, words: &str) {
    let said = run(folder, &Vec::from_iter(arguments.split_whitespace()));
    assert!(said.0 == code && said.1.contains(words), "`{arguments}` gave {said:?}");
}

/// A game on a stand-in for Oxel, which needs no registry.
fn game(oxel_version: &str, more_manifest: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let package = |name, version| format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2024'\n");
    let manifest = package("hop", "1.0.0") + "[dependencies]\noxel.path = 'oxel'\n[workspace]\n" + more_manifest;
    let files =
        [("Cargo.toml", manifest), ("oxel/Cargo.toml", package("oxel", oxel_version) + "[features]\ngamepad = []\n")];
    let sources = [("src/main.rs", "fn main() {}".to_owned()), ("oxel/src/lib.rs", String::new())];
    for (name, text) in files.into_iter().chain(sources) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn each_command_has_its_help() {
    for (arguments, words) in [
        ("", "ship PLATFORM"),
        ("oxel --help", "new DIR"),
        ("oxel help ship", "--serve"),
        ("ship web -h", "[package.metadata.oxel]"),
        ("new --help", "new or empty"),
        ("help port", "compile_error!"),
        ("--version", env!("CARGO_PKG_VERSION")),
    ] {
        assert_says(Path::new("."), arguments, 0, words);
    }
}

#[test]
fn a_command_line_that_makes_no_sense_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        ("shpi", "\"shpi\""),
        ("new", "takes a folder"),
        ("new a b", "\"b\""),
        ("new --force", "--force"),
        ("port old", "takes two folders"),
        ("ship", "web, linux, windows or macos"),
        ("ship android", "\"android\""),
        ("ship linux --serve", "only a web build"),
        ("ship web --serve --port many", "\"many\""),
        ("ship windows --target x86_64-unknown-linux-gnu", "no target for windows"),
    ] {
        assert_says(folder.path(), arguments, 2, words);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_new_game_gets_an_alias_unless_the_tool_is_installed() {
    let folder = tempfile::tempdir().unwrap();
    assert_says(folder.path(), "new a", 0, "cargo run");
    assert_says(folder.path(), "oxel new b", 0, "cargo run");
    assert_says(folder.path(), "new b", 1, "is not empty");
    assert_eq!(["a", "b"].map(|name| folder.path().join(name).join(".cargo/config.toml").exists()), [true, false]);
}

#[test]
fn what_keeps_a_game_from_shipping_is_named_before_it_is_built() {
    let version = env!("CARGO_PKG_VERSION");
    assert_says(tempfile::tempdir().unwrap().path(), "ship web", 1, "a folder where `cargo run` plays one");
    for (game, arguments, words) in [
        (game("9.9.9", ""), "ship web", "cargo install cargo-oxel@9.9.9"),
        (game(version, "[package.metadata.oxel]\ntitel = 'Hop'"), "ship web", "unknown field `titel`"),
        (game(version, "[package.metadata.oxel]\nfonts = ['comic']"), "ship web", "`comic`"),
        (game(version, "[package.metadata.oxel]\nicon = 'gone.png'"), "ship web", "gone.png"),
        (game(version, "[package.metadata.oxel]\nassets = ['../x']"), "ship web", "\"../x\""),
        (game(version, ""), "ship web --bin other", "give --bin one of hop"),
        (game(version, ""), "ship web -p other", "give --package one of hop"),
        (
            game(version, ""),
            "ship linux --target s390x-unknown-linux-gnu",
            "`rustup target add s390x-unknown-linux-gnu`",
        ),
    ] {
        assert_says(game.path(), arguments, 1, words);
        assert!(!game.path().join("dist").exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_is_shipped_anew_when_an_older_file_replaces_what_it_embeds() {
    let game = game(env!("CARGO_PKG_VERSION"), "[package.metadata.oxel]\ntitle = 'Hop & Co'");
    let write = |name: &str, text: &str| fs::write(game.path().join(name), text).unwrap();
    fs::create_dir(game.path().join("assets")).unwrap();
    write("older.txt", "older");
    write("assets/words.txt", "first");
    write("assets/source-art.psd", "");
    write("src/main.rs", r#"fn main() { print!("{}", include_str!("../assets/words.txt")) }"#);
    let shipped_words = || {
        assert_says(game.path(), "ship linux --no-gamepads", 0, "It needs glibc 2.");
        Command::new(game.path().join("dist/linux/hop")).output().unwrap().stdout
    };
    assert_eq!(shipped_words(), b"first");
    fs::rename(game.path().join("older.txt"), game.path().join("assets/words.txt")).unwrap();
    assert_eq!(shipped_words(), b"older");

    let shipped = |name: &str| game.path().join("dist/linux").join(name);
    assert!(!shipped("assets").exists(), "a game that loads nothing needs no files");
    assert!(fs::read_to_string(shipped("README.txt")).unwrap().starts_with("Hop & Co 1.0.0"));
}

#[test]
fn a_port_fails_by_file_and_line_only_if_something_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let main =
        "import { createGame, GameRoot } from 'fraxel'\ncreateGame(<GameRoot width={8} height={8} />, document.body)\n";
    assert_says(folder.path(), "port old whole", 1, "\"old\" is no folder");

    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("old/main.tsx"), main).unwrap();
    assert_says(folder.path(), "port old whole", 0, "Ported the game into whole");

    fs::write(folder.path().join("old/main.tsx"), format!("{main}alert('hi')\n")).unwrap();
    assert_says(folder.path(), "port old part", 1, "main.tsx:3: `alert` is not ported");
    assert!(fs::read_to_string(folder.path().join("part/src/lib.rs")).unwrap().contains("<GameRoot"));
}
