//! What `play` does before it opens the window, which `Headless` has no way to ask for.

use std::cell::RefCell;

use crate::base::outside::Surroundings;
use crate::prelude::*;

thread_local! {
    /// The number that each mount of a dungeon took.
    static MOUNTS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

fn roll() -> usize {
    Random::index(usize::MAX)
}

#[component]
fn Dungeon() -> Element {
    let number = roll();
    MOUNTS.with_borrow_mut(|mounts| mounts.push(number));
    scene! { <text text={number} /> }
}

fn dungeon() -> Result<Game, Error> {
    create_game(scene! { <Game width={8} height={8}><Scene name="dungeon" component={Dungeon} /></Game> })
}

/// All that `play` does before it opens the window.
fn as_in_a_window(mut game: Game) -> Headless {
    game.session.begin(Surroundings::Window).unwrap();
    game.headless()
}

#[test]
fn a_window_gets_another_first_scene_on_each_run_and_headless_the_same() {
    let run = |start: fn(Game) -> Headless| {
        let game = start(dungeon().unwrap());
        assert_eq!((game.node_count(), game.warnings()), (1, vec![]));
        (MOUNTS.take().pop(), roll())
    };
    let (first, second) = (run(as_in_a_window), run(as_in_a_window));
    assert!(first.0 != second.0 && first.1 != second.1, "{first:?} {second:?}");
    assert_eq!(run(Game::headless), run(Game::headless));
}

#[test]
fn a_scene_that_took_no_numbers_is_mounted_once() {
    let run = || {
        let title = || scene! { <group id="title" /> };
        let game = create_game(scene! { <Game width={8} height={8}><Scene name="a" component={title} /></Game> });
        let mounted: Node = use_game().child("title").unwrap();
        let _game = as_in_a_window(game.unwrap());
        assert_eq!(use_game().child("title"), Some(mounted));
        roll()
    };
    assert_ne!(run(), run());
}

#[test]
fn a_seed_that_the_game_chose_stays() {
    let by_prop = || {
        let _game = as_in_a_window(create_game(scene! { <Game width={8} height={8} seed={0} /> }).unwrap());
        roll()
    };
    let by_call = || {
        let game = dungeon().unwrap();
        Random::seed(0);
        let _game = as_in_a_window(game);
        roll()
    };
    assert_eq!(by_prop(), by_call());
}

#[test]
fn numbers_that_cannot_be_taken_again_are_warned_of() {
    let game = as_in_a_window(create_game(scene! { <Game width={8} height={8}><Dungeon /></Game> }).unwrap());
    assert!(game.warnings().concat().contains("outside any `<Scene>`"), "{:?}", game.warnings());
}

#[test]
fn numbers_outside_the_scene_are_warned_of_and_restart_it_only_if_it_took_some_too() {
    let title = || scene! { <group id="title" /> };
    let game =
        create_game(scene! { <Game width={8} height={8}><Dungeon /><Scene name="a" component={title} /></Game> });
    let mounted: Node = use_game().child("title").unwrap();
    let game = as_in_a_window(game.unwrap());
    assert_eq!(use_game().child("title"), Some(mounted));
    assert!(game.warnings().concat().contains("outside any `<Scene>`"), "{:?}", game.warnings());
    drop(game);

    MOUNTS.take();
    let game =
        create_game(scene! { <Game width={8} height={8}><Scene name="a" component={Dungeon} /><Dungeon /></Game> });
    let game = as_in_a_window(game.unwrap());
    assert_eq!(MOUNTS.take().len(), 3);
    assert!(game.warnings().concat().contains("outside any `<Scene>`"), "{:?}", game.warnings());
}

#[test]
fn numbers_count_as_the_scenes_wherever_in_it_they_are_taken() {
    let scenes: [fn() -> Element; 7] = [
        || scene! { <text text={roll()} /> },
        || scene! { <group><text text={roll} /></group> },
        || scene! { <group onStart={|| _ = roll()} /> },
        || {
            use_mount(|| _ = roll());
            scene! { <group /> }
        },
        || {
            let is_ready = use_signal(false);
            use_mount(move || is_ready.set(true));
            scene! { {move || is_ready.get().then(|| scene! { <Dungeon /> })} }
        },
        || {
            use_game().spawn(scene! { <Dungeon /> });
            scene! { <group /> }
        },
        || {
            use_mount(|| _ = use_game().spawn(scene! { <group onStart={|| _ = roll()} /> }));
            scene! { <group /> }
        },
    ];
    for (index, level) in scenes.into_iter().enumerate() {
        let game = create_game(scene! { <Game width={8} height={8}><Scene name="a" component={level} /></Game> });
        let mounted = use_game().children();
        let game = as_in_a_window(game.unwrap());
        assert!(!mounted.iter().any(|node| node.is_alive()), "{index}");
        assert_eq!((use_game().children().len(), game.warnings()), (mounted.len(), vec![]), "{index}");
    }
}

#[test]
fn what_the_first_mount_spawned_is_taken_back_and_what_others_did_stays() {
    #[component]
    fn Sky() -> Element {
        use_mount(|| _ = use_game().spawn(scene! { <group id="cloud" /> }));
        scene! { <group id="sky" /> }
    }
    let level = || {
        use_game().spawn(scene! { <group id="hud" /> });
        use_mount(|| _ = use_game().child::<Node>("sky").unwrap().spawn(scene! { <group /> }));
        scene! { <group onDestroy={|| _ = use_game().spawn(scene! { <group id="smoke" /> })}><Dungeon /></group> }
    };
    let game = create_game(scene! { <Game width={8} height={8}><Sky /><Scene name="a" component={level} /></Game> });
    let cloud: Node = use_game().child("cloud").unwrap();
    let game = as_in_a_window(game.unwrap());
    assert!(cloud.is_alive() && use_game().child::<Node>("hud").is_some());
    assert_eq!((game.node_count(), game.warnings()), (6, vec![]));
}

#[test]
fn a_change_of_scene_is_kept_unless_the_first_mount_asked_for_it() {
    for is_from_outside in [false, true] {
        MOUNTS.take();
        let level = || {
            if MOUNTS.with_borrow(Vec::is_empty) {
                use_game().change_scene("bonus");
            }
            scene! { <Dungeon /> }
        };
        let game = create_game(scene! {
            <Game width={8} height={8}>
                <Scene name="a" component={level} />
                <Scene name="bonus" component={Dungeon} />
                <Scene name="b" component={Dungeon} />
            </Game>
        });
        if is_from_outside {
            use_game().change_scene("b");
        }
        let mut game = as_in_a_window(game.unwrap());
        game.step(1);
        assert_eq!(use_game().scene().unwrap(), if is_from_outside { "b" } else { "a" });
    }
}

#[cfg(feature = "audio")]
#[test]
fn a_sound_that_persists_is_heard_once() {
    let run = |start: fn(Game) -> Headless| {
        let level = || {
            let tone = load_sound("tests/tags/assets/tone.wav").unwrap();
            scene! { <Dungeon /><audio-player sound={tone} autoPlay persistUntilEnd /> }
        };
        let game = create_game(scene! { <Game width={8} height={8}><Scene name="a" component={level} /></Game> });
        start(game.unwrap()).step_and_listen(2).iter().map(|[left, _]| *left).fold(0.0, f32::max)
    };
    assert_eq!(run(as_in_a_window), run(Game::headless));
}

#[test]
fn a_replay_repeats_the_windows_numbers_and_so_does_its_copy() {
    let folder = tempfile::tempdir().unwrap();
    let [played, copied] = ["played", "copied"].map(|name| folder.path().join(name));
    let run = |game: Result<Game, Error>, path| {
        let mut game = as_in_a_window(game.unwrap().record(path).unwrap());
        game.step(3);
        let hash = game.state_hash();
        game.finish().unwrap();
        hash
    };
    let hash = run(dungeon(), &played);
    assert_eq!(run(Replay::load(&played).unwrap().start(dungeon), &copied), hash);
    assert_eq!(Replay::load(&copied).unwrap().verify(dungeon).unwrap().state_hash(), hash);
}
