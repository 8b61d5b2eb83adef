//! New random numbers for a game that gets a window and has no seed.
//!
//! `create_game` mounts a game before it is known whether that gets a window, and so with the numbers of a
//! `Headless`.

use std::panic::Location;

use super::control::change_scene;
use super::session::Session;
use crate::random::Generator;
use crate::runtime::with_runtime;
use crate::use_game;
use crate::warnings::warn;

impl Session {
    /// Gives the game a new seed, unless it has chosen one or is playing a replay.
    #[cfg(any(feature = "window", test))]
    pub fn seed_for_window(&mut self) {
        if self.playback.is_none() && with_runtime(|runtime| runtime.settings.seed.is_none()) {
            self.reseed(crate::random::entropy());
        }
    }

    /// Starts the numbers anew before the first frame, and the scene too if it may have used the old ones.
    pub fn reseed(&mut self, seed: u64) {
        let old = with_runtime(|runtime| std::mem::replace(&mut runtime.random, Generator::new(seed)));
        if old.state != self.seeds.game {
            restart_scene();
        }
        self.new_seed = Some(seed);
        self.recorder.iter_mut().for_each(|recorder| recorder.note_reseed(seed));
    }
}

fn restart_scene() {
    let Some(scene) = use_game().scene() else {
        let message = "the game took random numbers as it mounted, outside any `<Scene>`, so those are the same on \
                       each run; put it in a `<Scene>`, or give `<Game>` `seed={Random::fresh_seed()}`";
        return warn(Location::caller(), message.to_owned());
    };
    with_runtime(|runtime| _ = runtime.stage.next_scene.get_or_insert(scene));
    change_scene();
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
