//! Random numbers that a replay can repeat.

use std::ops::Range;
use std::panic::Location;

use glam::Vec2;

use crate::Number;
use crate::runtime::{Runtime, try_with_runtime, with_runtime};

/// The game's own random numbers. The same seed gives the same ones, in every version of Oxel.
///
/// The seed is that of `<Game>`. Without one, a window gets new numbers on each run, and a
/// [`Headless`](crate::Headless) always those of the seed 0.
///
/// A `<canvas>` and `onDraw` get numbers of their own, so drawing never changes how a game goes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Random;

impl Random {
    /// A number from 0 up to 1.
    #[track_caller]
    pub fn value() -> f32 {
        take(Generator::unit)
    }

    /// A number from the start of `range` up to its end, which it never reaches. An empty range gives its start.
    #[track_caller]
    pub fn range(range: Range<impl Number>) -> f32 {
        let (start, end) = (range.start.to_f32(), range.end.to_f32());
        let value = start + (end - start) * Self::value();
        // The sum is rounded, and so can land on the end.
        if start < end && value >= end {
            end.next_down()
        } else if start > end && value <= end {
            end.next_up()
        } else {
            value
        }
    }

    /// A whole number from 0 up to `count`; 0 if that is 0.
    #[track_caller]
    pub fn index(count: usize) -> usize {
        ((u128::from(take(Generator::next)) * count as u128) >> 64) as usize
    }

    /// Puts `items` in an order of which each is as likely as any other.
    #[track_caller]
    pub fn shuffle<T>(items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, Self::index(last + 1));
        }
    }

    /// True with the given probability, from 0 to 1.
    #[track_caller]
    pub fn chance(probability: impl Number) -> bool {
        Self::value() < probability.to_f32()
    }

    /// A vector of length 1 in any direction.
    #[track_caller]
    pub fn direction() -> Vec2 {
        Vec2::from_angle(Self::value() * std::f32::consts::TAU)
    }

    /// A seed that differs on every call, for the `seed` of `<Game>`. It needs no game.
    ///
    /// A [`Replay`](crate::Replay) repeats the `seed` of `<Game>`, and every fresh seed that the game took once mounted.
    pub fn fresh_seed() -> u64 {
        let from_game =
            try_with_runtime(
                |Runtime { stage, .. }| {
                    if stage.is_drawing { stage.drawing_random.next() } else { stage.fresh_seeds.next() }
                },
            );
        from_game.unwrap_or_else(entropy)
    }

    /// Starts the numbers anew from a seed.
    #[track_caller]
    pub fn seed(seed: u64) {
        with_runtime(|runtime| {
            *runtime.generator() = Generator::new(seed);
            runtime.settings.seed = Some(seed);
        });
    }
}

/// Takes the game's next number.
#[inline]
#[track_caller]
fn take<T>(next: impl FnOnce(&mut Generator) -> T) -> T {
    let origin = Location::caller();
    with_runtime(|runtime| {
        if runtime.stage.first_mount.is_some() && !runtime.stage.is_drawing {
            runtime.note_early_number(origin);
        }
        next(runtime.generator())
    })
}

impl Runtime {
    #[inline]
    fn generator(&mut self) -> &mut Generator {
        if self.stage.is_drawing { &mut self.stage.drawing_random } else { &mut self.random }
    }
}

/// All the chance that there is in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seeds {
    /// Of [`Random`].
    pub game: u64,
    /// Of [`Random::fresh_seed`].
    pub fresh: u64,
}

/// A number that nobody can foresee.
pub(crate) fn entropy() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

/// SplitMix64. It is ours, not a crate's, because recorded games depend on its exact output.
#[derive(Clone, Copy, Default)]
pub(crate) struct Generator {
    pub state: u64,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    pub fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }
}
