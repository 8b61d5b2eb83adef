//! What the arcade remembers from run to run.

use std::path::{Path, PathBuf};

use oxel::prelude::*;
use oxel_demos::kit::Phase;
use oxel_demos::{Demo, arcade};

use crate::{hit, round};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    folder
}

fn run(demo: &str, folder: &Path) -> Headless {
    arcade(Demo::named(demo), 0).unwrap().save_dir(folder).headless()
}

fn hit_each(game: &mut Headless, keys: &[Key]) {
    keys.iter().for_each(|&key| hit(game, key));
}

#[test]
fn options_that_are_set_in_a_pause_hold_in_the_next_run() {
    use Key::*;
    let folder = empty_folder("arcade-options");
    let mut game = run("maze", &folder);
    hit_each(&mut game, &[Enter, P, ArrowRight, ArrowRight, Enter]);
    hit_each(&mut game, &[ArrowLeft, ArrowLeft, ArrowDown, Enter, R]);
    assert!(game.texts().contains(&"One key cannot do both.".to_owned()), "{:?}", game.texts());
    hit_each(&mut game, &[Enter, O, Escape]);
    assert_eq!((round().phase(), game.texts().contains(&"Volume".to_owned())), (Phase::Paused, false));
    game.finish().unwrap();

    let mut game = run("maze", &folder);
    hit_each(&mut game, &[Enter, P]);
    assert_eq!((round().phase(), Mixer::volume("master")), (Phase::Playing, 0.8));
    hit(&mut game, O);
    assert_eq!(round().phase(), Phase::Paused);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_win_leaves_a_high_score_on_its_card() {
    let folder = empty_folder("arcade-scores");
    let mut game = run("coin-box", &folder);
    assert!((Demo::named("coin-box").unwrap().bot)().play_until(&mut game, 20_000, || round().phase() == Phase::Won));
    let texts = game.texts();
    let best = texts.iter().find_map(|text| text.strip_prefix("High score: ")).expect("the banner shows it");
    game.finish().unwrap();

    let cards = run("menu", &folder).texts();
    assert_eq!(Vec::from_iter(cards.iter().filter_map(|text| text.strip_prefix("Best "))), [best]);
}

#[test]
fn a_gamepad_alone_plays_pauses_and_leaves() {
    use GamepadButton::*;
    let mut game = arcade(None, 0).unwrap().headless();
    for (button, phase) in
        [(South, Phase::Title), (South, Phase::Playing), (Start, Phase::Paused), (Start, Phase::Playing)]
    {
        hit(&mut game, button);
        assert_eq!(round().phase(), phase);
    }
    [Start, Right, Right, Right, South].into_iter().for_each(|button| hit(&mut game, button));
    assert_eq!((use_game().scene().unwrap().as_str(), use_game().is_paused()), ("menu", false));
}
