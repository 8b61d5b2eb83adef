//! What becomes of a file that is already there.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use oxel::prelude::*;

use crate::{empty, scratch};

type Write = fn(Game, &Path) -> Result<(), Error>;

/// A replay, a GIF and a PNG.
const WRITERS: [Write; 3] = [
    |game, path| play(game.record(path)?, 2),
    |game, path| play(game.record_gif(path)?, 2),
    |game, path| game.headless().save_png(path),
];

fn play(game: Game, frames: u32) -> Result<(), Error> {
    let mut game = game.headless();
    game.step(frames);
    game.finish()
}

fn replay_of_600_frames(name: &str) -> PathBuf {
    let path = scratch(name);
    play(empty().unwrap().record(&path).unwrap(), 600).unwrap();
    path
}

fn frames(path: &Path) -> u32 {
    Replay::load(path).unwrap().frames()
}

#[test]
fn a_replay_stays_until_the_new_one_has_run_a_frame() {
    let path = replay_of_600_frames("earlier.replay");
    let start = || empty().unwrap().record(&path).unwrap();
    assert!(start().record_gif(scratch("missing/x.gif")).is_err());
    play(start(), 0).unwrap();
    let crash = catch_unwind(|| {
        let game = start();
        use_update(|_| panic!("the bug"));
        play(game, 1)
    });
    assert!(crash.is_err());

    let mut game = start().headless();
    assert_eq!(frames(&path), 600);
    game.step(1);
    assert_eq!(frames(&path), 1);
}

#[test]
fn a_gif_stays_until_the_new_one_has_a_picture() {
    let path = scratch("earlier.gif");
    play(empty().unwrap().record_gif(&path).unwrap(), 60).unwrap();
    let old = fs::read(&path).unwrap();
    assert!(empty().unwrap().record_gif(&path).unwrap().record(scratch("missing/x.replay")).is_err());
    assert!(fs::read(path).unwrap() == old);
}

#[test]
fn a_file_replaces_only_its_own_kind_unless_it_is_forced() {
    let notes: Write = |_, path| {
        fs::write(path, "my notes").unwrap();
        Ok(())
    };
    for (old_kind, write_old) in WRITERS.into_iter().chain([notes]).enumerate() {
        for (new_kind, write_new) in WRITERS.into_iter().enumerate() {
            let path = scratch("kinds");
            write_old(empty().unwrap(), &path).unwrap();
            let old = fs::read(&path).unwrap();
            let other = || create_game(scene! { <Game width={9} height={9} title="Other" /> }).unwrap();
            if old_kind == new_kind {
                write_new(other(), &path).unwrap();
            } else {
                let error = write_new(other(), &path).unwrap_err();
                assert!(error.kind() == ErrorKind::File && error.to_string().contains("another kind"), "{error}");
                assert!(fs::read(&path).unwrap() == old, "{new_kind} on {old_kind}");
                write_new(other().force_overwrite(), &path).unwrap();
            }
            assert!(fs::read(&path).unwrap() != old, "{new_kind} on {old_kind}");
        }
    }
}

#[test]
fn of_two_games_with_one_path_the_later_keeps_it_and_the_other_is_told() {
    let path = scratch("twice.replay");
    let mut first = empty().unwrap().record(&path).unwrap().headless();
    first.step(60);
    std::thread::scope(|scope| _ = scope.spawn(|| play(empty().unwrap().record(&path).unwrap(), 5).unwrap()));
    first.step(60);
    assert!(first.finish().unwrap_err().to_string().contains("a path of its own"));
    assert_eq!(frames(&path), 5);
}

#[test]
fn a_late_failure_is_warned_of_and_the_game_plays_on() {
    let path = replay_of_600_frames("late.replay");
    let mut game = empty().unwrap().record(&path).unwrap().headless();
    fs::write(&path, "my notes").unwrap();
    game.step(3);
    assert_eq!((game.warnings().len(), use_game().frame_count()), (1, 3));
    assert_eq!(game.finish().unwrap_err().kind(), ErrorKind::File);
    assert_eq!(fs::read(path).unwrap(), b"my notes");
}
