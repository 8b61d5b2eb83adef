use super::*;

#[component]
fn Level() -> Element {
    let (best, log) = (use_saved("best score", || 0), use_signal(String::new()));
    let start = best.get();
    use_press(Key::Space, move || {
        best.set(best.get() + 1);
        let outcomes =
            (Saves::list(), Saves::read::<String>("slot"), Saves::read::<u8>("broken"), Saves::write("full", &1));
        log.set(format!("{outcomes:?}"));
        Saves::remove("slot").unwrap();
    });
    scene! { <text text={start} /><text text={best} /><text text={log} /> }
}

#[test]
fn a_replay_carries_what_its_game_read_and_touches_no_folder() {
    for name in [Some("game"), None] {
        let (outer, recorded) = (tempdir().unwrap(), tempdir().unwrap());
        let (folder, path) = (outer.path(), recorded.path().join("run.replay"));
        let earlier = game_in(folder);
        Saves::write("best score", &41)
            .and(Saves::write("slot", "a \"cave\"\n"))
            .and(Saves::write("secret", "unread"))
            .unwrap();
        drop(earlier);
        std::fs::write(folder.join("broken.save"), "{").unwrap();
        std::fs::create_dir(folder.join("full.save")).unwrap();
        let game = || {
            let level = scene! { <Scene name="level" component={Level} /> };
            let markup = match name {
                Some(name) => scene! { <Game width={8} height={8} saveName={name}>{level}</Game> },
                None => scene! { <Game width={8} height={8}>{level}</Game> },
            };
            create_game(markup)
        };

        let mut run = game().unwrap().record(&path).unwrap().save_dir(folder).headless();
        run.tap(Key::Space);
        run.step(3);
        let texts = run.texts();
        run.finish().unwrap();
        assert!(
            texts[..2] == ["41", "42"]
                && ["cave", "damaged", "cannot be written"].iter().all(|part| texts[2].contains(part)),
            "{texts:?}"
        );
        assert!(!std::fs::read_to_string(&path).unwrap().contains("unread"));

        std::fs::remove_dir(folder.join("full.save")).unwrap();
        let (before, replay) = (files_in(folder), Replay::load(&path).unwrap());
        let mut played = replay.verify(|| Ok(game()?.save_dir(folder))).unwrap();
        assert_eq!((played.texts(), replay.scene()), (texts, Some("level")));
        played.tap(Key::Space);
        played.step(2);
        played.finish().unwrap();
        assert_eq!(files_in(folder), before);
    }
}

#[test]
fn the_replay_of_a_crash_holds_the_save_that_caused_it() {
    let game = || {
        let level = || scene! { <group onUpdate={|| assert_eq!(Saves::read("slot").unwrap_or(0), 0, "cursed")} /> };
        create_game(scene! { <Game width={8} height={8} saveName="a"><Scene name="level" component={level} /></Game> })
    };
    let folder = tempdir().unwrap();
    let path = folder.path().join("crash.replay");
    let earlier = game_in(folder.path());
    Saves::write("slot", &13).unwrap();
    drop(earlier);
    let crash = |run: &dyn Fn()| {
        *std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).unwrap_err().downcast::<String>().unwrap()
    };
    let first = crash(&|| game().unwrap().save_dir(folder.path()).record(&path).unwrap().headless().step(1));
    assert_eq!(crash(&|| drop(Replay::load(&path).unwrap().verify(game))), first);
}
