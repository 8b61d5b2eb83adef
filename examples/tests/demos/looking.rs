//! What the tests of the two Tiled games look at.

use oxel::prelude::*;

use crate::text;

pub fn hearts() -> usize {
    text("hud/hearts").chars().count()
}

/// How many enabled colliders of a group the level has.
pub fn count_of(group: &str) -> usize {
    CollisionSystem::query_shape(&shapes::cuboid(1e4, 1e4), [0, 0], 0, &QueryFilter::all().groups([group])).len()
}
