use std::panic::catch_unwind;
use std::time::Duration;

use oxel::prelude::*;

use crate::{Pit, pit, record_pit, scratch};

#[test]
fn a_replay_reaches_the_recorded_state_whatever_the_seed() {
    let [first, second] = ["first.replay", "second.replay"].map(scratch);
    let hashes = [record_pit(&first, 200), record_pit(&second, 200)];
    assert_ne!(hashes[0], hashes[1]);
    for (path, hash) in [first, second].into_iter().zip(hashes) {
        let replay = Replay::load(path).unwrap();
        assert_eq!((replay.frames(), replay.title(), replay.engine_version()), (200, "Pit", env!("CARGO_PKG_VERSION")));
        assert_eq!(replay.verify(pit).unwrap().state_hash(), hash);
    }
}

#[test]
fn at_a_windows_pace_it_ignores_the_player_until_its_end() {
    let path = scratch("paced.replay");
    let hash = record_pit(&path, 100);
    let mut game = Replay::load(path).unwrap().start(pit).unwrap().headless();
    while use_game().frame_count() < 100 {
        game.tap(Key::X);
        game.advance(Duration::from_millis(55));
        game.frame();
    }
    assert_eq!(game.state_hash(), hash);
    game.press(Key::Q);
    game.step(1);
    assert!(Input::just_pressed(Key::Q));
    game.finish().unwrap();
}

#[test]
fn the_first_frame_that_differs_is_named() {
    let path = scratch("differs.replay");
    record_pit(&path, 100);
    let changed = || {
        let game = pit()?;
        use_update(|_| {
            if use_game().frame_count() >= 37 {
                Random::value();
            }
        });
        Ok(game)
    };
    let replay = Replay::load(path).unwrap();
    let error = replay.verify(changed).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ReplayDiffers);
    assert!(error.to_string().contains("first differs at frame 37 of 100: the game has changed"), "{error}");

    let mut game = replay.start(changed).unwrap().headless();
    game.step(100);
    assert_eq!(game.warnings(), [error.to_string()]);
    assert_eq!(game.finish(), Err(error));
}

#[test]
fn a_replay_of_another_game_names_that() {
    let path = scratch("other.replay");
    record_pit(&path, 10);
    let other = || create_game(scene! { <Game width={64} height={64} title="Pits"><Pit /><Pit /></Game> });
    let error = Replay::load(path).unwrap().verify(other).unwrap_err().to_string();
    assert!(error.contains("frame 0 of 10: it was recorded in \"Pit\", and this is \"Pits\""), "{error}");
}

#[test]
fn a_crash_leaves_a_replay_that_crashes_alike() {
    let path = scratch("crash.replay");
    let crash = catch_unwind(|| {
        let mut game = pit().unwrap().record(&path).unwrap().headless();
        game.step(20);
        game.tap(Key::X);
        game.step(20);
    });
    let replay = Replay::load(&path).unwrap();
    assert_eq!(replay.frames(), 21);
    for outcome in [crash, catch_unwind(|| drop(replay.verify(pit)))] {
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"the bug"));
    }
}

#[test]
fn the_file_is_whole_while_the_game_runs() {
    let path = scratch("running.replay");
    let mut game = pit().unwrap().record(&path).unwrap().headless();
    for frames in 0..5 {
        assert_eq!(Replay::load(&path).unwrap().frames(), frames);
        game.step(1);
    }
}

#[test]
fn a_replay_can_be_recorded_again_and_played_on() {
    let (short, long) = (scratch("short.replay"), scratch("long.replay"));
    record_pit(&short, 30);
    let mut game = Replay::load(short).unwrap().start(pit).unwrap().record(&long).unwrap().headless();
    game.step(30);
    game.click([5, 5]);
    game.step(30);
    let hash = game.state_hash();
    game.finish().unwrap();
    assert_eq!(Replay::load(long).unwrap().verify(pit).unwrap().state_hash(), hash);
}

#[test]
fn a_replays_seed_does_not_reach_later_games() {
    let path = scratch("seed.replay");
    record_pit(&path, 1);
    let replay = Replay::load(path).unwrap();
    let replayed = replay.start(pit).unwrap().headless().state_hash();
    assert!(catch_unwind(|| replay.start(|| panic!("no game")).map(drop)).is_err());
    assert_ne!(pit().unwrap().headless().state_hash(), replayed);
}

#[test]
fn a_file_that_cannot_be_made_is_named() {
    let path = scratch("no-such-folder/out");
    for start in [Game::record, Game::record_gif] {
        let error = start(pit().unwrap(), &path).unwrap_err();
        assert!(error.kind() == ErrorKind::File && error.to_string().contains("no-such-folder"), "{error}");
    }
}

#[test]
fn a_replay_knows_its_first_scene_and_names_it_to_a_game_that_starts_elsewhere() {
    let game = |start: &str| {
        create_game(scene! {
            <Game width={64} height={64} defaultScene={start}>
                <Scene name="title" component={|| scene! { <group /> }} />
                <Scene name="pit" component={Pit} />
            </Game>
        })
    };
    let path = scratch("scene.replay");
    let mut recorded = game("pit").unwrap().record(&path).unwrap().headless();
    recorded.step(2);
    recorded.finish().unwrap();

    let replay = Replay::load(path).unwrap();
    replay.verify(|| game(replay.scene().unwrap())).unwrap();
    let error = replay.verify(|| game("title")).unwrap_err().to_string();
    assert!(error.contains("frame 0 of 2: it starts in the scene \"pit\""), "{error}");
}

#[test]
fn a_recording_ends_with_the_frame_that_quits_however_many_were_due() {
    let path = scratch("quit.replay");
    let game = create_game(scene! { <Game width={8} height={8}><group onUpdate={|| use_game().quit()} /></Game> });
    let mut game = game.unwrap().record(&path).unwrap().headless();
    assert_eq!(game.advance(std::time::Duration::from_millis(70)), 1);
    assert_eq!(Replay::load(path).unwrap().frames(), 1);
}
