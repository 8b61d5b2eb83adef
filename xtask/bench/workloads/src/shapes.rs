//! Ten thousand small anti-aliased shapes that move, in the picture of the [sprites](crate::sprites).

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::sprites::AREA;
use crate::{Mover, Outline, Vec2};

#[derive(Clone, Copy)]
pub struct Drifter {
    pub outline: Outline,
    /// Red, green and blue.
    pub color: [u8; 3],
    pub angle: f32,
    mover: Mover,
}

pub(crate) fn drifters(rng: &mut Rng) -> Vec<Drifter> {
    let drifter = |index| {
        let outline = Outline::alternating(index);
        let angle = if matches!(outline, Outline::Box { .. }) { rng.f32() * TAU } else { 0.0 };
        Drifter { outline, angle, color: [(); 3].map(|()| rng.u8(..)), mover: Mover::new(rng, AREA) }
    };
    (0..10_000).map(drifter).collect()
}

impl Drifter {
    /// Moves on by one frame, and gives the centre, which is seldom on a whole pixel.
    #[inline]
    pub fn advance(&mut self) -> Vec2 {
        self.mover.advance(AREA)
    }
}
