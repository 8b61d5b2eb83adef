//! Random numbers that a replay can repeat.

use std::ops::Range;
use std::panic::Location;

use glam::Vec2;
use oxel_geometry::Number;

use super::entropy::entropy;
use super::scenes::is_in_scene;
use crate::base::error::Origin;
use crate::base::generator::Generator;
use crate::world::call_context::current_context;
use crate::world::resources::resource;
use crate::world::runtime::{Runtime, try_with_runtime, with_runtime};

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
        let from_game = try_with_runtime(|runtime| {
            let random: &mut RandomState = runtime.resources.get_mut();
            if runtime.is_drawing { random.drawing.next() } else { random.fresh_seeds.next() }
        });
        from_game.unwrap_or_else(entropy)
    }

    /// Starts the numbers anew from a seed.
    #[track_caller]
    pub fn seed(seed: u64) {
        with_runtime(|runtime| {
            let random: &mut RandomState = runtime.resources.get_mut();
            *random.generator(runtime.is_drawing) = Generator::new(seed);
            random.is_seeded = true;
        });
    }
}

/// Takes the game's next number.
#[inline]
#[track_caller]
fn take<T>(next: impl FnOnce(&mut Generator) -> T) -> T {
    let origin = Location::caller();
    with_runtime(|runtime| {
        if runtime.resources.get::<RandomState>().first_mount.is_some() && !runtime.is_drawing {
            note_early_number(runtime, origin);
        }
        next(runtime.resources.get_mut::<RandomState>().generator(runtime.is_drawing))
    })
}

/// Notes that the code at `origin` takes a number before the first frame.
#[cold]
fn note_early_number(runtime: &mut Runtime, origin: Origin) {
    let is_in_scene = is_in_scene(runtime, current_context());
    match &mut runtime.resources.get_mut::<RandomState>().first_mount {
        Some(first) if is_in_scene => first.has_scene_drawn = true,
        Some(first) => _ = first.drawn_outside.get_or_insert(origin),
        None => {}
    }
}

#[derive(Default)]
pub(crate) struct RandomState {
    pub game: Generator,
    /// What [`Random`] gives while the game's callbacks draw.
    pub drawing: Generator,
    pub fresh_seeds: Generator,
    /// The game has chosen its seed.
    pub is_seeded: bool,
    /// Present while a window may still give the game a seed.
    pub first_mount: Option<FirstMount>,
}

resource!(RandomState);

/// Which numbers a game without a seed has taken before its first frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct FirstMount {
    pub has_scene_drawn: bool,
    /// Where a number was first taken outside the scene.
    pub drawn_outside: Option<Origin>,
}

impl RandomState {
    #[inline]
    fn generator(&mut self, is_drawing: bool) -> &mut Generator {
        if is_drawing { &mut self.drawing } else { &mut self.game }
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
