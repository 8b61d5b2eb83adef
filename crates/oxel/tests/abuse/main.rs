//! What no sane game does. Each test is seeded, and runs longer under `cargo xtask soak`.

mod churn;
mod contacts;
mod crowds;
mod deep;
mod files;
#[path = "../support/length.rs"]
mod length;
mod numbers;
mod panics;
mod regressions;
mod wide;
#[path = "../support/work.rs"]
mod work;

use oxel::prelude::*;

use self::length::{rounds, seed};
use self::work::{assert_grows_at_most, work_of};

const HERO: Texture = texture!("tests/tags/assets/hero.png");

fn game() -> Headless {
    let game = Headless::new(64, 48);
    Random::seed(seed());
    game
}

fn any<T: Clone>(choices: &[T]) -> T {
    choices[Random::index(choices.len())].clone()
}

/// Fails unless all that `play` leaves in the game can be destroyed without a trace or a warning.
/// Gives the work that it took.
fn leaves_nothing(play: impl FnOnce(&mut Headless, Node)) -> u64 {
    let mut game = game();
    let holder = game.mount(scene! { <group /> }).unwrap();
    let before = game.object_count();
    let work = work_of(&mut game, |game| {
        play(game, holder);
        holder.destroy();
        game.mount(scene! { <group /> });
        game.step(2);
    });
    assert_eq!((game.object_count(), game.warnings()), (before, vec![]));
    work
}

/// Like [`leaves_nothing`] at `full_size`, and first fails at small sizes if the work grows faster than they do.
fn scales(full_size: usize, play: impl Fn(&mut Headless, Node, usize)) {
    let work_at = |size| leaves_nothing(|game, holder| play(game, holder, size));
    assert_grows_at_most(12.0, 500, work_at);
    work_at(full_size);
}
