use std::path::Path;

use oxel_live::{History, Order, Start};
use oxel_platform::{App, InputEvent};

use super::window::{Window, again, edit, launch};
use crate::game::state_hash::{Coverage, state_hash};
use crate::prelude::*;

#[derive(Clone, Copy)]
struct Rules {
    speed: f32,
    /// It panics past this place.
    cliff: f32,
}

const RULES: Rules = Rules { speed: 1.0, cliff: 1e9 };

/// The hero walks to a door, which leads to a cave with so much gold.
fn game(rules: Rules, saves: &Path) -> Result<Game, Error> {
    let walk = move || {
        let (hero, visits, gold) = (use_transform(), use_saved("visits", || 0), use_scene_value::<u32>());
        visits.set(visits.peek() + 1);
        use_press(Key::S, || Saves::write("pots", &(Saves::read("pots").unwrap_or(0) + 1)).unwrap());
        use_update(move |_| {
            hero.translate([Input::axis(Key::A, Key::D) * rules.speed, Random::value()]);
            assert!(hero.position().x < rules.cliff, "over the cliff");
            if hero.position().x > 20.0 && gold.is_none() {
                use_game().change_scene_with("cave", 7_u32);
            }
        });
        scene! { <transform id="hero" ref={hero} position={[0, 0]}><text text={format!("{gold:?}")} /></transform> }
    };
    let markup = scene! {
        <Game width={96} height={60} saveName="test">
            <Scene name="field" component={walk} />
            <Scene name="cave" component={walk} />
        </Game>
    };
    Ok(create_game(markup)?.save_dir(saves))
}

fn run<R: Send>(start: Start, rules: Rules, saves: &Path, play: impl FnOnce(&mut Window) -> R + Send) -> R {
    launch(start, || game(rules, saves), play)
}

fn hero() -> Transform {
    use_game().child("hero").unwrap()
}

fn saved(key: &str) -> i32 {
    Saves::read(key).unwrap_or(0)
}

fn files_in(folder: &Path) -> Vec<(std::time::SystemTime, Vec<u8>)> {
    let files = oxel_documents::files_in(folder).into_iter().map(|name| folder.join(name));
    files.map(|file| (file.metadata().unwrap().modified().unwrap(), std::fs::read(file).unwrap())).collect()
}

/// Breaks a pot in the field, and two in the cave.
fn to_the_cave(saves: &Path) -> History {
    run(Start { history: History::afresh(), ..Start::default() }, RULES, saves, |window| {
        for key in [Key::S, Key::D, Key::S, Key::S] {
            window.hold(key, 30);
        }
        window.stop().0
    })
}

#[test]
fn it_comes_back_to_the_same_state_with_each_edit_in_its_frame() {
    let saves = tempfile::tempdir().unwrap();
    let (history, hash) =
        run(Start { history: History::afresh(), ..Start::default() }, RULES, saves.path(), |window| {
            window.hold(Key::D, 5);
            let edit = edit((file!(), include_str!("coming_back.rs")), "position={", "position", "[-30, 0]");
            window.order(Order::Edit(vec![edit]));
            window.app.input(InputEvent::Key(Key::D, true));
            window.play(40);
            (window.stop().0, state_hash(Coverage::SceneAndTexts))
        });
    run(again(history), RULES, saves.path(), |window| {
        assert_eq!((state_hash(Coverage::SceneAndTexts), hero().position().x), (hash, 10.0));
        // The key that was held in the other window is let go.
        window.play(5);
        assert_eq!(hero().position().x, 10.0);
    });
}

#[test]
fn no_save_is_written_twice_and_saving_goes_on() {
    let saves = tempfile::tempdir().unwrap();
    let (history, written) = (to_the_cave(saves.path()), files_in(saves.path()));
    let history = run(again(history), RULES, saves.path(), |window| {
        window.play(30);
        assert_eq!([saved("visits"), saved("pots")], [2, 3]);
        window.stop().0
    });
    assert_eq!((files_in(saves.path()), written.len()), (written, 2));

    run(again(history), RULES, saves.path(), |window| window.hold(Key::S, 1));
    run(Start::default(), RULES, saves.path(), |_| assert_eq!([saved("visits"), saved("pots")], [3, 4]));
    assert_eq!(files_in(saves.path()).len(), 2);
}

#[test]
fn a_save_that_only_the_new_build_reads_is_the_players() {
    let saves = tempfile::tempdir().unwrap();
    run(Start::default(), RULES, saves.path(), |_| Saves::write("secret", &5).unwrap());
    let history = to_the_cave(saves.path());
    let reading = || {
        let level = || scene! { <text text={saved("secret")} id="secret" /> };
        create_game(scene! { <Game width={8} height={8}><Scene name="a" component={level} /></Game> })
    };
    launch(
        again(history),
        || Ok(reading()?.save_dir(saves.path())),
        |_| {
            assert_eq!(use_game().child::<Text>("secret").unwrap().text(), "5");
        },
    );
}

#[test]
fn other_rules_end_up_elsewhere_and_the_scene_starts_with_its_saves_and_value() {
    let (saves, slow) = (tempfile::tempdir().unwrap(), Rules { speed: 0.1, ..RULES });
    let (history, written) = (to_the_cave(saves.path()), files_in(saves.path()));
    let stood = run(again(history.clone()), RULES, saves.path(), |window| window.stop().1.unwrap());
    let stands = run(again(history.clone()), slow, saves.path(), |window| window.stop().1.unwrap());
    assert_eq!(stood.difference_to(&stands).unwrap(), r#"it was in the scene "cave", and is now in "field""#);

    let scene = history.scene.clone().unwrap();
    for (history, rules) in [(history.until(scene.frame), RULES), (history.starting_at(&scene), slow)] {
        run(again(history), rules, saves.path(), |window| {
            assert_eq!(
                (use_game().scene().unwrap(), use_scene_value(), hero().position()),
                ("cave".into(), Some(7_u32), Vec2::ZERO)
            );
            window.play(5);
            assert_eq!([saved("visits"), saved("pots")], [2, 1]);
        });
    }
    assert_eq!(files_in(saves.path()), written);
}

#[test]
fn the_window_outlasts_a_panic_and_a_mended_build_goes_on_from_there() {
    let saves = tempfile::tempdir().unwrap();
    let history = run(Start::default(), Rules { cliff: 10.0, ..RULES }, saves.path(), |window| {
        window.hold(Key::D, 30);
        window.hold(Key::F5, 1);
        assert_eq!(window.wishes, [oxel_live::Goal::SceneStart]);
        window.stop().0
    });
    run(again(history), RULES, saves.path(), |_| assert_eq!(hero().position().x, 10.0));
}

#[test]
fn after_going_back_the_next_save_takes_the_others_along_and_keeps_what_it_replaces() {
    let saves = tempfile::tempdir().unwrap();
    let history = to_the_cave(saves.path()).until(1);
    run(again(history), RULES, saves.path(), |window| window.hold(Key::S, 1));
    let kept = oxel_documents::files_in(saves.path()).into_iter().filter(|name| name.ends_with(".kept"));
    assert_eq!(kept.count(), 2);
    // The cave's visit and its two pots are undone. The first frame had one of each, and one of each has come since.
    run(Start::default(), RULES, saves.path(), |_| assert_eq!([saved("visits"), saved("pots")], [2, 2]));
}

#[test]
fn a_save_that_only_the_new_build_makes_is_written_at_the_end() {
    let (saves, others) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let history = to_the_cave(others.path());
    run(again(history), RULES, saves.path(), |_| assert_eq!(files_in(saves.path()), []));
    run(Start::default(), RULES, saves.path(), |_| assert_eq!([saved("visits"), saved("pots")], [3, 3]));
}
