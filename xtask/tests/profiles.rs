//! The arcade shows that the crates which a new game optimises are enough.

const WORKSPACE: &str = include_str!("../../Cargo.toml");
const NEW_GAME: &str = include_str!("../../crates/oxel-template/template/Cargo.toml.in");

/// Each crate of a table, with its level.
fn optimised<'a>(manifest: &'a str, table: &str) -> Vec<(&'a str, char)> {
    let lines = manifest.lines().skip_while(|line| *line != table).take_while(|line| !line.is_empty());
    let level = |line: &str| line.split_once("opt-level = ")?.1.chars().next();
    lines.filter_map(|line| Some((line.split(".opt-level").next()?.split(' ').next()?, level(line)?))).collect()
}

#[test]
fn the_arcade_and_a_new_game_optimise_the_same_crates() {
    let crates = optimised(NEW_GAME, "[profile.dev.package]");
    assert!(crates.contains(&("oxel-render", '2')));
    assert_eq!(optimised(WORKSPACE, "[profile.arcade.package]"), crates);
}
