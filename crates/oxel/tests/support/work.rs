//! Counts the engine's work, which unlike its time is the same on every run.

use oxel::prelude::*;

/// The work that `act` causes.
pub fn work_of(game: &mut Headless, act: impl FnOnce(&mut Headless)) -> u64 {
    let before = game.work_count();
    act(game);
    game.work_count() - before
}

/// Fails unless ten times `size` takes at most `most` times the work. Only a debug build counts.
#[track_caller]
pub fn assert_grows_at_most(most: f64, size: usize, work_at: impl Fn(usize) -> u64) {
    if cfg!(debug_assertions) {
        let (small, large) = (work_at(size), work_at(10 * size));
        assert!(small > 0 && large as f64 <= most * small as f64, "the work grows from {small} to {large}");
    }
}
