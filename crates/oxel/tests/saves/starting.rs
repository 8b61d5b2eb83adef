//! The first scene reads saves before `save_dir` has been called.

use super::*;

/// It counts its runs, and shows what it read as it mounted.
#[component]
fn Counter() -> Element {
    let (runs, slot) = (use_saved("runs", || 0), Saves::read("slot").unwrap_or(0));
    runs.update(|runs| *runs += 1);
    Saves::write("slot", &(slot + 10)).unwrap();
    scene! { <text text={format!("{} {slot}", runs.get())} /> }
}

fn three_runs(game: impl Fn() -> Element) -> Vec<String> {
    let folder = tempdir().unwrap();
    let run = |_| {
        let game = create_game(game()).unwrap().save_dir(folder.path()).headless();
        [game.texts(), game.warnings()].concat()
    };
    (0..3).flat_map(run).collect()
}

#[test]
fn with_a_save_name_all_of_the_game_has_them_from_its_first_read() {
    assert_eq!(
        three_runs(|| scene! { <Game width={8} height={8} saveName="a"><Counter /></Game> }),
        ["1 0", "2 10", "3 20"]
    );
}

#[test]
fn without_one_a_scene_has() {
    let game = || scene! { <Game width={8} height={8}><Scene name="a" component={Counter} /></Game> };
    assert_eq!(three_runs(game), ["1 0", "2 10", "3 20"]);
}

#[test]
fn without_one_a_wrong_answer_outside_a_scene_names_the_remedy_and_replaces_nothing() {
    let seen = three_runs(|| scene! { <Game width={8} height={8}><Counter /></Game> });
    assert!(seen[0] == "1 0" && seen[2].contains("give `<Game>` a `saveName`"), "{seen:?}");
}

#[test]
fn a_signal_from_before_the_game_gets_its_value() {
    let folder = tempdir().unwrap();
    for was_on in [false, true] {
        let is_on = use_saved("fullscreen", || false);
        let markup = scene! { <Game width={8} height={8} saveName="a" fullscreen={is_on} /> };
        let mut game = create_game(markup).unwrap().save_dir(folder.path()).headless();
        assert_eq!(use_game().is_fullscreen(), was_on);
        game.set_fullscreen(true);
        game.step(1);
    }
}

#[test]
#[should_panic(expected = "has a bad `duration`")]
fn a_late_mount_still_tells_of_a_bad_value() {
    create_game(scene! { <Game width={8} height={8} saveName="a"><timer duration={-1} /></Game> }).unwrap().headless();
}
