//! Ports the Fraxel games of the porter's tests, and checks that each port is clean and plays like its original.
//!
//! A game's `expected.txt` is what its original printed under the input in `script.txt`.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::Outcome;
use crate::command::{self, cargo};
use crate::unoptimised::make_unoptimised;

const GAMES: &str = "crates/oxel-port/tests/games";
const PLAYER: &str = include_str!("../ports/player.rs");

pub fn run(root: &Path, names: &[&str]) -> Outcome {
    let mut all = Vec::new();
    for entry in fs::read_dir(root.join(GAMES))? {
        all.push(entry?.file_name().to_string_lossy().into_owned());
    }
    all.sort();
    if let Some(name) = names.iter().find(|name| !all.iter().any(|known| known == *name)) {
        return Err(format!("there is no game {name:?}; the games are {}", all.join(", ")).into());
    }
    all.retain(|name| names.is_empty() || names.contains(&name.as_str()));
    all.iter().try_for_each(|name| check(root, name).map_err(|error| format!("{name}: {error}")))?;
    println!("\nThese play like their originals: {}. Their ports and pictures are in target/ports.", all.join(", "));
    Ok(())
}

fn check(root: &Path, name: &str) -> Outcome {
    // Each crate gets its game's name, or cargo would take one port's build for the next one's.
    let (game, port) = (root.join(GAMES).join(name), root.join("target/ports").join(name));
    if port.exists() {
        fs::remove_dir_all(&port)?;
    }
    fs::create_dir_all(&port)?;
    command::run(cargo(root, "run --quiet --package cargo-oxel -- port").arg(&game).arg(&port))?;
    command::run(&mut cargo(&port, "fmt --check"))?;

    // With the checkout's versions and unoptimised, a port shares most of its work with the tests' build.
    fs::copy(root.join("Cargo.lock"), port.join("Cargo.lock"))?;
    make_unoptimised(&port)?;
    let build = |arguments: &str| {
        let mut build = cargo(&port, arguments);
        build.env("CARGO_TARGET_DIR", root.join("target"));
        build
    };
    command::run(&mut build("clippy --quiet -- --deny warnings"))?;

    fs::create_dir(port.join("examples"))?;
    fs::write(
        port.join("examples/player.rs"),
        PLAYER.replace("port::game", &format!("{}::game", name.replace('-', "_"))),
    )?;
    let mut play = build("run --quiet --example player");
    let played = play.arg(game.join("script.txt")).arg(&port).stderr(Stdio::inherit()).output()?;
    if !played.status.success() {
        return Err("its port failed to play".into());
    }
    compare(&fs::read_to_string(game.join("expected.txt"))?, &String::from_utf8(played.stdout)?)
}

fn compare(original: &str, port: &str) -> Outcome {
    let (mut original, mut port) = (original.lines(), port.lines());
    let pairs = std::iter::repeat_with(|| (original.next(), port.next())).take_while(|pair| *pair != (None, None));
    match pairs.zip(1..).find(|((original, port), _)| original != port) {
        Some(((original, port), line)) => {
            let [original, port] = [original, port].map(|line| line.unwrap_or("(nothing)"));
            Err(format!("line {line} differs\n  original: {original}\n  port:     {port}").into())
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn a_line_that_differs_or_is_missing_fails() {
        assert!(compare("a\r\nb\r\n", "a\nb\n").is_ok());
        for port in ["a\nc\n", "a\n"] {
            assert!(compare("a\nb\n", port).unwrap_err().to_string().starts_with("line 2 "));
        }
        assert!(compare("a\n", "a\nb\n").is_err());
    }
}
