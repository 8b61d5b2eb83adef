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

use oxel::prelude::*;

use self::length::{rounds, seed};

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
fn leaves_nothing(play: impl FnOnce(&mut Headless, Node)) {
    let mut game = game();
    let holder = game.mount(scene! { <group /> }).unwrap();
    let before = game.object_count();
    play(&mut game, holder);
    holder.destroy();
    game.mount(scene! { <group /> });
    game.step(2);
    assert_eq!((game.object_count(), game.warnings()), (before, vec![]));
}
