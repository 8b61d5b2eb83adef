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
#[should_panic(expected = "give `<Game>` a `saveName`")]
fn without_one_a_signal_outside_a_scene_is_refused_on_the_first_run_too() {
    #[component]
    fn Gold() -> Element {
        scene! { <text text={use_saved("gold", || 0).get()} /> }
    }
    create_game(scene! { <Game width={8} height={8}><Gold /></Game> }).unwrap().headless();
}

#[test]
#[should_panic(expected = "do that in a component inside `<Game>`")]
fn a_change_before_the_game_starts_is_refused() {
    let game = create_game(scene! { <Game width={8} height={8} saveName="a" /> }).unwrap();
    use_saved("runs", || 0).update(|runs| *runs += 1);
    game.headless();
}

#[test]
fn a_scene_that_starts_over_saves_nothing_from_its_first_mount() {
    #[component]
    fn Purse() -> Element {
        let (gold, gems) = (Saves::read("gold").unwrap_or(0), use_saved("gems", || 0));
        let (old_gems, doubled) = (gems.get(), use_saved("doubled", || 2 * gold).get());
        use_cleanup(move || {
            Saves::write("gold", &(gold + 10)).unwrap();
            gems.set(old_gems + 1);
        });
        scene! { <text text={format!("{gold} {old_gems} {doubled}")} /> }
    }
    let game = || scene! { <Game width={8} height={8}><Scene name="a" component={Purse} /></Game> };
    assert_eq!(three_runs(game), ["0 0 0", "10 1 20", "20 2 40"]);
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
