//! New random numbers for a game that gets a window and has no seed.
//!
//! `create_game` mounts a game before it is known whether that gets a window, and so with the numbers of a
//! `Headless`.

use super::control::change_scene_around;
use super::session::Session;
use crate::error::Origin;
use crate::hooks::home;
use crate::markup::mount::Roots;
use crate::random::Generator;
use crate::runtime::{Runtime, with_runtime};
use crate::tree::NodeId;
use crate::tree::destroy::destroy;
use crate::warnings::warn;
use crate::{Context, Element, Error, create_context, use_game};

/// Holds for the code that a scene's restart would run again.
const IS_IN_SCENE: Context<bool> = create_context(|| false);

/// What a game without a seed has done before its first frame.
#[derive(Default)]
pub(crate) struct FirstMount {
    has_scene_drawn: bool,
    /// Where a number was first taken outside the scene.
    drawn_outside: Option<Origin>,
    /// The roots that the scene has spawned, wherever those went.
    spawned: Vec<NodeId>,
    /// The change of scene that is waiting was asked for by the scene.
    is_next_scene_its_own: bool,
}

/// Marks an element as part of the current scene.
pub(super) fn in_scene(element: Element) -> Element {
    IS_IN_SCENE.provider().value(true).children(element).into_element()
}

/// Has `mount` spawn an element, which a restart takes back if the first scene is spawning it.
pub(crate) fn spawn(element: Element, mount: impl FnOnce(Element) -> Result<Roots, Error>) -> Result<Roots, Error> {
    if !with_runtime(|runtime| runtime.stage.first_mount.is_some() && runtime.is_in_scene()) {
        return mount(element);
    }
    let roots = mount(in_scene(element))?;
    with_runtime(|runtime| runtime.stage.first_mount.iter_mut().for_each(|first| first.spawned.extend(&roots)));
    Ok(roots)
}

impl Runtime {
    fn is_in_scene(&self) -> bool {
        self.contexts_at(home::current()).get(IS_IN_SCENE).is_some()
    }

    /// Notes that the code at `origin` takes a number.
    #[cold]
    pub fn note_early_number(&mut self, origin: Origin) {
        let is_in_scene = self.is_in_scene();
        match &mut self.stage.first_mount {
            Some(first) if is_in_scene => first.has_scene_drawn = true,
            Some(first) => _ = first.drawn_outside.get_or_insert(origin),
            None => {}
        }
    }

    pub(super) fn note_next_scene(&mut self) {
        let is_in_scene = self.is_in_scene();
        self.stage.first_mount.iter_mut().for_each(|first| first.is_next_scene_its_own = is_in_scene);
    }
}

impl Session {
    /// Gives the game a new seed, unless it has chosen one or is playing a replay.
    #[cfg(any(feature = "window", test))]
    pub fn seed_for_window(&mut self) {
        if self.playback.is_none() && with_runtime(|runtime| runtime.settings.seed.is_none()) {
            self.reseed(crate::random::entropy());
        }
    }

    /// Starts the numbers anew before the first frame, and the scene too if it has used the old ones.
    pub fn reseed(&mut self, seed: u64) {
        let (has_scene_drawn, drawn_outside) = with_runtime(|runtime| {
            runtime.random = Generator::new(seed);
            runtime
                .stage
                .first_mount
                .as_ref()
                .map_or((false, None), |first| (first.has_scene_drawn, first.drawn_outside))
        });
        if let Some(origin) = drawn_outside {
            let message = format!(
                "the game took random numbers as it mounted, outside any `<Scene>`, so those are the same on each \
                 run; put that in a `<Scene>`, or give `<Game>` `seed={{Random::fresh_seed()}}` (at {origin})"
            );
            warn(origin, message);
        }
        if has_scene_drawn {
            restart_scene();
        }
        self.new_seed = Some(seed);
        self.recorder.iter_mut().for_each(|recorder| recorder.note_reseed(seed));
    }
}

fn restart_scene() {
    let scene = use_game().scene();
    let asked_for = with_runtime(|Runtime { stage, .. }| {
        let is_its_own = stage.first_mount.as_ref().is_some_and(|first| first.is_next_scene_its_own);
        std::mem::replace(&mut stage.next_scene, scene).filter(|_| !is_its_own)
    });
    change_scene_around(take_back_first_mount);
    if asked_for.is_some() {
        with_runtime(|runtime| runtime.stage.next_scene = asked_for);
    }
}

/// Ends what would outlive the scene, as the next mount makes it again.
fn take_back_first_mount() {
    let first = with_runtime(|runtime| runtime.stage.first_mount.take()).unwrap_or_default();
    first.spawned.into_iter().for_each(destroy);
    #[cfg(feature = "audio")]
    with_runtime(|runtime| runtime.stage.speakers.drop_orphans());
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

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
        game.session.seed_for_window();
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
        let game =
            create_game(scene! { <Game width={8} height={8}><Sky /><Scene name="a" component={level} /></Game> });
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
}
