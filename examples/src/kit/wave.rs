//! The swing behind all that bobs, sways and twinkles.

use oxel::prelude::*;

/// A sine from -1 to 1 that repeats with each whole number of `turns`.
///
/// Unlike `f32::sin` it gives the same on every system, so a replay of what it moves holds everywhere.
pub fn wave(turns: f32) -> f32 {
    math::sin(turns * std::f32::consts::TAU)
}
