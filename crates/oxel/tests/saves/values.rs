use super::*;

#[test]
fn a_signal_has_its_last_value_in_the_next_run_even_one_set_as_the_game_ends() {
    let folder = tempdir().unwrap();
    for run in 0..3 {
        let mut game = game_in(folder.path());
        let (best, farewells) = (use_saved("best", || 0u32), use_saved("farewells", || 0u32));
        assert_eq!((best.get(), farewells.get()), (run * 120, run));
        game.mount(scene! { <group onDestroy={move || farewells.set(run + 1)} /> });
        for _ in 0..120 {
            game.step(1);
            best.update(|best| *best += 1);
        }
    }
}

#[test]
fn one_key_is_one_value_everywhere_and_outlives_its_component() {
    let mut game = Headless::new(8, 8);
    #[component]
    fn Scorer() -> Element {
        use_saved("best", || 1).set(5);
        scene! { <group /> }
    }
    game.mount(scene! { <Scorer /> }).unwrap().destroy();
    game.step(3);
    let best = use_saved("best", || 2);
    best.set(best.get() + 1);
    assert_eq!(Saves::read("best"), Ok(6));
    Saves::write("best", &9).unwrap();
    assert_eq!(best.get(), 9);
    Saves::remove("best").unwrap();
    game.step(2);
    assert_eq!((best.get(), Saves::list(), game.warnings()), (1, vec![], vec![]));
}

#[test]
fn a_second_type_for_a_key_is_warned_of_and_changes_nothing() {
    let game = Headless::new(8, 8);
    use_saved("best", || 0u32).set(7);
    use_saved("best", String::new).set("seven".to_owned());
    assert_eq!(Saves::read("best"), Ok(7));
    assert!(game.warnings()[0].contains("give both the same type"));
}

#[test]
fn a_default_writes_nothing_and_headless_keeps_nothing() {
    let folder = tempdir().unwrap();
    let mut game = game_in(&folder.path().join("saves"));
    use_saved("best", || 3).set(3);
    game.step(2);
    game.finish().unwrap();
    assert!(files_in(folder.path()).is_empty());
    for _ in 0..2 {
        let _game = create_game(scene! { <Game width={8} height={8} saveName="oxel-test" /> }).unwrap().headless();
        assert!(!Saves::exists("slot"));
        Saves::write("slot", "text").unwrap();
    }
}

#[test]
fn questions_are_reactive_and_a_list_ignores_changes_of_values() {
    let (mut game, mounts, volume) = (Headless::new(8, 8), use_signal(0), use_saved("volume", || 0));
    volume.set(1);
    game.mount(scene! {
        <text text={|| Saves::exists("slot")} />
        <text text={|| Saves::read("slot").unwrap_or(0)} />
        {move || {
            mounts.update(|mounts| *mounts += 1);
            scene! { <text text={Saves::list().join(" ")} /> }
        }}
    });
    game.step(1);
    let before = mounts.get();
    volume.set(2);
    game.step(1);
    assert_eq!(mounts.get(), before);
    Saves::write("slot", &4).unwrap();
    assert_eq!(game.texts(), ["true", "4", "slot volume"]);
}

#[test]
fn a_value_can_be_written_from_inside_its_signal() {
    let (_game, progress) = (Headless::new(8, 8), use_saved("progress", Vec::new));
    for room in 1..3 {
        progress.update(|rooms| {
            rooms.push(room);
            Saves::write("slot", rooms).unwrap();
        });
    }
    assert_eq!((Saves::read("slot"), Saves::read("progress")), (Ok(vec![1, 2]), Ok(vec![1, 2])));
}

#[test]
fn what_json_would_lose_is_refused_and_the_old_save_stays() {
    let folder = tempdir().unwrap();
    let mut game = game_in(folder.path());
    Saves::write("slot", &1.5).unwrap();
    let deep = (0..200).fold(serde_json::json!(0), |inner, _| serde_json::json!([inner]));
    let errors = [
        Saves::write("slot", &Some(("time", [f32::INFINITY]))),
        Saves::write("slot", &u128::MAX),
        Saves::write("slot", &BTreeMap::from([((1, 2), 3)])),
        Saves::write("slot", &deep),
    ];
    assert!(errors.iter().all(|error| error.as_ref().unwrap_err().to_string().contains("\"slot\" cannot be saved")));
    use_saved("slot", || 0.0).set(f64::NAN);
    game.step(1);
    assert!(game.warnings()[0].contains("the number NaN"));
    drop(game);
    let _game = game_in(folder.path());
    assert_eq!(Saves::read("slot"), Ok(1.5));
}

mod old {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Options {
        pub sound: Sound,
        pub bag: std::collections::BTreeMap<String, u32>,
    }

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Sound {
        pub music: f32,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Options {
    sound: Volumes,
    bag: BTreeMap<String, u32>,
    lives: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Volumes {
    music: f32,
    effects: f32,
}

fn options() -> Options {
    Options { sound: Volumes { music: 1.0, effects: 0.8 }, bag: [("sword".to_owned(), 1)].into(), lives: 3 }
}

#[test]
fn a_type_gains_fields_from_its_default_but_a_map_gains_no_entries() {
    let game = Headless::new(8, 8);
    Saves::write("options", &old::Options::default()).unwrap();
    let wanted = Options { sound: Volumes { music: 0.0, effects: 0.8 }, bag: BTreeMap::new(), lives: 3 };
    assert_eq!((use_saved("options", options).get(), game.warnings()), (wanted, vec![]));
    assert!(Saves::read::<Options>("options").unwrap_err().to_string().contains("needs `#[serde(default)]`"));
}

#[test]
fn fields_from_a_later_game_are_kept_aside_before_they_are_lost() {
    let folder = tempdir().unwrap();
    let game = game_in(folder.path());
    Saves::write("options", &options()).unwrap();
    drop(game);
    let (later, mut game) = (files_in(folder.path())["options.save"].clone(), game_in(folder.path()));
    let options = use_saved("options", old::Options::default);
    for music in [0.5, 0.6] {
        options.update(|options| options.sound.music = music);
        game.step(1);
    }
    assert!(matches!(&game.warnings()[..], [only] if only.contains("does not know")), "{:?}", game.warnings());
    game.finish().unwrap();
    assert_eq!(kept_in(folder.path()), [later]);
}
